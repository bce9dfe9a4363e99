// The canvas must match the source that it covers, for any source, page and browser.
import { expect } from '@open-wc/testing';
import {
  addCleanup,
  advanceAnimation,
  clock,
  createFixture,
  dispatchPointerEvent,
  dropAndCapture,
  getCanvas,
  INVISIBLE_WAVE,
  mountElement,
  mountWithRenderer,
  otherOrigin,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  spyOnMethod,
  stubMethod,
  takeScreenshot,
  trackTimers,
  waitForRender,
  waitForRoundTrip,
  waitUntil,
} from '../support/page.js';
import { realNow } from '../support/clock.js';
import { isLake } from '../support/patterns.js';
import { seededRandom } from '../support/random.js';
import { rms } from '../support/shot.js';

const MASK = 'mask="/pictures/lakeMask.png"';
const { prototype: context } = CanvasRenderingContext2D;
const viewportRegion = { getBoundingClientRect: () => new DOMRect(0, 0, 320, 400) };

describe('an animated image', () => {
  /** Runs frames in step with the browser's own animation until every pixel of `box` is `level`. */
  async function expectUniformLevel(box, level) {
    let previousTime = realNow();
    await waitUntil(async () => {
      const elapsedMs = realNow() - previousTime;
      previousTime += elapsedMs;
      await runFrame(Math.min(elapsedMs / 1000, 0.2));
      await waitForRender();
      await runFrame(0);
      const { data } = await takeScreenshot(box);
      return data.every((value, index) => index % 4 === 3 || Math.abs(value - level) < 4);
    }, `every pixel at level ${level}`);
  }
  const startLongRipple = async (element) => {
    Object.assign(element, INVISIBLE_WAVE, { speed: 10, duration: 20 });
    element.drop();
    await runFrames(6, 1);
  };

  for (const [format, url] of Object.entries({
    gif: '/pictures/white.blinking.gif',
    webp: '/pictures/white.blinking.webp',
    png: '/pictures/white.blinking.png',
    avif: '/test/support/white-then-black.avif',
  })) {
    for (const renderer of ['canvas', 'webgl']) {
      it(`keeps animating as ${format}, and needs no timer afterwards [${renderer}] @firefox @webkit${format === 'gif' ? ' @webgl' : ''}`, async () => {
        const timers = trackTimers();
        const element = await mountElement(
          `<water-ripple image="${url}" renderer="${renderer}"></water-ripple>`,
        );
        await startLongRipple(element);
        for (const level of [0, 255, 0]) await expectUniformLevel(element, level);
        expect(element.matches(':state(rippling)')).to.be.true;
        element.clear();
        await timers.flush();
        expect(timers.pendingCount).to.equal(0);
      });
    }
  }

  it('keeps animating as a WebP from another origin, where a still one is not fetched @webkit', async () => {
    const requests = spyOnMethod(window, 'fetch');
    const mountRemote = (name) =>
      mountElement(
        `<water-ripple renderer="canvas"><img crossorigin src="${otherOrigin}/pictures/${name}&cors=always" style="display: block; width: 320px; height: 240px"></water-ripple>`,
      );
    await startLongRipple(await mountRemote('smooth.webp?width=320'));
    await waitForRender();
    expect(requests).to.be.empty;
    const element = await mountRemote('white.blinking.webp?width=8&height=6');
    await startLongRipple(element);
    for (const level of [0, 255, 0]) await expectUniformLevel(element, level);
  });

  it('keeps animating as a background @firefox @webkit', async () => {
    const element = await mountElement(
      '<p style="margin: 0; width: 320px; height: 240px; background: url(/pictures/white.blinking.gif?width=100)"></p><water-ripple target="p" renderer="canvas"></water-ripple>',
    );
    await startLongRipple(element);
    for (const level of [0, 255, 0]) await expectUniformLevel(element.previousSibling, level);
  });

  for (const [name, imageName, style] of [
    ['outside the viewport', 'white.blinking.gif', 'margin-top: 3000px'],
    ['that has only one frame', 'quarters.gif', ''],
  ]) {
    it(`runs no frames for a mirror of a GIF ${name}`, async () => {
      const timers = trackTimers();
      await mountWithRenderer('canvas', imageName, `horizon="50" mirror style="${style}"`);
      for (let i = 0; i < 4; i++) await waitForRoundTrip().then(() => runFrame(0.2));
      await timers.flush();
      expect(clock.pendingFrames).to.equal(0);
    });
  }

  it('stays on its last frame once it has ended @firefox @webkit', async () => {
    const element = await mountWithRenderer('canvas', 'white.once.webp');
    await expectUniformLevel(element, 0);
    clock.now = Math.max(clock.now, 1000 * 3600);
    await startLongRipple(element);
    await expectUniformLevel(element, 0);
  });

  it('is distinguished from a static one, which keeps a canvas no larger than its ripple', async () => {
    const element = await mountWithRenderer('canvas', 'quarters.gif');
    element.drop(10, 10);
    for (let i = 0; i < 4; i++) await waitForRoundTrip().then(() => runFrame(0.04));
    expect(getCanvas(element).width).to.be.within(1, 200);
  });
});

for (const renderer of ['canvas', 'webgl']) {
  it(`a video whose copy has other colors shows no edge [${renderer}] @webgl`, async () => {
    const element = await mountElement(
      `<water-ripple renderer="${renderer}"><video muted preload="auto" src="/test/support/red-then-blue.webm"></video></water-ripple>`,
    );
    const other = new OffscreenCanvas(320, 240);
    other.getContext('2d').fillRect(0, 0, 320, 240);
    const substituteSource = (original, ...args) =>
      original(...args.map((arg) => (arg === element.firstChild ? other : arg)));
    stubMethod(context, 'drawImage', substituteSource);
    stubMethod(WebGL2RenderingContext.prototype, 'texImage2D', substituteSource);
    const screenshot = await dropAndCapture(Object.assign(element, INVISIBLE_WAVE), 0.05);
    expect(screenshot.pixels.filter(({ color }) => color[0] > 4)).to.be.empty;
  });
}

describe('in a browser that perturbs canvas readback', () => {
  const corruptReadback = (change) =>
    stubMethod(context, 'getImageData', function (original, ...args) {
      const pixels = original(...args);
      // The tests' own screenshots are on an OffscreenCanvas, which is not stubbed.
      pixels.data.set(pixels.data.map(change));
      return pixels;
    });

  it('random noise selects the rings renderer @firefox', async () => {
    const dropWhenReady = async (element) => {
      const ripples = recordEvents(element, 'ripple');
      element.drop();
      // An unreadable mask is requested again with CORS before the ripple starts.
      await waitUntil(() => ripples.length);
      await runFrames(0.6);
      return takeScreenshot(element);
    };
    const expected = await dropWhenReady(
      await mountWithRenderer('rings', 'lake.png', `mask="${otherOrigin}/pictures/lakeMask.png"`),
    );
    const random = seededRandom(3);
    corruptReadback(() => 256 * random());
    const element = await mountWithRenderer('webgl', 'lake.png', MASK);
    expect((await dropWhenReady(element)).distance(expected)).to.be.at.most(2);
    expect(element.activeRenderer).to.equal('rings');
  });

  it('an error of one level keeps the canvas renderer, and masked pixels unchanged', async () => {
    const random = seededRandom(3);
    corruptReadback((level) => level ^ (random() < 0.3));
    const element = await mountWithRenderer('canvas', 'lake.png', MASK);
    const atRest = await takeScreenshot(element);
    const screenshot = await dropAndCapture(element, 0.6, 180, 120);
    expect(element.activeRenderer).to.equal('canvas');
    expect(screenshot.count(atRest, 8)).to.be.above(5000);
    expect(screenshot.distance(atRest, (x) => !isLake(x))).to.equal(0);
  });
});

for (const renderer of RENDERERS) {
  describe(`[${renderer}]`, () => {
    const origin = renderer === 'rings' ? otherOrigin : '';
    const preference = `renderer="${renderer === 'rings' ? 'auto' : renderer}"`;

    it('water 20,000 pixels tall is as sharp as its image, and holds only what is near the screen @webgl @rings', async () => {
      const element = await mountElement(
        `<p style="margin: 0; width: 320px; height: 20000px; background: url(${origin}/pictures/checks.png)"></p><water-ripple target="p" ${preference} refractive-index="1" light="0.3" duration="20"></water-ripple>`,
      );
      const contexts = spyOnMethod(HTMLCanvasElement.prototype, 'getContext');
      for (const y of [200, 9200, 19_000]) element.drop(160, y);
      await runFrames(0.6, 5);
      for (const top of [0, 9000, 9010, 18_800]) {
        scrollTo(0, top);
        await advanceAnimation(0);
        const { pixels } = await takeScreenshot(viewportRegion);
        expect(pixels.filter(({ color: [red] }) => red > 20 && red < 235).length).to.be.above(1000);
        expect(pixels.filter(({ color: [red] }) => red > 110 && red < 190)).to.be.empty;
      }
      expect(Math.max(...contexts.map(({ receiver }) => receiver.height))).to.be.within(
        1,
        1.6 * innerHeight,
      );
    });

    for (const density of [1, 2]) {
      it(`line art of density ${density}, half a pixel off the grid, is not blurred inside the ripple @firefox @webkit`, async () => {
        const measureError = async (place) => {
          const imageName = `lines.png?width=${321 * density}&height=${240 * density}`;
          const element = await mountWithRenderer(
            renderer,
            imageName,
            `style="position: absolute; width: 321px; ${place}"`,
          );
          const atRest = await takeScreenshot(element);
          const screenshot = await dropAndCapture(Object.assign(element, INVISIBLE_WAVE), 0.1);
          return screenshot.distance(atRest, (x, y) => x > 2 && x < 318 && y > 2 && y < 238);
        };
        // Firefox shrinks an image with a sharper filter than a canvas has, on the grid too.
        const onGrid = await measureError('left: 0');
        expect(await measureError('left: 50%; translate: -50%')).to.be.at.most(onGrid + 4);
      });
    }
  });
}

describe('waves that bounce on a very tall image', () => {
  it('do not reflect from the edge of the rendered window', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'grey.png',
      'speed="1000" style="width: 4000px; max-width: none; height: 9000px"',
    );
    scrollTo(2000, 4000);
    await waitForRender();
    element.bounce = true;
    const atRest = await takeScreenshot(viewportRegion);
    element.drop(2160, 4200);
    await runFrames(0.85);
    expect((await takeScreenshot(viewportRegion)).count(atRest)).to.equal(0);
  });
});

describe('at a lower resolution', () => {
  for (const [name, attributes, isDry] of [
    ['land', MASK, (x) => x > 232],
    ['the sky', 'horizon="40"', (_, y) => y < 94],
  ]) {
    it(`${name} stays sharp on an unreadable image`, async () => {
      const element = await mountWithRenderer(
        'rings',
        'checks.png',
        `${attributes} duration="20" speed="50"`,
      );
      const atRest = await takeScreenshot(element);
      stubMethod(context, 'putImageData', (original, ...args) => {
        clock.now += 30;
        original(...args);
      });
      element.drop(120, 180);
      await runFrames(0.8, 20);
      const screenshot = await takeScreenshot(element);
      expect(getCanvas(element).width).to.be.within(1, 224);
      expect(screenshot.count(atRest, 8)).to.be.above(1000);
      expect(screenshot.distance(atRest, isDry)).to.equal(0);
    });
  }
});

describe('at the maximum depth', () => {
  for (const renderer of ['canvas', 'webgl']) {
    it(`fine detail that the water shrinks is averaged [${renderer}] @webgl`, async () => {
      const element = await mountWithRenderer(renderer, 'checks.png', 'depth="500" light="0"');
      const { pixels } = await dropAndCapture(element, 0.6, 160, 120);
      const inRings = pixels.filter(({ x, y }) => Math.abs(Math.hypot(x - 160, y - 120) - 60) < 15);
      // One sample of each pixel gives 43.
      expect(rms(inRings.map(({ color }) => color[0] - 127.5))).to.be.below(24);
    });
  }
});

describe('in a browser from before :state()', () => {
  it('the image and its content show, and a press throws nothing @webkit', async () => {
    for (const [owner, name] of [
      [ElementInternals.prototype, 'states'],
      [Element.prototype, 'checkVisibility'],
    ]) {
      const descriptor = Object.getOwnPropertyDescriptor(owner, name);
      delete owner[name];
      addCleanup(() => Object.defineProperty(owner, name, descriptor));
    }
    const element = createFixture(
      '<water-ripple image="/pictures/grey.png" wind><button>Go</button></water-ripple>',
    ).firstChild;
    const loads = recordEvents(element, 'load');
    await waitUntil(() => loads.length);
    dispatchPointerEvent(element, 'pointerover', 100, 100);
    dispatchPointerEvent(element, 'pointerdown', 100, 100);
    await advanceAnimation(0.5);
    expect((await takeScreenshot(element)).at(200, 200)).to.eql([128, 128, 128]);
    expect(document.elementFromPoint(8, 10).localName).to.equal('button');
    expect(clock.pendingFrames).to.equal(0);
  });
});
