// The shared setup of browser tests: the element, a fake clock, and a blank white page.
import { chai, expect, fixtureCleanup, fixtureSync } from '@open-wc/testing';
import { executeServerCommand } from '@web/test-runner-commands';
import '../../dist/browser/water-ripple.js';
import { FakeClock, requestRealFrame, realNow, waitForUpdates } from './clock.js';
import { isSelected } from './matrix.js';
import { Shot } from './shot.js';

const WAIT_TIMEOUT_MS = 20_000;
const realSetTimeout = setTimeout.bind(window);

export const clock = new FakeClock();
export const runFrame = (seconds) => clock.runFrame(seconds);
export const runFrames = (seconds, hertz) => clock.runFrames(seconds, hertz);
export const engine = /Chrome/.test(navigator.userAgent)
  ? 'chromium'
  : /Firefox/.test(navigator.userAgent)
    ? 'firefox'
    : 'webkit';
/** `it`, for tests that need more of the browser's driver than the other engines offer. */
export const itInEngines = (...engines) => (engines.includes(engine) ? it : it.skip);
export const callDriver = (method, ...args) => executeServerCommand('page', { method, args });

export const otherOrigin = `http://127.0.0.1:${location.port}`;
export const RENDERERS = ['canvas', 'webgl', 'rings'];

/** The messages passed to `console.warn` in this test. */
export const warnings = [];
const uncaughtErrors = [];
const cleanups = [];
console.warn = (message) => warnings.push(message);
addEventListener('error', ({ message }) => uncaughtErrors.push(message));
addEventListener('unhandledrejection', ({ reason }) => uncaughtErrors.push(String(reason)));
document.body.style.cssText = 'margin: 0; background: white';

// The runner hangs when a failure carries DOM nodes, which it cannot send. The message is enough.
chai.config.truncateThreshold = 200;
const { assert } = chai.Assertion.prototype;
chai.Assertion.prototype.assert = function (...args) {
  try {
    assert.apply(this, args);
  } catch (error) {
    throw Object.assign(error, { actual: undefined, expected: undefined });
  }
};

export const addCleanup = (cleanup) => cleanups.unshift(cleanup);

/** Replaces a method for this test. `stub` receives the original method as its first argument. */
export function stubMethod(owner, name, stub) {
  const original = owner[name];
  owner[name] = function (...args) {
    return stub.call(this, (...originalArgs) => original.apply(this, originalArgs), ...args);
  };
  addCleanup(() => (owner[name] = original));
}

/** Records the receiver and arguments of every call of a method in this test. */
export function spyOnMethod(owner, name) {
  const calls = [];
  stubMethod(owner, name, function (original, ...args) {
    calls.push({ receiver: this, args });
    return original(...args);
  });
  return calls;
}

beforeEach(function () {
  if (!isSelected(this.currentTest.fullTitle(), engine)) this.skip();
});

afterEach(async () => {
  fixtureCleanup();
  for (const cleanup of cleanups.splice(0)) await cleanup();
  scrollTo(0, 0);
  expect(uncaughtErrors.splice(0), 'uncaught errors').to.eql([]);
  expect(warnings.splice(0), 'unexpected warnings').to.eql([]);
});

export const sleep = (delayMs) => new Promise((resolve) => realSetTimeout(resolve, delayMs));

/** Firefox may let several frames pass before it notifies the page's intersection observers. */
const waitForIntersectionObservers = () =>
  new Promise((resolve) =>
    new IntersectionObserver((_, observer) => resolve(observer.disconnect())).observe(
      document.body,
    ),
  );

/** Waits for layout, paint and observer callbacks, and for the element updates before and after them. */
export async function waitForRender() {
  await waitForUpdates();
  await new Promise(requestRealFrame);
  await Promise.all([waitForIntersectionObservers(), new Promise(requestRealFrame)]);
  await sleep(0);
  await waitForUpdates();
}

export function recordEvents(target, type) {
  const events = [];
  target.addEventListener(type, (event) => events.push(event));
  return events;
}

/** Polls `condition`, which may be asynchronous, until it is truthy. */
export async function waitUntil(condition, description = condition) {
  const deadline = realNow() + WAIT_TIMEOUT_MS;
  while (!(await condition())) {
    if (realNow() > deadline)
      throw new Error(`Timed out after ${WAIT_TIMEOUT_MS} ms waiting for: ${description}`);
    await sleep(5);
  }
}

/** Runs frames `seconds` apart, yielding to timers and the network, until `condition` is truthy. */
export const runFramesUntil = (condition, seconds = 0) =>
  waitUntil(() => runFrame(seconds).then(condition), condition);

/** Tracks the timers that the element sets from now on. The test helpers' own are not included. */
export function trackTimers() {
  const [timeouts, intervals] = [new Map(), new Set()];
  stubMethod(window, 'setTimeout', (original, callback, delayMs) => {
    const run = () => (clearTimeout(id), callback());
    const id = original(run, delayMs);
    timeouts.set(id, run);
    return id;
  });
  stubMethod(window, 'setInterval', (original, ...args) => {
    const id = original(...args);
    intervals.add(id);
    return id;
  });
  for (const name of ['clearTimeout', 'clearInterval']) {
    stubMethod(window, name, (original, id) => {
      timeouts.delete(id);
      intervals.delete(id);
      original(id);
    });
  }
  return {
    get pendingCount() {
      return timeouts.size + intervals.size;
    },
    /** Runs timeouts ahead of their delays until none is pending. Rejects if they keep recurring. */
    flush: () =>
      waitUntil(async () => {
        for (const id of [...timeouts.keys()]) timeouts.get(id)?.();
        await waitForRender();
        await waitForRender();
        return !timeouts.size;
      }, 'no pending timeouts'),
  };
}

/** An uncached image whose response the server defers until `release()`, or the end of the test. */
export function createDeferredImage(name) {
  const id = crypto.randomUUID();
  const release = () => fetch(`/release/${id}`);
  addCleanup(release);
  return { url: `/pictures/${name}?defer=${id}`, release };
}

/** Loads an uncached image, so that requests which the page has already started can finish. */
export async function waitForRoundTrip() {
  await waitForRender();
  const src = `/pictures/grey.png?request=${crypto.randomUUID()}`;
  await Object.assign(new Image(), { src }).decode();
  await waitForRender();
}

/** Puts markup at the top left of an otherwise empty page, and returns the box that holds it. */
export function createFixture(markup) {
  fixtureCleanup();
  return fixtureSync(`<div>${markup}</div>`);
}

/** Creates a fixture, waits for its images, and returns the first `<water-ripple>`. */
export async function mountElement(markup) {
  const elements = [...createFixture(markup).querySelectorAll('water-ripple')];
  const loads = elements.map((element) => recordEvents(element, 'load'));
  await waitUntil(() => loads.every((events) => events.length));
  // A mask sends no event, but a later request for the same image cannot finish before it.
  for (const { mask } of elements.filter(({ mask }) => mask)) {
    await Object.assign(new Image(), { src: mask })
      .decode()
      .catch(() => {});
  }
  await waitForRender();
  return elements[0];
}

/** Mounts one of the test images so that it gets the given renderer. */
export async function mountWithRenderer(renderer, imageName, attributes = '') {
  const source = `${renderer === 'rings' ? otherOrigin : ''}/pictures/${imageName}`;
  const preference = renderer === 'rings' ? 'auto' : renderer;
  return mountElement(
    `<water-ripple image="${source}" renderer="${preference}" ${attributes}></water-ripple>`,
  );
}

/** The canvas in the element's shadow root, or null if there is none, as at rest. */
export const getCanvas = (element) => element.shadowRoot.querySelector('[part=canvas]');

/** A screenshot of the viewport, cropped to the element's box. The driver's `clip` option is slower. */
export async function takeScreenshot(element) {
  await waitForRender();
  // WebKitGTK composites a GL canvas on a thread of its own, which its screenshots do not wait for.
  if (engine === 'webkit' && element.activeRenderer === 'webgl') await sleep(80);
  const png = await callDriver('screenshot', {
    encoding: 'base64',
    optimizeForSpeed: engine === 'chromium' || undefined,
    captureBeyondViewport: false,
  });
  const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(png)]));
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const [x, y, endX, endY] = [left, top, right, bottom].map((edge) =>
    Math.round(edge * devicePixelRatio),
  );
  const context = new OffscreenCanvas(endX - x, endY - y).getContext('2d', {
    willReadFrequently: true,
  });
  context.drawImage(image, -x, -y);
  image.close();
  return new Shot(context.getImageData(0, 0, endX - x, endY - y));
}

/** Calls `drop(...dropArgs)`, advances by `seconds`, and returns a screenshot. */
export async function dropAndCapture(element, seconds, ...dropArgs) {
  element.drop(...dropArgs);
  await runFrames(seconds);
  // An element with a target has no box to capture.
  return element.target ? waitForRender() : takeScreenshot(element);
}

/** A wave just strong enough to be drawn. It bends nothing, and its light changes no pixel by over 2. */
export const INVISIBLE_WAVE = {
  refractiveIndex: 1,
  wave: 'classic',
  strength: 0.01,
  wavelength: 4,
  speed: 1000,
};

/** Waits for observers to report changes, then runs frames for `seconds`. Wind eases in over 1.2 s. */
export async function advanceAnimation(seconds, hertz) {
  await waitForRender();
  await runFrame(0);
  await runFrames(seconds, hertz);
}

export async function emulateReducedMotion() {
  const setPreference = (value) =>
    callDriver('emulateMediaFeatures', [{ name: 'prefers-reduced-motion', value }]);
  addCleanup(() => setPreference(''));
  await setPreference('reduce');
  await waitForRender();
}

export function dispatchPointerEvent(target, type, clientX, clientY, init) {
  const options = { clientX, clientY, bubbles: true, composed: true, pointerId: 1, ...init };
  target.dispatchEvent(new PointerEvent(type, options));
}

export async function setViewportSize(width, height) {
  const originalSize = { width: innerWidth, height: innerHeight };
  addCleanup(() => callDriver('setViewport', originalSize));
  await callDriver('setViewport', { width, height });
  await waitUntil(() => innerWidth === width);
}

export async function setPixelRatio(deviceScaleFactor) {
  const size = { width: innerWidth, height: innerHeight };
  addCleanup(() => callDriver('setViewport', { ...size, deviceScaleFactor: 1 }));
  await callDriver('setViewport', { ...size, deviceScaleFactor });
  await waitUntil(() => devicePixelRatio === deviceScaleFactor);
}
