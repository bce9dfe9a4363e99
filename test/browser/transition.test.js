import { expect } from '@open-wc/testing';
import { Pond } from '../../dist/kernel/index.js';
import {
  addCleanup,
  advanceAnimation,
  callDriver,
  clock,
  createDeferredImage,
  dispatchPointerEvent,
  emulateReducedMotion,
  getCanvas,
  itInEngines,
  mountElement,
  mountWithRenderer,
  otherOrigin,
  recordEvents,
  RENDERERS,
  runFrames,
  spyOnMethod,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';
import { paint } from '../support/patterns.js';
import { Shot } from '../support/shot.js';

const [BLACK, GREY, WHITE] = [0, 128, 255];

const getLevels = (screenshot, ...points) => points.map(([x, y]) => screenshot.at(x, y)[0]);
const CENTER_AND_CORNER = [
  [160, 120],
  [4, 4],
];

async function changeSource(element, action) {
  const events = [recordEvents(element, 'load'), recordEvents(element, 'error')];
  await action();
  await waitUntil(() => events.flat().length);
  await waitForRender();
}

for (const renderer of RENDERERS) {
  describe(`a transition [${renderer}]`, () => {
    const url = (name) => `${renderer === 'rings' ? otherOrigin : ''}/pictures/${name}`;
    const showImage = (element, name) => changeSource(element, () => (element.image = url(name)));
    const expectToEndOn = async (element, name, attributes) => {
      await runFrames(2.6);
      expect([clock.pendingFrames, getCanvas(element)]).to.eql([0, null]);
      const screenshot = await takeScreenshot(element);
      expect(
        screenshot.count(await takeScreenshot(await mountWithRenderer(renderer, name, attributes))),
      ).to.equal(0);
    };

    it('spreads from the center behind a ripple, and ends on exactly the new image @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'black.png', 'transition');
      const [ripples, settles] = [recordEvents(element, 'ripple'), recordEvents(element, 'settle')];
      await showImage(element, 'grey.png');
      expect((await takeScreenshot(element)).brightness()).to.equal(BLACK);
      await runFrames(0.9);
      const screenshot = await takeScreenshot(element);
      expect(element.activeRenderer).to.equal(renderer);
      expect(getLevels(screenshot, ...CENTER_AND_CORNER)).to.eql([GREY, BLACK]);
      expect(
        screenshot.pixels.filter(({ color }) => color[0] > 170),
        'its glints',
      ).not.to.be.empty;
      await expectToEndOn(element, 'grey.png');
      expect([ripples.length, settles.length]).to.eql([1, 1]);
    });

    it('stays continuous through rapid changes, and frees the old images @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'black.png', 'transition light="0"');
      const contexts = spyOnMethod(HTMLCanvasElement.prototype, 'getContext');
      await showImage(element, 'grey.png');
      await runFrames(0.6);
      const before = await takeScreenshot(element);
      await showImage(element, 'white.png');
      expect((await takeScreenshot(element)).distance(before)).to.be.at.most(2);
      await runFrames(0.5);
      expect(getLevels(await takeScreenshot(element), [160, 120], [250, 120], [4, 4])).to.eql([
        WHITE,
        GREY,
        BLACK,
      ]);
      await expectToEndOn(element, 'white.png');
      expect(contexts.filter(({ receiver }) => receiver.width * receiver.height > 1)).to.be.empty;
    });

    it('replaces an image with a transparent one, and the other way', async () => {
      const element = await mountWithRenderer(
        renderer,
        'disc.png',
        'transition light="0" depth="0" style="background: #f00"',
      );
      await showImage(element, 'white.png');
      await runFrames(0.6);
      expect((await takeScreenshot(element)).at(4, 4)).to.eql([255, 0, 0]);
      await runFrames(2);
      dispatchPointerEvent(element, 'pointerdown', 10, 10);
      await showImage(element, 'disc.png');
      await runFrames(0.6);
      const screenshot = await takeScreenshot(element);
      expect([screenshot.at(10, 10), screenshot.at(310, 230)]).to.eql([
        [255, 0, 0],
        [255, 255, 255],
      ]);
      await expectToEndOn(element, 'disc.png', 'style="background: #f00"');
    });

    it('blends images of different aspect ratios', async () => {
      const style = 'style="width: 320px; height: 240px; object-fit: contain"';
      const element = await mountWithRenderer(
        renderer,
        'black.png?width=320&height=100',
        `transition light="0" ${style}`,
      );
      const before = await takeScreenshot(element);
      await showImage(element, 'grey.png?width=100&height=240');
      expect((await takeScreenshot(element)).count(before)).to.equal(0);
      await runFrames(0.9);
      expect(getLevels(await takeScreenshot(element), [160, 120], [4, 120], [4, 4])).to.eql([
        GREY,
        BLACK,
        WHITE,
      ]);
      await expectToEndOn(element, 'grey.png?width=100&height=240', style);
    });
  });
}

describe('a transition', () => {
  const box = 'width: 320px; height: 240px';
  const createElementTag = (attributes, content = '') =>
    `<water-ripple transition light="0" ${attributes}>${content}</water-ripple>`;
  const query = (selector) => document.querySelector(selector);

  for (const [name, markup, setSource] of [
    [
      'image',
      createElementTag('id="it" image="/pictures/black.png"'),
      (url) => (query('#it').image = url),
    ],
    [
      "a child's src",
      createElementTag('id="it"', '<img src="/pictures/black.png">'),
      (url) => (query('#it img').src = url),
    ],
    [
      "a child's srcset",
      createElementTag('id="it"', '<img srcset="/pictures/black.png">'),
      (url) => (query('#it img').srcset = url),
    ],
    [
      "a <picture>'s source",
      createElementTag('id="it"', '<picture><source srcset="/pictures/black.png"><img></picture>'),
      (url) => (query('#it source').srcset = url),
    ],
    [
      'a child that is replaced',
      createElementTag(`id="it" style="${box}"`, '<img src="/pictures/black.png">'),
      (url) => (query('#it').innerHTML = `<img src="${url}">`),
    ],
    [
      "a target's src",
      `<img id="it" src="/pictures/black.png">${createElementTag('target="#it"')}`,
      (url) => (query('#it').src = url),
    ],
    [
      "a target's background",
      `<div id="it" style="${box}; background: url(/pictures/black.png)"></div>${createElementTag('target="#it"')}`,
      (url) => (query('#it').style.backgroundImage = `url(${url})`),
    ],
    [
      'a background set from above',
      `<div id="it" style="${box}; background: var(--next, url(/pictures/black.png))"></div>${createElementTag('target="#it"')}`,
      (url) => query('#it').parentNode.style.setProperty('--next', `url(${url})`),
    ],
  ]) {
    it(`follows ${name}, with no gap while it loads`, async () => {
      const element = await mountElement(markup);
      await changeSource(element, async () => {
        const { url, release } = createDeferredImage('grey.png');
        setSource(url);
        expect((await takeScreenshot(query('#it'))).brightness()).to.equal(BLACK);
        await release();
      });
      expect((await takeScreenshot(query('#it'))).brightness()).to.equal(BLACK);
      await runFrames(0.9);
      expect(getLevels(await takeScreenshot(query('#it')), ...CENTER_AND_CORNER)).to.eql([
        GREY,
        BLACK,
      ]);
      await runFrames(2);
      expect((await takeScreenshot(query('#it'))).brightness()).to.equal(GREY);
      expect([clock.pendingFrames, query('water-ripple-overlay')]).to.eql([0, null]);
    });
  }

  it("replaces the page's own cross-fade of a background", async () => {
    const style = `<style>#it { ${box}; background: url(/pictures/black.png); transition: all 9s } #it.next { background: url(/pictures/grey.png) }</style>`;
    const element = await mountElement(
      `${style}<div id="it"></div>${createElementTag('target="#it"')}`,
    );
    await changeSource(element, () => (query('#it').className = 'next'));
    await runFrames(0.9);
    expect(getLevels(await takeScreenshot(query('#it')), ...CENTER_AND_CORNER)).to.eql([
      GREY,
      BLACK,
    ]);
    await runFrames(2);
    expect((await takeScreenshot(query('#it'))).brightness()).to.equal(GREY);
  });

  itInEngines('chromium', 'firefox')(
    'follows a background that changes on hover @firefox',
    async () => {
      await callDriver('mouse.move', 700, 500);
      const style = `<style>#it { ${box}; background: url(/pictures/black.png) } #it:hover { background: url(/pictures/grey.png) }</style>`;
      const element = await mountElement(
        `${style}<div id="it"></div>${createElementTag('target="#it" trigger="none"')}`,
      );
      addCleanup(() => callDriver('mouse.move', 700, 500));
      await changeSource(element, () => callDriver('mouse.move', 50, 50));
      await runFrames(0.9);
      expect(getLevels(await takeScreenshot(query('#it')), ...CENTER_AND_CORNER)).to.eql([
        GREY,
        BLACK,
      ]);
    },
  );

  it('releases an image whose src is removed', async () => {
    const screenshots = [];
    // WebKit itself goes on painting such an image, so the page without a transition is the reference.
    for (const transition of [false, true]) {
      const element = await mountElement(
        createElementTag(`style="${box}"`, '<img src="/pictures/black.png">'),
      );
      element.transition = transition;
      await waitForRender();
      element.firstChild.removeAttribute('src');
      await advanceAnimation(0.2);
      expect(getCanvas(element)).to.be.null;
      screenshots.push(await takeScreenshot(element));
    }
    expect(screenshots[1].distance(screenshots[0])).to.equal(0);
  });

  it("follows a video's source", async () => {
    const element = await mountElement(
      createElementTag(
        `style="${box}"`,
        '<video muted preload="auto" src="/test/support/red-then-blue.webm"></video>',
      ),
    );
    const before = await takeScreenshot(element);
    await changeSource(element, () => (element.firstChild.src = '/demo/pictures/koi.webm'));
    await runFrames(0.8);
    const screenshot = await takeScreenshot(element);
    expect(screenshot.distance(before, (x, y) => x < 16 && y < 16)).to.be.below(20);
    expect(screenshot.distance(before, (x, y) => Math.hypot(x - 160, y - 120) < 10)).to.be.above(
      80,
    );
  });

  it('runs no frames while the next image loads', async () => {
    const element = await mountWithRenderer('canvas', 'black.png', 'transition');
    element.image = createDeferredImage('grey.png').url;
    await advanceAnimation(0.3);
    expect(clock.pendingFrames).to.equal(0);
  });

  it('starts at the press that caused it, even with no trigger, but not at an old one', async () => {
    const element = await mountWithRenderer('canvas', 'black.png', 'transition trigger="none"');
    const ripples = recordEvents(element, 'ripple');
    dispatchPointerEvent(element, 'pointerdown', 30, 200);
    await changeSource(element, () => (element.image = '/pictures/grey.png'));
    await runFrames(3);
    await changeSource(element, () => (element.image = '/pictures/white.png'));
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([
      [30, 200],
      [160, 120],
    ]);
  });

  it('skips an image that is replaced before it loads', async () => {
    const element = await mountWithRenderer('canvas', 'black.png', 'transition light="0"');
    const skippedImage = createDeferredImage('white.png');
    element.image = skippedImage.url;
    await waitForRender();
    await changeSource(element, () => (element.image = '/pictures/grey.png'));
    await skippedImage.release();
    await waitForRender();
    await runFrames(0.9);
    expect((await takeScreenshot(element)).pixels.filter(({ color }) => color[0] > GREY + 1)).to.be
      .empty;
  });

  it('does not stretch the old image in a box that takes the shape of the new one', async () => {
    const element = await mountElement(
      `<img id="it" src="/pictures/disc.png" style="width: 320px">${createElementTag('target="#it"')}`,
    );
    await changeSource(
      element,
      () => (query('#it').src = '/pictures/white.png?width=320&height=480'),
    );
    const disc = (await takeScreenshot(query('#it'))).pixels.filter(({ color }) => color[0] < 100);
    const [width, height] = ['x', 'y'].map(
      (axis) => new Set(disc.map((pixel) => pixel[axis])).size,
    );
    expect(width).to.be.above(100).and.closeTo(height, 2);
  });

  it('ends as the page would when the next image fails, and goes on to the one after', async () => {
    const attributes = `alt="A lake" style="${box}"`;
    const plain = await mountWithRenderer('canvas', 'black.png', attributes);
    await changeSource(plain, () => (plain.image = '/pictures/broken.jpg'));
    const expected = await takeScreenshot(plain);
    const element = await mountWithRenderer('canvas', 'black.png', `transition ${attributes}`);
    await changeSource(element, () => (element.image = '/pictures/broken.jpg'));
    expect([clock.pendingFrames, getCanvas(element)]).to.eql([0, null]);
    expect((await takeScreenshot(element)).count(expected)).to.equal(0);
    await changeSource(element, () => (element.image = '/pictures/grey.png'));
    expect((await takeScreenshot(element)).brightness()).to.equal(GREY);
  });

  it('is not started by another resolution of the same image', async () => {
    const image =
      '<img sizes="100px" srcset="/pictures/grey.png?small 100w, /pictures/grey.png?large 900w">';
    const element = await mountElement(createElementTag(`style="${box}"`, image));
    const ripples = recordEvents(element, 'ripple');
    await changeSource(element, () => (element.firstChild.sizes = '900px'));
    expect(element.firstChild.currentSrc).to.include('large');
    expect(ripples).to.be.empty;
  });

  for (const [name, prepare, test = it] of [
    ['while paused', (element) => (element.paused = true)],
    ['without the attribute', (element) => (element.transition = false)],
    ['under reduced motion', emulateReducedMotion, itInEngines('chromium')],
  ]) {
    test(`is a plain swap ${name}`, async () => {
      const element = await mountWithRenderer('canvas', 'black.png', 'transition');
      await prepare(element);
      await changeSource(element, async () => {
        const { url, release } = createDeferredImage('grey.png');
        element.image = url;
        await waitForRender();
        await release();
      });
      expect((await takeScreenshot(element)).brightness()).to.equal(GREY);
      expect(clock.pendingFrames).to.equal(0);
    });
  }

  it('ends at once on clear()', async () => {
    const element = await mountWithRenderer('canvas', 'black.png', 'transition');
    await changeSource(element, () => (element.image = '/pictures/grey.png'));
    await runFrames(0.3);
    element.clear();
    expect((await takeScreenshot(element)).brightness()).to.equal(GREY);
  });

  for (const [attributes, options] of [
    ['', {}],
    ['horizon="40" mirror', { horizon: 40, mirror: true }],
  ]) {
    it(`is the same on the CPU, in WebGL and in Pond ${attributes}`, async () => {
      const pond = new Pond(paint('quarters'), options);
      pond.transition(paint('smooth'), 100, 200);
      const expected = new Shot(pond.render(0.5));
      for (const renderer of ['canvas', 'webgl']) {
        const element = await mountWithRenderer(
          renderer,
          'quarters.png',
          `transition trigger="none" ${attributes}`,
        );
        dispatchPointerEvent(element, 'pointerdown', 100, 200);
        await changeSource(element, () => (element.image = '/pictures/smooth.png'));
        await runFrames(0.5);
        expect((await takeScreenshot(element)).count(expected, 4), renderer).to.be.below(80);
      }
    });
  }
});
