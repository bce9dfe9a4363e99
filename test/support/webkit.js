import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { findFreePort } from './serve.js';

/** Starts WebKitGTK through WebDriver, and returns the few methods of a Puppeteer page we use. */
export async function launchWebKit(width, height, env = process.env) {
  const port = await findFreePort();
  const driver = spawn('WebKitWebDriver', [`--port=${port}`], { stdio: 'ignore', env });
  await once(driver, 'spawn');
  const sendCommand = async (method, path, body) => {
    const url = `http://127.0.0.1:${port}${path}`;
    const { value } = await (await fetch(url, { method, body: JSON.stringify(body) })).json();
    if (value?.error) throw new Error(`${value.error}: ${value.message}`);
    return value;
  };
  for (
    let attempt = 0;
    attempt < 100 && !(await sendCommand('GET', '/status').catch(() => null));
    attempt++
  ) {
    await sleep(100);
  }
  const capabilities = { alwaysMatch: { timeouts: { script: 240_000 } } };
  const session = `/session/${(await sendCommand('POST', '/session', { capabilities })).sessionId}`;
  const setViewport = ({ width, height }) =>
    sendCommand('POST', `${session}/window/rect`, { width, height: height + 60 });
  await setViewport({ width, height });
  return {
    setViewport,
    goto: (url) => sendCommand('POST', `${session}/url`, { url }),
    screenshot: () => sendCommand('GET', `${session}/screenshot`),
    evaluate: (task, ...args) =>
      sendCommand('POST', `${session}/execute/sync`, {
        script: `return (${task})(...arguments)`,
        args,
      }),
    close: () => sendCommand('DELETE', session).finally(() => driver.kill()),
  };
}

/** A browser launcher for the test runner. */
export function createWebKitLauncher(width, height) {
  // WebKitGTK 2.50 paints a tile on the CPU if its GPU thread is busy, and the two round differently.
  const env = { ...process.env, WEBKIT_SKIA_CPU_PAINTING_THREADS: '0' };
  let page;
  let activeSessionId;
  return {
    name: 'WebKit',
    type: 'webdriver',
    concurrency: 1,
    async startSession(id, url) {
      activeSessionId = id;
      page ??= await launchWebKit(width, height, env);
      // The window outlives a test file, which may have resized it.
      await page.setViewport({ width, height });
      await page.goto(url);
    },
    async stopSession() {
      activeSessionId = undefined;
      return {};
    },
    isActive: (id) => id === activeSessionId,
    getPage: () => page,
    stop: () => page?.close(),
  };
}
