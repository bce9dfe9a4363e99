// Counts layouts and style reads for many elements. The benchmark measures the time.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serveImages } from '../support/image-server.js';
import { matrix } from '../support/matrix.js';
import { projectRoot } from '../support/serve.js';
import { startServer, openPage } from '../support/page-driver.js';

const IMAGE = '/pictures/smooth.png?width=24&height=16';
// The bounds on layouts do not depend on the count, so one layout per element fails at either size.
const ELEMENT_COUNT = matrix === 'quick' ? 100 : 1000;
const IMAGE_COUNT = 2 * ELEMENT_COUNT;
const origin = await startServer(projectRoot, { middleware: [serveImages] });

async function openBlankPage(t) {
  const page = await openPage(t, `${origin}/test/bench/index.html`);
  await page.evaluate(async () => {
    const { FakeClock, requestRealFrame, waitForUpdates } = await import('/test/support/clock.js');
    window.clock = new FakeClock();
    window.waitForRender = async () => {
      await waitForUpdates();
      for (let i = 0; i < 3; i++) await new Promise(requestRealFrame);
    };
  });
  /** The layouts that the browser makes for a task and the frames after it. */
  const countLayouts = async (task, ...args) => {
    const before = await page.metrics();
    await page.evaluate(task, ...args);
    await page.evaluate(() => window.waitForRender());
    return (await page.metrics()).LayoutCount - before.LayoutCount;
  };
  return { page, countLayouts };
}

async function dropOnAll() {
  for (const element of document.querySelectorAll('water-ripple')) element.drop();
  await window.clock.runFrame(0.05);
  await window.clock.runFrame(0.05);
}

const countRippling = (page) => page.$$eval('water-ripple:state(rippling)', ({ length }) => length);

test(`${ELEMENT_COUNT} elements are created and start rippling with fewer than 15 layouts`, async (t) => {
  const { page, countLayouts } = await openBlankPage(t);
  await page.addScriptTag({ url: '/dist/water-ripple.min.js' });
  await page.evaluate((src) => Object.assign(new Image(), { src }).decode(), IMAGE);
  const pair = `<water-ripple image="${IMAGE}" style="aspect-ratio: 1; max-height: 90%"></water-ripple><water-ripple><a><img src="${IMAGE}"></a></water-ripple>`;
  const creationLayouts = await countLayouts(
    (html) => void (document.body.innerHTML = html),
    pair.repeat(ELEMENT_COUNT / 2),
  );
  assert.ok(creationLayouts < 15, `${creationLayouts} layouts to make them`);
  await page.waitForNetworkIdle();
  const startLayouts = await countLayouts(dropOnAll);
  assert.equal(await countRippling(page), ELEMENT_COUNT);
  assert.ok(startLayouts < 15, `${startLayouts} layouts to start them`);
});

test(`${IMAGE_COUNT} wrapped images need no layout each, and an unrelated mutation reads no styles`, async (t) => {
  const { page, countLayouts } = await openBlankPage(t);
  await page.evaluate(
    (html) => (document.body.innerHTML = html),
    `<a><img src="${IMAGE}"></a>`.repeat(IMAGE_COUNT) + '<p></p>',
  );
  await page.waitForNetworkIdle();
  const wrapLayouts = await countLayouts(async () => {
    const script = Object.assign(document.createElement('script'), {
      src: '/dist/water-ripple.min.js',
    });
    script.dataset.wrap = 'img';
    await new Promise((resolve) => (document.head.appendChild(script).onload = resolve));
  });
  assert.equal(await page.$$eval('water-ripple', ({ length }) => length), IMAGE_COUNT);
  assert.ok(wrapLayouts < 5, `${wrapLayouts} layouts to wrap them`);

  const styleReadCount = await page.evaluate(async () => {
    let styleReadCount = 0;
    const { getComputedStyle } = window;
    window.getComputedStyle = (...args) => (styleReadCount++, getComputedStyle(...args));
    document.querySelector('p').append(document.createElement('b'));
    document.querySelector('p').className = 'changed';
    await window.waitForRender();
    return styleReadCount;
  });
  assert.equal(styleReadCount, 0);

  const startLayouts = await countLayouts(dropOnAll);
  assert.equal(await countRippling(page), IMAGE_COUNT);
  assert.ok(startLayouts < 15, `${startLayouts} layouts to start them`);
});

test('a background target starts and settles without laying out the rest of the page', async (t) => {
  const { page } = await openBlankPage(t);
  await page.addScriptTag({ url: '/dist/water-ripple.min.js' });
  await page.evaluate(async (url) => {
    const hero = `<div style="width: 300px; height: 200px; background: url(${url})">Title</div>`;
    document.body.innerHTML = hero + '<p>A <b>word</b></p>'.repeat(2000);
    window.water = window.WaterRipple.wrap(document.body.firstChild);
    await new Promise((resolve) => window.water.addEventListener('load', resolve));
    await window.waitForRender();
  }, IMAGE);
  await page.tracing.start({ categories: ['-*', 'devtools.timeline'] });
  const overlayCounts = await page.evaluate(async () => {
    const counts = [];
    window.water.drop();
    for (const seconds of [0.5, 3]) {
      window.clock.frame(seconds);
      await window.waitForRender();
      counts.push(document.querySelectorAll('water-ripple-overlay').length);
    }
    return counts;
  });
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()));
  const layouts = traceEvents.filter(({ name }) => name === 'Layout');
  const dirtyCounts = layouts.map(({ args }) => args.beginData.dirtyObjects);
  assert.deepEqual(overlayCounts, [1, 0]);
  assert.ok(dirtyCounts.length > 0 && Math.max(...dirtyCounts) < 100, `${dirtyCounts} dirty boxes`);
});
