// Opens a page with and without the script, and checks that ripples are the only difference.
import { expect, oneEvent } from '@open-wc/testing';
import { FakeClock, waitForUpdates } from './clock.js';
import {
  callDriver,
  engine,
  INVISIBLE_WAVE,
  takeScreenshot,
  createFixture,
  waitForRender,
  waitUntil,
} from './page.js';

const DESKTOP_WIDTH = 1024;
const PHONE_WIDTH = 375;
const HEIGHT = 360;
/** From one painting to the next, WebKit rounds an edge between two pixels either way. */
const EDGE_FRACTION = engine === 'webkit' ? 1.2 : undefined;
const INJECTED_SELECTOR = 'water-ripple, water-ripple-overlay, script';

const getElements = (page) => [
  ...page.querySelectorAll(`html, body, body :not(${INJECTED_SELECTOR})`),
];

function getBoxes(page) {
  const { scrollWidth, scrollHeight } = page.scrollingElement;
  const boxes = getElements(page).map((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return `${element.localName}.${element.classList} ${[x, y, width, height]}`;
  });
  return [`scrolls ${scrollWidth}×${scrollHeight}`, ...boxes];
}

/** Asserts that `changes` is empty, and otherwise reports their bounds. */
function expectNoChanges(changes, label) {
  const formatRange = (key) =>
    [
      changes.reduce((minimum, applyToBoth) => Math.min(minimum, applyToBoth[key]), Infinity),
      changes.reduce((maximum, applyToBoth) => Math.max(maximum, applyToBoth[key]), 0),
    ].join('…');
  expect(
    changes.length,
    `${label}: x ${formatRange('x')}, y ${formatRange('y')}, by ${formatRange('by')}`,
  ).to.equal(0);
}

export class PageComparison {
  static async open(plainUrl, scriptedUrl) {
    // The cost of a screenshot is proportional to the viewport's area.
    if (innerWidth < DESKTOP_WIDTH)
      await callDriver('setViewport', { width: DESKTOP_WIDTH, height: HEIGHT + 20 });
    // The iframes overlap, because rasterization varies slightly with position.
    const frame = `<iframe width="${DESKTOP_WIDTH}" height="${HEIGHT}" style="position: absolute; border: 0; background: white"></iframe>`;
    const frames = [...createFixture(frame + frame).children];
    // In turn, since WebKit's `load` does not wait for an image that another frame is fetching.
    for (const [i, src] of [plainUrl, scriptedUrl].entries())
      await oneEvent(Object.assign(frames[i], { src }), 'load');
    const comparison = new PageComparison(frames);
    await comparison.waitForStableLayout();
    return comparison;
  }

  problems = [];
  #plainScreenshot;

  constructor(frames) {
    this.frames = frames;
    this.pages = frames.map((frame) => frame.contentDocument);
    this.page = this.pages[1];
    this.clocks = frames.map((frame) => new FakeClock(frame.contentWindow));
    const view = this.page.defaultView;
    view.console.warn = (message) => this.problems.push(message);
    view.addEventListener('error', ({ message }) => this.problems.push(message));
    view.addEventListener('unhandledrejection', ({ reason }) => this.problems.push(String(reason)));
  }

  get rippleElements() {
    return [...this.page.querySelectorAll('water-ripple')];
  }

  async runFrame(seconds = 0) {
    for (const clock of this.clocks) clock.frame(seconds);
    await waitForUpdates();
  }

  /** Calls `action` with each document. */
  async applyToBoth(action) {
    for (const page of this.pages) action(page);
    await this.waitForStableLayout();
  }

  /** The plain page, then the scripted one. */
  async takeScreenshots() {
    const [plain, scripted] = this.frames;
    if (!this.#plainScreenshot) {
      plain.style.zIndex = 1;
      this.#plainScreenshot = await takeScreenshot(plain);
      plain.style.zIndex = '';
    }
    return [this.#plainScreenshot, await takeScreenshot(scripted)];
  }

  async waitForStableLayout() {
    this.#plainScreenshot = undefined;
    await waitForRender();
    const images = this.pages.flatMap((page) => [...page.images]);
    await waitUntil(() => images.every(({ complete, loading }) => complete || loading === 'lazy'));
    await this.runFrame();
    await waitForRender();
    await this.runFrame();
  }

  async resize(width) {
    for (const frame of this.frames) frame.width = width;
    await this.waitForStableLayout();
  }

  expectSameBoxes(label) {
    const [expected, boxes] = this.pages.map(getBoxes);
    const first = boxes.findIndex((box, i) => box !== expected[i]);
    expect(boxes[first], label).to.equal(expected[first]);
    expect(boxes).to.have.length(expected.length);
  }

  async expectSameAtRest(label) {
    this.expectSameBoxes(label);
    const [expected, markup] = this.pages.map(({ body }) =>
      body.outerHTML.replace(/[&?](amp;)?ripple=\d|<script [^>]*data-wrap.*\n/g, ''),
    );
    expect(markup === expected, `${label}: the markup is untouched`).to.be.true;
    const [plain, screenshot] = await this.takeScreenshots();
    // What the browser has painted again may be off by a level or two, and more on an edge.
    expectNoChanges(screenshot.faults(plain, 2, EDGE_FRACTION), label);
  }

  /** Presses the topmost element at the center of the visible part of `selector`. */
  async pressCenter(selector) {
    const view = this.page.defaultView;
    const { left, top, right, bottom } = this.page.querySelector(selector).getBoundingClientRect();
    const clientX = Math.round((Math.max(left, 0) + Math.min(right, view.innerWidth)) / 2);
    const clientY = Math.round((Math.max(top, 0) + Math.min(bottom, view.innerHeight)) / 2);
    const options = { clientX, clientY, bubbles: true, composed: true };
    this.page
      .elementFromPoint(clientX, clientY)
      .dispatchEvent(new view.PointerEvent('pointerdown', options));
    await waitUntil(
      () => this.page.querySelector('water-ripple:state(rippling)') || this.problems.length,
    );
    expect(this.problems).to.eql([]);
    return { x: clientX, y: clientY };
  }

  /** Asserts that an invisible wave matches the plain page, including content stacked above the source. */
  async expectSeamless(label) {
    const originals = this.rippleElements.map((element) =>
      Object.keys(INVISIBLE_WAVE).map((name) => [name, element[name]]),
    );
    for (const element of this.rippleElements) Object.assign(element, INVISIBLE_WAVE);
    const getOverlayCanvas = () =>
      this.page.querySelector('water-ripple-overlay')?.shadowRoot.querySelector('canvas');
    // A background that has just changed has to load first.
    await waitUntil(
      () => this.runFrame().then(() => getOverlayCanvas()?.width),
      'an overlay canvas',
    );
    this.expectSameBoxes(label);
    const [plain, screenshot] = await this.takeScreenshots();
    expectNoChanges(screenshot.faults(plain, 4, EDGE_FRACTION), label);
    this.rippleElements.forEach((element, i) =>
      Object.assign(element, Object.fromEntries(originals[i])),
    );
  }

  /** With no light, pixels change only by refraction, and only inside the front. */
  async expectRefraction(label, { x, y }, seconds) {
    for (const element of this.rippleElements) Object.assign(element, { light: 0, depth: 120 });
    await this.runFrame();
    this.expectSameBoxes(label);
    const [plain, screenshot] = await this.takeScreenshots();
    const distances = screenshot
      .faults(plain, 3)
      .map((applyToBoth) => Math.hypot(applyToBoth.x - x, applyToBoth.y - y));
    const front = 1.25 * 160 * seconds;
    const inside = distances.filter((distance) => distance < front).length;
    expect(inside, `${label}: pixels refracted`).to.be.above(400);
    expect(inside / distances.length, `${label}: fraction around the press`).to.be.above(0.75);
    for (const element of this.rippleElements) element.light = 1;
  }

  /** Where the browser scores it, returns the layout shift that an action causes. */
  async measureLayoutShift(action) {
    const { PerformanceObserver } = this.page.defaultView;
    if (!PerformanceObserver.supportedEntryTypes.includes('layout-shift'))
      return action().then(() => 0);
    const entries = [];
    const observer = new PerformanceObserver((list) => entries.push(...list.getEntries()));
    await waitForRender();
    observer.observe({ type: 'layout-shift' });
    await action();
    await waitForRender();
    entries.push(...observer.takeRecords());
    observer.disconnect();
    return entries.reduce((sum, { value }) => sum + value, 0);
  }

  /** The whole comparison: on a desktop, on a phone and back, resizing in the middle of a ripple. */
  async compare(selector) {
    const scrollIntoView = (page) => {
      const { top, bottom } = page.querySelector(selector).getBoundingClientRect();
      if (top > HEIGHT / 2 || bottom < HEIGHT / 2)
        page.defaultView.scrollBy({ top: Math.round(top) - 20, behavior: 'instant' });
    };
    await this.applyToBoth(scrollIntoView);
    await this.expectSameAtRest('at rest');
    for (const [width, nextWidth] of [
      [DESKTOP_WIDTH, PHONE_WIDTH],
      [PHONE_WIDTH, DESKTOP_WIDTH],
    ]) {
      const shift = await this.measureLayoutShift(async () => {
        const point = await this.pressCenter(selector);
        await this.runFrame(0.05);
        await waitForRender();
        await this.runFrame(0.4);
        await this.expectRefraction(`at ${width}px`, point, 0.45);
        await this.expectSeamless(`at ${width}px`);
      });
      expect(shift, `layout shift at ${width}px`).to.equal(0);

      await this.resize(nextWidth);
      await this.applyToBoth(scrollIntoView);
      await this.expectSeamless(`resized to ${nextWidth}px`);
      await this.runFrame(3);
      await this.expectSameAtRest(`settled at ${nextWidth}px`);
    }
    expect(this.problems).to.eql([]);
  }
}

/** WebKit's scrollbars fade in and out. */
const NO_SCROLLBARS = '<style>* { scrollbar-width: none }</style>';

/** Opens `html` twice. The second page has the script, with `data-wrap`. */
export function openComparison(html, selector = '.ripple') {
  const script = `<script src="/dist/water-ripple.min.js" data-wrap="${selector}" data-ripple-renderer="canvas"></script>`;
  const getUrl = (head) =>
    `/host-page?${new URLSearchParams({ html: head + NO_SCROLLBARS + html })}`;
  return PageComparison.open(getUrl(''), getUrl(script));
}

/** Defines a test for each layout. A quick run includes every fourth. */
export function defineLayoutTests(layouts) {
  for (const [index, [name, layout]] of Object.entries(layouts).entries()) {
    const { html = layout, press: pressCenter = '.ripple' } =
      typeof layout === 'string' ? {} : layout;
    it(index % 4 ? `${name} @slow` : name, async () =>
      (await openComparison(html)).compare(pressCenter),
    );
  }
}
