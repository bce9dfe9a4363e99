// Serves pages that use the split build, records their requests, and defers or fails chosen chunks.
// The pages run on a fake clock, so no result depends on the speed of the machine.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { launchChrome } from './chrome.js';
import { serveImages } from './image-server.js';
import { startServer } from './page-driver.js';
import { projectRoot } from './serve.js';
import { Shot } from './shot.js';

export const ENTRY_PATH = 'dist/browser/water-ripple.js';
export const CLASSIC_PATH = 'dist/water-ripple.min.js';
export const MODULE_TAG = `<script type="module" src="${ENTRY_PATH}"></script>`;
export const CLASSIC_TAG = `<script src="${CLASSIC_PATH}"></script>`;

/** The size of each `<section>`, and the position of the first. They are laid out in a row. */
export const SECTION = { x: 40, y: 60, width: 200, height: 150, stride: 220 };
const VIEWPORT = { width: 520, height: 260 };
const WAIT_TIMEOUT_MS = 10_000;
const STYLESHEET = `
  body { margin: 0; height: 2000px }
  main { display: flex; gap: ${SECTION.stride - SECTION.width}px; padding: ${SECTION.y}px ${SECTION.x}px 0 }
  video { object-fit: cover }
  section { width: ${SECTION.width}px }
  img, video, canvas, .box { display: block; width: ${SECTION.width}px; height: ${SECTION.height}px }`;

/** Returns `engine` for `dist/browser/engine-Bpx4m2cj.js`, and undefined for a file that is no chunk. */
export const getChunkName = (path) => /([\w-]+)-[\w-]{8}\.js$/.exec(path)?.[1];

export async function waitUntil(predicate, description) {
  const deadlineMs = performance.now() + WAIT_TIMEOUT_MS;
  while (!(await predicate())) {
    assert.ok(performance.now() < deadlineMs, `Timed out waiting for ${description}.`);
    await sleep(5);
  }
}

/** Runs in the page, before its scripts. */
function installHarness() {
  const requestFrame = requestAnimationFrame.bind(window);
  const harness = (window.harness = {
    nowMs: 1000,
    frameCount: 0,
    ripples: [],
    warnings: [],
    errors: [],
    async waitForFrames(count) {
      while (count--) await new Promise(requestFrame);
    },
  });
  performance.now = () => harness.nowMs;
  window.requestAnimationFrame = (callback) =>
    requestFrame(() => {
      harness.frameCount++;
      callback(harness.nowMs);
    });
  console.warn = (message) => harness.warnings.push(message);
  addEventListener('ripple', ({ x, y }) => harness.ripples.push([Math.round(x), Math.round(y)]));
  addEventListener('error', ({ message }) => harness.errors.push(message));
  addEventListener('unhandledrejection', ({ reason }) => harness.errors.push(String(reason)));
  addEventListener('securitypolicyviolation', ({ violatedDirective, blockedURI }) =>
    harness.errors.push(`${violatedDirective} blocked ${blockedURI}`),
  );
}

/** Each site has a path prefix of its own, so it shares no cache entry and no request log. */
const sites = new Map();

async function serveSite(context, next) {
  if (context.path === '/favicon.ico') return void (context.status = 204);
  const [, id, path] = /^\/site-(\d+)\/(.*)$/.exec(context.path) ?? [];
  const site = sites.get(Number(id));
  if (!site) return next();
  if (path === '') {
    context.set(site.headers);
    return void Object.assign(context, { type: 'html', body: site.html });
  }
  if (path === 'style.css') return void Object.assign(context, { type: 'css', body: STYLESHEET });
  context.path = `/${path}`;
  if (!path.endsWith('.js')) return next();
  site.scriptRequests.push({ origin: `http://${context.host}`, path, query: context.search });
  context.set('Access-Control-Allow-Origin', '*');
  const chunk = getChunkName(path);
  if (chunk && chunk === site.failedChunk) return void (context.status = 404);
  if (chunk && chunk === site.deferredChunk) await site.deferred.promise;
  await next();
}

const startSiteServer = () => startServer(projectRoot, { middleware: [serveSite, serveImages] });
export const pageOrigin = await startSiteServer();
export const otherOrigin = await startSiteServer();

// All sites use one tab in turn, because a navigation costs a fraction of what a new tab does.
// Without these features, a navigation also reuses the tab's frame and compositor.
const browser = await launchChrome(['--disable-features=BackForwardCache,RenderDocument']);
after(() => browser.close());
const page = await browser.newPage();
await page.setViewport(VIEWPORT);
await page.evaluateOnNewDocument(installHarness);

class Site {
  page = page;
  scriptRequests = [];
  deferred = Promise.withResolvers();

  /** The names of the requested chunks, sorted. */
  get chunks() {
    return this.scriptRequests.flatMap(({ path }) => getChunkName(path) ?? []).sort();
  }

  waitForRequest(chunk) {
    return waitUntil(() => this.chunks.includes(chunk), `a request for the ${chunk} chunk`);
  }

  /** Waits for chunks, sources and renderers, and then for a frame that shows them. */
  waitUntilReady() {
    return page.evaluate(async () => {
      // A chunk or a source that loads may request another in the next frame.
      for (let pass = 0; pass < 2; pass++) {
        for (const element of document.querySelectorAll('water-ripple'))
          await element.updateComplete;
        await window.harness.waitForFrames(1);
      }
    });
  }

  async releaseChunk() {
    this.deferred.resolve();
    await this.waitUntilReady();
  }

  /** Presses at `x`, `y` in the section at `index`, with a real mouse. */
  async press(x, y, { index = 0, button } = {}) {
    await page.mouse.click(SECTION.x + index * SECTION.stride + x, SECTION.y + y, { button });
  }

  /** Calls `callback` in the page, with the first element and `args`. */
  evaluateOnElement(callback, ...args) {
    return page.$eval('water-ripple', callback, ...args);
  }

  advanceClock(durationMs) {
    return page.evaluate((durationMs) => {
      window.harness.nowMs += durationMs;
      return window.harness.waitForFrames(2);
    }, durationMs);
  }

  /** `name` is `ripples`, `warnings` or `errors`. */
  getLog(name) {
    return page.evaluate((name) => window.harness[name], name);
  }

  /** Returns the positions of all ripples so far, once there is at least one. */
  async waitForRipples() {
    await waitUntil(async () => (await this.getLog('ripples')).length, 'a ripple event');
    await this.waitUntilReady();
    return this.getLog('ripples');
  }

  /** The number of animation frame callbacks that the page runs during the next 3 frames. */
  countFrames() {
    return page.evaluate(async () => {
      const { harness } = window;
      harness.frameCount = 0;
      await harness.waitForFrames(3);
      return harness.frameCount;
    });
  }

  async takeScreenshot() {
    const image = sharp(await page.screenshot({ optimizeForSpeed: true })).ensureAlpha();
    const { data, info } = await image.raw().toBuffer({ resolveWithObject: true });
    return new Shot({ ...info, data });
  }
}

/**
 * Opens a page with one `<section>` for each item of `sections`, and waits for its images and videos.
 * It replaces the previous site. `{site}` in `scripts` stands for the site's path prefix. The response
 * for `deferredChunk` waits for `releaseChunk()`, and that for `failedChunk` is a 404.
 */
export async function openSite(
  context,
  sections,
  { scripts = MODULE_TAG, headers = {}, deferredChunk, failedChunk } = {},
) {
  const id = sites.size;
  const html = `<!doctype html><link rel="stylesheet" href="style.css">${scripts.replaceAll('{site}', `site-${id}`)}
    <main>${[sections]
      .flat()
      .map((markup) => `<section>${markup}</section>`)
      .join('')}</main>`;
  const site = Object.assign(new Site(), { html, headers, deferredChunk, failedChunk });
  sites.set(id, site);
  context.after(async () => {
    site.deferred.resolve();
    if (site !== sites.get(sites.size - 1)) return;
    assert.deepEqual(await site.getLog('errors'), []);
    if (!failedChunk) assert.deepEqual(await site.getLog('warnings'), []);
  });
  // A pointer that rests over an element would request WebGL.
  await page.mouse.move(0, 0);
  await page.goto(`${pageOrigin}/site-${id}/`, { waitUntil: 'domcontentloaded' });
  const areSourcesLoaded = () =>
    [document, ...[...document.querySelectorAll('water-ripple')].map((host) => host.shadowRoot)]
      .flatMap((root) => [...(root?.querySelectorAll('img, video') ?? [])])
      .every((source) => source.complete ?? source.readyState >= source.HAVE_CURRENT_DATA);
  await waitUntil(() => page.evaluate(areSourcesLoaded), 'the images and videos to load');
  if (deferredChunk) await page.evaluate(() => window.harness.waitForFrames(1));
  else await site.waitUntilReady();
  return site;
}
