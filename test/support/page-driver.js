// For tests that run in Node and drive whole pages in Chromium, on the real clock.
import assert from 'node:assert/strict';
import { mkdir, mkdtempDisposable, readFile, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import sharp from 'sharp';
import { launchChrome } from './chrome.js';
import { projectRoot, serveDirectory } from './serve.js';
import { Shot } from './shot.js';

const cleanups = new AsyncDisposableStack();
let browser;

after(async () => {
  await browser?.close();
  await cleanups.disposeAsync();
});

export async function startServer(directory, options) {
  const { origin, stop } = await serveDirectory(directory, options);
  cleanups.defer(stop);
  return origin;
}

/** An empty directory outside the checkout. */
export async function createTempDirectory() {
  return cleanups.use(await mkdtempDisposable(join(tmpdir(), 'water-ripple-'))).path;
}

/** The first block of code in a language in a documentation page. */
export async function readDocCodeBlock(page, language) {
  const text = await readFile(join(projectRoot, page), 'utf8');
  return new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 's').exec(text)[1];
}

/** The blocks of code in a documentation page that begin with their file's name, by that name. */
export async function readDocFiles(page) {
  const text = await readFile(join(projectRoot, page), 'utf8');
  const blocks = text.matchAll(/```\w+\n((?:\/\/|<!--) ([\w/.]+\.\w+)(?: -->)?\n.*?)```/gs);
  return Object.fromEntries([...blocks].map(([, code, name]) => [name, code]));
}

export async function writeFiles(directory, files) {
  for (const [name, content] of Object.entries(files)) {
    await mkdir(dirname(join(directory, name)), { recursive: true });
    await writeFile(join(directory, name), content);
  }
}

/** Opens a page, and fails the test if the page throws or the element warns. */
export async function openPage(context, url, viewport = { width: 1200, height: 800 }) {
  browser ??= await launchChrome();
  // A context of its own, so that it starts with nothing stored.
  const browserContext = await browser.createBrowserContext();
  const page = await browserContext.newPage();
  const problems = [];
  page.on('pageerror', (error) => problems.push(error.message));
  page.on(
    'console',
    (message) => message.text().startsWith('<water-ripple>') && problems.push(message.text()),
  );
  context.after(async () => {
    await browserContext.close();
    assert.deepEqual(problems, []);
  });
  await page.setViewport(viewport);
  await page.goto(url);
  return page;
}

export const waitForUpdates = (page) =>
  page.$$eval('water-ripple', (elements) =>
    Promise.all(elements.map((element) => element.updateComplete)),
  );

export async function takeScreenshot(page) {
  await waitForUpdates(page);
  const png = await page.screenshot({ optimizeForSpeed: true });
  const { data, info } = await sharp(png).ensureAlpha().raw().toBuffer({ resolveWithObject: true });
  return new Shot({ ...info, data });
}

/** Waits until the first element can ripple, and returns it with its water still. */
async function waitForStillElement(page) {
  const element = await page.waitForSelector('water-ripple:defined');
  await page.waitForNetworkIdle({ idleTime: 100, concurrency: 1 });
  await page.waitForFunction(
    ({ target, shadowRoot, children }) =>
      [target, ...shadowRoot.querySelectorAll('img'), ...children].every(
        (node) => node.complete !== false && node.videoWidth !== 0,
      ),
    {},
    element,
  );
  await waitForUpdates(page);
  await element.evaluate((element) => {
    element.querySelector('video')?.pause();
    // Only paused wind vanishes at once.
    Object.assign(element, { paused: true, rain: 0, wind: 0, autoplay: false });
    element.clear();
  });
  return element;
}

/** Presses the first element with a real mouse, and checks that its pixels change. */
export async function assertRipples(page) {
  const element = await waitForStillElement(page);
  const atRest = await takeScreenshot(page);
  const point = await element.evaluate((element) => {
    element.paused = false;
    const freeze = () => (element.paused = true);
    // In perspective a ring has further to go before it is as large.
    const radius = element.horizon === null ? 60 : 180;
    element.addEventListener('ripple', () => setTimeout(freeze, (1000 * radius) / element.speed), {
      once: true,
    });
    // An element with a target has no box of its own.
    const box = element.target || element;
    const { x, y, width, bottom } = (
      box.nodeType ? box : document.querySelector(box)
    ).getBoundingClientRect();
    return [x + width / 2, y + 0.85 * (Math.min(bottom, innerHeight) - y)];
  });
  await page.mouse.click(...point);
  await page.waitForFunction((element) => element.paused, {}, element);
  assert.ok(
    (await takeScreenshot(page)).count(atRest, 8) > 1000,
    'a press changed at most 1000 pixels',
  );
}
