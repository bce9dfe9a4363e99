import { readFile } from 'node:fs/promises';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

async function* streamChunks(start, chunk) {
  yield start;
  for (let i = 0; i < 50; i++) yield await sleep(35, chunk);
}

/**
 * Middleware that answers /host-page?html=…&csp=… with that page, and /docs-source/<name> with a doc.
 * With `chunk=…`, that markup is streamed 50 times, as over a slow network.
 */
export async function serveHostPages(context, next) {
  if (context.path.startsWith('/docs-source/')) {
    context.body = await readFile(
      new URL(`../../docs/${context.path.slice('/docs-source/'.length)}`, import.meta.url),
      'utf8',
    );
  } else if (context.path === '/host-page') {
    const { csp, html, chunk } = context.query;
    const page = `<!doctype html><meta charset="utf-8">${html}`;
    if (csp) context.set('Content-Security-Policy', csp);
    context.type = 'html';
    context.body = chunk ? Readable.from(streamChunks(page, chunk)) : page;
  } else {
    await next();
  }
}
