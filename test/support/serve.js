import { once } from 'node:events';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { startDevServer } from '@web/dev-server';

export const projectRoot = join(import.meta.dirname, '../../');

export async function findFreePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

/** Serves a directory on the loopback address. */
export async function serveDirectory(rootDir = projectRoot, options = {}) {
  const server = await startDevServer({
    config: { rootDir, hostname: '127.0.0.1', injectWebSocket: false, ...options },
    readCliArgs: false,
    readFileConfig: false,
    logStartMessage: false,
    autoExitProcess: false,
  });
  return { origin: `http://127.0.0.1:${server.config.port}`, stop: () => server.stop() };
}
