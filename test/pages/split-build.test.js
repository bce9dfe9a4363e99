import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { SLOW } from '../support/matrix.js';
import { projectRoot } from '../support/serve.js';
import {
  CLASSIC_PATH,
  CLASSIC_TAG,
  ENTRY_PATH,
  getChunkName,
  MODULE_TAG,
  openSite,
  otherOrigin,
  SECTION,
  waitUntil,
} from '../support/split-site.js';

const MAX_GZIPPED_BYTES = { entry: 15_000, pressedImage: 50_000, classic: 78_000 };
/** Chunks that hold code common to several features, and that no `import()` names. */
const SHARED_CHUNKS = ['compositing', 'nodes', 'page-input', 'stacking'];

const getImageUrl = (file) => `/pictures/${file}?width=${SECTION.width}&height=${SECTION.height}`;
const IMAGE_URL = getImageUrl('lines.png');
const MASK_URL = getImageUrl('white.png');
const IMAGE = `<img src="${IMAGE_URL}">`;
const BACKGROUND = `<div class="box" style="background: url(${IMAGE_URL})"></div>`;
const VIDEO = '<video src="/demo/pictures/koi.webm" muted preload="auto"></video>';
const CANVAS = `<canvas width="200" height="150"></canvas><script>
  for (const canvas of document.querySelectorAll('canvas'))
    for (let x = 0; x < 200; x += 12) canvas.getContext('2d').fillRect(x, 0, 4, 150);
  </script>`;

// A fixture has a section's `markup` by its index, and the same section without water.
const createImageFixture = (attributes = '', url = IMAGE_URL) => ({
  markup: () => `<water-ripple image="${url}" ${attributes}></water-ripple>`,
  plainMarkup: `<img src="${url}">`,
});
const createChildFixture = (child, attributes = '') => ({
  markup: () => `<water-ripple ${attributes}>${child}</water-ripple>`,
  plainMarkup: child,
});
const createTargetFixture = (target, attributes = '') => ({
  markup: (index = 0) =>
    `${target}<water-ripple target="section:nth-child(${index + 1}) > :first-child" ${attributes}></water-ripple>`,
  plainMarkup: target,
});
const createWrapTag = (attributes, url = ENTRY_PATH) =>
  `<script type="module" src="${url}" ${attributes}></script>`;

const FIXTURES = {
  image: createImageFixture(),
  wind: createImageFixture('wind'),
  rain: createImageFixture('rain="20"'),
  hover: createImageFixture('trigger="press hover"'),
  mask: createImageFixture(`mask="${MASK_URL}"`),
  mirror: createImageFixture('horizon="0.3" mirror'),
  transition: createImageFixture('transition speed="100" light="0"'),
  webgl: createImageFixture('renderer="webgl"'),
  'an animated file': createImageFixture('', getImageUrl('lines.blinking.gif')),
  'an image without CORS': createImageFixture('', otherOrigin + IMAGE_URL),
  child: createChildFixture(IMAGE),
  video: createChildFixture(VIDEO),
  canvas: createChildFixture(CANVAS),
  target: createTargetFixture(IMAGE),
  background: createTargetFixture(BACKGROUND),
  'controls on a target': createTargetFixture(IMAGE, 'wind controls'),
  'data-wrap': { markup: () => IMAGE, scripts: createWrapTag('data-wrap="img"') },
};

const getFeatureChunks = (site) =>
  site.chunks.filter((chunk) => chunk !== 'engine' && !SHARED_CHUNKS.includes(chunk));
const getRequestedPaths = (site) => site.scriptRequests.map(({ path, query }) => path + query);
const getActiveRenderer = (site) => site.evaluateOnElement((element) => element.activeRenderer);

/** Advances the clock, and waits until the page differs from the screenshot `before`. */
async function assertWaterMoves(site, before) {
  await site.advanceClock(250);
  await waitUntil(
    async () => (await site.takeScreenshot()).count(before, 8) > 200,
    'more than 200 pixels to change',
  );
}

async function assertPressRipples(site, index = 0) {
  const before = await site.takeScreenshot();
  const { length } = await site.getLog('ripples');
  await site.press(70, 110, { index });
  await waitUntil(async () => (await site.getLog('ripples')).length > length, 'a ripple event');
  await assertWaterMoves(site, before);
  assert.deepEqual((await site.getLog('ripples')).slice(length), [[70, 110]]);
}

describe('the gzipped size', () => {
  async function assertGzippedSize(t, name, paths) {
    let byteCount = 0;
    for (const path of paths)
      byteCount += gzipSync(await readFile(join(projectRoot, path)), { level: 9 }).length;
    const message = `${name}: ${byteCount} of at most ${MAX_GZIPPED_BYTES[name]} bytes gzipped`;
    t.diagnostic(message);
    assert.ok(byteCount <= MAX_GZIPPED_BYTES[name], message);
  }

  test('of a page with no element, which requests only the entry, is within budget', async (t) => {
    const site = await openSite(t, IMAGE);
    await site.press(70, 110);
    await site.page.waitForNetworkIdle({ idleTime: 50 });
    assert.ok(await site.page.evaluate(() => !!customElements.get('water-ripple')));
    assert.deepEqual(getRequestedPaths(site), [ENTRY_PATH]);
    await assertGzippedSize(t, 'entry', getRequestedPaths(site));
  });

  test('of all that a pressed image requests, WebGL included, is within budget', async (t) => {
    const site = await openSite(t, FIXTURES.image.markup());
    await assertPressRipples(site);
    await site.waitUntilReady();
    assert.deepEqual(site.chunks, ['engine', 'webgl']);
    await assertGzippedSize(t, 'pressedImage', getRequestedPaths(site));
  });

  test('of the classic script is within budget', (t) =>
    assertGzippedSize(t, 'classic', [CLASSIC_PATH]));
});

describe('on demand', () => {
  test('a plain image requests the engine without input, and no feature chunk', async (t) => {
    const site = await openSite(t, FIXTURES.image.markup());
    await site.page.waitForNetworkIdle({ idleTime: 50 });
    assert.deepEqual(site.chunks, ['engine']);
  });

  const assertMovesWithoutInput = async (site) => {
    const before = await site.takeScreenshot();
    await waitUntil(async () => {
      await site.advanceClock(100);
      return (await site.takeScreenshot()).count(before, 8) > 200;
    }, 'the water to move without input');
  };

  /** For each fixture, its chunks and a check of its behavior. */
  const FEATURES = {
    wind: [['wind-chunk'], assertMovesWithoutInput],
    rain: [['rain'], assertMovesWithoutInput],
    hover: [
      ['trail-input'],
      async (site) => {
        const before = await site.takeScreenshot();
        for (let x = 20; x <= 140; x += 40) {
          await site.page.mouse.move(SECTION.x + x, SECTION.y + 70);
          await site.advanceClock(50);
        }
        await assertWaterMoves(site, before);
      },
    ],
    mask: [['mask-controller'], assertPressRipples],
    mirror: [
      ['mirror'],
      async (site) => {
        const mirrored = await site.takeScreenshot();
        await site.evaluateOnElement((element) => (element.mirror = false));
        await assertWaterMoves(site, mirrored);
      },
    ],
    transition: [
      ['transition-controller'],
      async (site) => {
        const black = getImageUrl('black.png');
        await site.evaluateOnElement((element, url) => (element.image = url), black);
        await site.waitForRipples();
        // The front has passed the center, and has not reached the corners.
        await site.advanceClock(700);
        const shot = await site.takeScreenshot();
        const getLevel = (x, y) => shot.at(SECTION.x + x, SECTION.y + y)[0];
        assert.ok(getLevel(100, 75) < 100, 'the center does not show the new image');
        assert.ok(getLevel(6, 6) > 200, 'the corner does not show the old image');
      },
    ],
    'an animated file': [
      ['animated'],
      async (site) => {
        await site.press(70, 110);
        await site.waitForRipples();
        await site.waitForRequest('animated');
        // The second frame is the negative of the first, in which this pixel is white.
        await waitUntil(async () => {
          await site.advanceClock(50);
          return (await site.takeScreenshot()).at(SECTION.x + 186, SECTION.y + 6)[0] < 50;
        }, "the animation's second frame");
      },
    ],
    'an image without CORS': [
      ['rings'],
      async (site) => {
        await assertPressRipples(site);
        assert.equal(await getActiveRenderer(site), 'rings');
      },
    ],
    child: [['insert'], assertPressRipples],
    video: [['insert', 'video'], assertPressRipples],
    canvas: [['canvas', 'insert'], assertPressRipples],
    target: [['insert', 'target-controller'], assertPressRipples],
    background: [['background', 'insert', 'target-controller'], assertPressRipples],
    'controls on a target': [
      ['controls-positioner', 'insert', 'target-controller', 'wind-chunk'],
      async (site) => {
        const button = await site.page.$('water-ripple >>> button');
        const { x, y, width, height } = await button.boundingBox();
        assert.ok(x >= SECTION.x && x + width <= SECTION.x + SECTION.width, `x is ${x}`);
        assert.ok(y >= SECTION.y && y + height <= SECTION.y + SECTION.height, `y is ${y}`);
        await button.click();
        assert.ok(await site.evaluateOnElement((element) => element.paused));
      },
    ],
  };

  for (const [name, [chunks, assertWorks]] of Object.entries(FEATURES)) {
    test(`${name} requests only ${chunks.join(', ')}, and works`, async (t) => {
      // With `canvas`, no WebGL chunk is requested and no context is created.
      const markup = FIXTURES[name].markup().replace('<water-ripple', '$& renderer="canvas"');
      const site = await openSite(t, markup);
      await assertWorks(site);
      assert.deepEqual(getFeatureChunks(site), chunks);
    });
  }

  test('a feature that is set later requests its chunk then', async (t) => {
    const site = await openSite(t, createImageFixture('renderer="canvas"').markup());
    const expectedChunks = [];
    for (const [settings, ...chunks] of [
      [{ trigger: 'hover' }, 'trail-input'],
      [{ transition: true }, 'transition-controller'],
      [{ mask: MASK_URL }, 'mask-controller'],
      [{ horizon: 0.3, mirror: true }, 'mirror'],
      [{ wind: 1 }, 'wind-chunk'],
      [{ rain: 5 }, 'rain'],
    ]) {
      await site.evaluateOnElement(
        (element, values) => void Object.assign(element, values),
        settings,
      );
      await site.waitUntilReady();
      expectedChunks.push(...chunks);
      assert.deepEqual(getFeatureChunks(site), expectedChunks.sort());
    }
    await assertMovesWithoutInput(site);
  });
});

for (const [build, scripts] of Object.entries({ split: MODULE_TAG, classic: CLASSIC_TAG })) {
  for (const renderer of ['webgl', 'canvas']) {
    test(`a press refracts an image with the ${build} build on ${renderer}`, async (t) => {
      // Without light, only refraction changes pixels.
      const { markup } = createImageFixture(`renderer="${renderer}" light="0"`);
      const site = await openSite(t, markup(), { scripts });
      await assertPressRipples(site);
      assert.equal(await getActiveRenderer(site), renderer);
      if (build === 'classic') assert.deepEqual(getRequestedPaths(site), [CLASSIC_PATH]);
    });
  }
}

// `variantOptions` applies to the tests that vary the scroll offset and the time.
for (const [deferredChunk, name, variantOptions = {}] of [
  ['engine', 'image'],
  ['engine', 'child', SLOW],
  ['engine', 'target'],
  ['engine', 'data-wrap', SLOW],
  ['target-controller', 'target'],
  ['background', 'background'],
  ['insert', 'child'],
  ['rings', 'an image without CORS', SLOW],
  ['mask-controller', 'mask'],
  ['webgl', 'webgl', SLOW],
]) {
  describe(`before the ${deferredChunk} chunk arrives for ${name}`, () => {
    const { markup, scripts } = FIXTURES[name];
    async function openDeferredSite(t) {
      const site = await openSite(t, markup(), { scripts, deferredChunk });
      await site.waitForRequest(deferredChunk);
      return site;
    }

    test('a press and a drop() each start once, and ignored input starts none', async (t) => {
      const site = await openDeferredSite(t);
      const before = await site.takeScreenshot();
      await site.evaluateOnElement((element) => {
        element.drop(10, 10);
        element.clear();
      });
      // A drop() that starts at once has already dispatched its event.
      const clearedRipples = await site.getLog('ripples');
      await site.press(SECTION.width + 30, 50);
      await site.press(20, 20, { button: 'right' });
      await site.press(70, 110);
      await site.evaluateOnElement((element) => element.drop(150, 40));
      await site.releaseChunk();
      const ripples = (await site.waitForRipples()).slice(clearedRipples.length);
      assert.deepEqual(ripples.sort(), [
        [150, 40],
        [70, 110],
      ]);
      await assertWaterMoves(site, before);
    });

    test('a press starts at its point after the page has scrolled', variantOptions, async (t) => {
      const site = await openDeferredSite(t);
      await site.press(70, 50);
      await site.page.evaluate(() => scrollTo(0, 40));
      await site.releaseChunk();
      assert.deepEqual(await site.waitForRipples(), [[70, 50]]);
    });

    test('presses that are a second apart all start', variantOptions, async (t) => {
      const site = await openDeferredSite(t);
      const points = [
        [30, 40],
        [90, 70],
      ];
      for (const point of points) {
        await site.press(...point);
        await site.advanceClock(1000);
      }
      await site.releaseChunk();
      assert.deepEqual(await site.waitForRipples(), points);
    });
  });
}

describe('before the engine arrives', () => {
  test('a press on the pause button starts no ripple', async (t) => {
    const { markup } = createImageFixture('wind controls renderer="canvas"');
    const site = await openSite(t, markup(), { deferredChunk: 'engine' });
    // The second click resumes, so that `paused` is not what discards the presses.
    for (const isPaused of [true, false]) {
      await site.page.click('water-ripple >>> button');
      assert.equal(await site.evaluateOnElement((element) => element.paused), isPaused);
    }
    await site.press(30, 40);
    await site.releaseChunk();
    assert.deepEqual(await site.waitForRipples(), [[30, 40]]);
  });

  test('a child image with content on top already has its final layout', async (t) => {
    const markup = `<water-ripple>${IMAGE}<b>Title</b></water-ripple><p>Below</p>`;
    const site = await openSite(t, markup, { deferredChunk: 'engine' });
    const getBoxes = () =>
      site.page.$$eval('water-ripple, img, b, p', (elements) =>
        elements.map((element) => element.getBoundingClientRect().toJSON()),
      );
    const [boxes, before] = [await getBoxes(), await site.takeScreenshot()];
    const [, imageBox, titleBox] = boxes;
    assert.ok(titleBox.top < imageBox.bottom, 'the content is not on top of the image');
    await site.page.evaluate(() => {
      window.shifts = [];
      new PerformanceObserver((list) =>
        window.shifts.push(...list.getEntries().map(({ value }) => value)),
      ).observe({ type: 'layout-shift' });
    });
    await site.releaseChunk();
    assert.deepEqual(await getBoxes(), boxes);
    assert.equal((await site.takeScreenshot()).count(before, 0), 0);
    assert.deepEqual(await site.page.evaluate(() => window.shifts), []);
  });
});

describe('a chunk that fails to load', () => {
  /** For each chunk, a fixture that requests it, whether water works without it, and test options. */
  const FAILURES = {
    engine: ['image', false],
    insert: ['child', false],
    'target-controller': ['target', false],
    background: ['background', false],
    video: ['video', false],
    canvas: ['canvas', false],
    rings: ['an image without CORS', false],
    'mask-controller': ['mask', false],
    nodes: ['target', false],
    stacking: ['background', false],
    'page-input': ['target', false, SLOW],
    webgl: ['webgl', true],
    'wind-chunk': ['wind', true],
    rain: ['rain', true],
    'trail-input': ['hover', true],
    mirror: ['mirror', true],
    'transition-controller': ['transition', true],
    compositing: ['transition', true, SLOW],
    animated: ['an animated file', true],
    'controls-positioner': ['controls on a target', true],
  };

  test('has a case below for every chunk of the build', async () => {
    const fileNames = await readdir(join(projectRoot, 'dist/browser'));
    const chunks = fileNames.flatMap((name) => getChunkName(name) ?? []);
    assert.deepEqual(chunks.sort(), Object.keys(FAILURES).sort());
  });

  for (const [failedChunk, [name, hasWater, options = {}]] of Object.entries(FAILURES)) {
    const outcome = hasWater ? 'working water' : 'the page as without water';
    test(`${failedChunk} leaves ${outcome}, one warning and no frames`, options, async (t) => {
      const { markup, plainMarkup } = FIXTURES[name];
      const plainSite =
        !hasWater && (await openSite(t, [plainMarkup, plainMarkup], { scripts: '' }));
      const expected = plainSite && (await plainSite.takeScreenshot());
      const site = await openSite(t, [markup(0), markup(1)], { failedChunk });

      if (hasWater) await assertPressRipples(site);
      else await site.press(70, 110);
      await site.press(70, 110, { index: 1 });
      await site.evaluateOnElement((element) => element.drop());
      await site.waitForRequest(failedChunk);
      await waitUntil(async () => (await site.getLog('warnings')).length, 'a warning');
      if (!hasWater) {
        await site.advanceClock(250);
        assert.equal((await site.takeScreenshot()).count(expected, 0), 0);
      }

      // This fixture's wind does load, and would run forever.
      if (name === 'controls on a target')
        await site.page.$$eval('water-ripple', (all) => all.forEach((host) => (host.wind = 0)));
      await waitUntil(async () => {
        await site.advanceClock(60_000);
        return (await site.countFrames()) === 0;
      }, 'frames to stop');
      const warnings = await site.getLog('warnings');
      assert.equal(warnings.length, 1, warnings.join('\n'));
      assert.match(warnings[0], /^<water-ripple>: A script chunk failed to load/);
    });
  }
});

describe('embedding', () => {
  const TRUSTED_TYPES = "require-trusted-types-for 'script'; trusted-types lit-html";
  const createPolicy = (directives = '') => ({
    'Content-Security-Policy': `default-src 'self'; ${directives}${TRUSTED_TYPES}`,
  });
  const getWrappedSettings = (site) =>
    site.page.$$eval('water-ripple', (elements) =>
      elements.map(({ target, depth }) => [target.id, depth]),
    );
  const TWO_IMAGES = ['first', 'second'].map((id) => `<img id="${id}" src="${IMAGE_URL}">`);

  test('works under a strict CSP with Trusted Types', async (t) => {
    const sections = [
      FIXTURES.webgl.markup(),
      createTargetFixture(IMAGE, `mask="${MASK_URL}" trigger="press drag" transition`).markup(1),
    ];
    const site = await openSite(t, sections, { headers: createPolicy() });
    await assertPressRipples(site);
    assert.equal(await getActiveRenderer(site), 'webgl');
    await site.advanceClock(60_000);
    await assertPressRipples(site, 1);
  });

  test('loads its chunks from the origin of the entry', async (t) => {
    const site = await openSite(t, FIXTURES.child.markup(), {
      scripts: createWrapTag('', `${otherOrigin}/{site}/${ENTRY_PATH}`),
      headers: createPolicy(`script-src ${otherOrigin}; `),
    });
    await assertPressRipples(site);
    assert.deepEqual([...new Set(site.scriptRequests.map(({ origin }) => origin))], [otherOrigin]);
  });

  test('requests and runs an entry with a query once', async (t) => {
    // A second run would create Lit's Trusted Types policy again, which the CSP forbids.
    const site = await openSite(t, TWO_IMAGES, {
      scripts: createWrapTag('data-wrap="#first"', `${ENTRY_PATH}?v=2`),
      headers: createPolicy(),
    });
    await assertPressRipples(site);
    const entryPaths = getRequestedPaths(site).filter((path) => path.startsWith(ENTRY_PATH));
    assert.deepEqual(entryPaths, [`${ENTRY_PATH}?v=2`]);
    assert.deepEqual(await getWrappedSettings(site), [['first', 40]]);
  });

  const FIRST = 'data-wrap="#first" data-ripple-depth="60"';
  const SECOND = 'data-wrap="#second" data-ripple-depth="90"';
  const createClassicTag = (attributes) => CLASSIC_TAG.replace('<script', `$& ${attributes}`);
  for (const [name, scripts] of Object.entries({
    'two module tags': createWrapTag(FIRST) + createWrapTag(SECOND),
    'a classic tag and a module tag': createClassicTag(FIRST) + createWrapTag(SECOND),
    'a module tag and a deferred classic tag':
      createWrapTag(FIRST) + createClassicTag(`defer ${SECOND}`),
  })) {
    test(`${name} each apply their data-wrap and settings`, async (t) => {
      const site = await openSite(t, TWO_IMAGES, { scripts });
      assert.deepEqual((await getWrappedSettings(site)).sort(), [
        ['first', 60],
        ['second', 90],
      ]);
      await assertPressRipples(site);
      await site.advanceClock(60_000);
      await assertPressRipples(site, 1);
    });
  }

  test('a classic tag and a module tag wrap an image that both select once', async (t) => {
    const scripts = createClassicTag(FIRST) + createWrapTag(FIRST);
    const site = await openSite(t, TWO_IMAGES, { scripts });
    assert.deepEqual(await getWrappedSettings(site), [['first', 60]]);
  });

  test('WaterRipple.wrap() adds water with its settings', async (t) => {
    const site = await openSite(t, TWO_IMAGES);
    await site.page.$eval('#first', (image) => void window.WaterRipple.wrap(image, { depth: 70 }));
    await site.waitUntilReady();
    assert.deepEqual(await getWrappedSettings(site), [['first', 70]]);
    await assertPressRipples(site);
  });
});
