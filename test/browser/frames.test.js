// A frame is shown whole or not at all, however long it or its preparation takes.
import { expect } from '@open-wc/testing';
import { glContexts } from '../support/gl-contexts.js';
import {
  advanceAnimation,
  clock,
  dropAndCapture,
  getCanvas,
  INVISIBLE_WAVE,
  itInEngines,
  mountElement,
  mountWithRenderer,
  otherOrigin,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  setViewportSize,
  spyOnMethod,
  stubMethod,
  takeScreenshot,
  waitUntil,
} from '../support/page.js';

const { prototype: context2d } = CanvasRenderingContext2D;
const { prototype: gl } = WebGL2RenderingContext;
const STORM = 'wave="classic" bounce duration="20" speed="2000"';
const LARGE = 'style="width: 960px; height: 540px"';

/** Makes each call of a method take `durationMs` on the fake clock. */
const slowDown = (prototype, name, durationMs) =>
  stubMethod(prototype, name, (original, ...args) => {
    clock.now += durationMs;
    return original(...args);
  });

function getResolution(element) {
  const { width, style } = getCanvas(element);
  return Number((width / parseFloat(style.width)).toFixed(2));
}

/** Discards all compiled shaders, and keeps new ones compiling until the returned function is called. */
function deferCompilation() {
  for (const context of glContexts) context.getExtension('WEBGL_lose_context')?.loseContext();
  let isCompiled = false;
  const COMPLETION_STATUS_KHR = 0x91b1;
  stubMethod(gl, 'getExtension', (original, name) =>
    name === 'KHR_parallel_shader_compile' ? { COMPLETION_STATUS_KHR } : original(name),
  );
  stubMethod(gl, 'getProgramParameter', (original, program, name) =>
    name === COMPLETION_STATUS_KHR ? isCompiled : original(program, name),
  );
  return () => (isCompiled = true);
}

for (const renderer of RENDERERS) {
  describe(`a frame [${renderer}] @${renderer}`, () => {
    const getUrl = (name) => `${renderer === 'rings' ? otherOrigin : ''}/pictures/${name}`;

    it('is whole when its callback returns, even on a busy CPU', async () => {
      const expected = await dropAndCapture(await mountWithRenderer(renderer, 'glass.png'), 0.7);
      const element = await mountWithRenderer(renderer, 'glass.png');
      await dropAndCapture(element, 0.4);
      for (const name of ['putImageData', 'drawImage']) slowDown(context2d, name, 60);
      await runFrame(0.3);
      expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
    });

    it('shows the old image of a transition before the next paint, even after a slow set-up', async () => {
      const element = await mountWithRenderer(renderer, 'black.png', 'transition');
      slowDown(context2d, 'drawImage', 60);
      const canvasInNextTask = new Promise((resolve) =>
        setTimeout(() => resolve(getCanvas(element))),
      );
      element.image = getUrl('white.png?delay=50');
      expect(await canvasInNextTask).to.include({ width: 320, height: 240 });
      expect((await takeScreenshot(element)).at(4, 4)).to.eql([0, 0, 0]);
    });

    it('follows a resize before the next paint, even after a slow set-up', async () => {
      const element = await mountWithRenderer(renderer, 'glass.png');
      await dropAndCapture(element, 0.3);
      slowDown(context2d, 'drawImage', 60);
      const widthInNextTask = new Promise((resolve) =>
        setTimeout(() => resolve(getCanvas(element)?.width)),
      );
      element.style.width = '400px';
      clock.frame(0);
      expect(await widthInNextTask).to.equal(400);
    });

    // WebKit hides the name of its GL, which then counts as hardware and has no sample limit.
    const itWithSampleLimit = renderer === 'webgl' ? itInEngines('chromium', 'firefox') : it;
    itWithSampleLimit(
      'at extreme settings starts at a lower resolution, which returns with lighter settings',
      async () => {
        const element = await mountWithRenderer(
          renderer,
          'smooth.png',
          `${STORM} strength="3" depth="500" ${LARGE}`,
        );
        const atRest = await takeScreenshot(element);
        for (let index = 0; index < 300; index++) element.drop(3 * index, (97 * index) % 540);
        await runFrame(2);
        expect(getResolution(element)).to.be.below(1);
        expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(10_000);
        Object.assign(element, {
          wind: 0.1,
          wave: 'natural',
          bounce: false,
          duration: 1,
          depth: 40,
        });
        await advanceAnimation(0.2, 50);
        expect(getResolution(element)).to.equal(1);
      },
    );

    it('of a large image matches the page @slow', async () => {
      await setViewportSize(1000, 750);
      const element = await mountWithRenderer(
        renderer,
        'glass.png?width=1900&height=1300',
        'duration="20" style="width: 1900px; max-width: none"',
      );
      scrollTo(0, 550);
      const region = { getBoundingClientRect: () => new DOMRect(0, 0, 900, 200) };
      // WebKit paints nothing while it decodes a large image.
      await element.shadowRoot.querySelector('img').decode();
      const atRest = await takeScreenshot(region);
      Object.assign(element, INVISIBLE_WAVE, { speed: 100, wavelength: 24 }).drop(400, 650);
      await runFrames(0.5);
      expect(getCanvas(element)).to.include({ width: 1900, height: 1300 });
      expect((await takeScreenshot(region)).distance(atRest)).to.be.at.most(4);
    });

    it('keeps a masked mirror in place through a transition', async () => {
      const element = await mountWithRenderer(
        renderer,
        'smooth.png',
        'transition depth="0" light="0" horizon="20" mirror mask="/pictures/lakeMask.png"',
      );
      await advanceAnimation(0.2);
      const atRest = await takeScreenshot(element);
      const loads = recordEvents(element, 'load');
      element.image = getUrl('smooth.png?copy');
      await waitUntil(() => loads.length);
      for (const seconds of [0, 0.5]) {
        await runFrame(seconds);
        expect((await takeScreenshot(element)).distance(atRest)).to.be.at.most(8);
      }
    });
  });
}

describe('preparing a renderer', () => {
  it('takes a task for each of several slow elements, and does not lower their resolution', async () => {
    const markup = '<water-ripple image="/pictures/glass.png" renderer="canvas"></water-ripple>';
    const elements = [...(await mountElement(markup.repeat(3))).parentNode.children];
    for (const element of elements) element.drop();
    let taskIndex = 0;
    const taskIndexes = new Set();
    stubMethod(window, 'setTimeout', (original, callback, delayMs) =>
      original(() => callback(taskIndex++), delayMs),
    );
    stubMethod(context2d, 'drawImage', (original, source, ...args) => {
      if (source instanceof HTMLImageElement) {
        taskIndexes.add(taskIndex);
        clock.now += 80;
      }
      original(source, ...args);
    });
    await runFrame(0);
    expect(taskIndexes.size).to.equal(3);
    await runFrames(0.3, 60);
    expect(elements.map(getResolution)).to.eql([1, 1, 1]);
  });

  it('decodes the image of a windy element outside the frame', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    element.wind = 1;
    await waitUntil(() => clock.pendingFrames);
    const draws = spyOnMethod(context2d, 'drawImage');
    clock.frame();
    expect(draws).to.be.empty;
    await advanceAnimation(0.4);
    expect(getCanvas(element)).to.exist;
  });

  it('keeps the last frame on screen while the shaders of the next renderer compile', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'horizon="10"');
    const expected = await dropAndCapture(element, 0.5);
    const canvas = getCanvas(element);
    const finishCompilation = deferCompilation();
    const queries = spyOnMethod(gl, 'getProgramParameter');
    element.renderer = 'webgl';
    await waitUntil(() => (clock.frame(0), queries.length > 5));
    expect(getCanvas(element)).to.equal(canvas).and.include({ isConnected: true });
    finishCompilation();
    await runFrame(0);
    expect(getCanvas(element)).not.to.equal(canvas);
    expect((await takeScreenshot(element)).count(expected, 2)).to.be.below(80);
  });

  it('is aborted by clear(), and then reads and shows nothing', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png');
    element.drop();
    clock.frame(0.3);
    const reads = spyOnMethod(context2d, 'getImageData');
    element.clear();
    await element.updateComplete;
    expect([reads.length, getCanvas(element), clock.pendingFrames]).to.eql([0, null, 0]);
  });
});

describe('the resolution', () => {
  it('drops only on the slow one of two elements, and is full again while paused', async () => {
    const slow = await mountElement(
      [320, 300]
        .map(
          (width) =>
            `<water-ripple image="/pictures/grey.png?width=${width}" renderer="canvas" wind></water-ripple>`,
        )
        .join(''),
    );
    stubMethod(context2d, 'putImageData', function (original, ...args) {
      const [width, height] = args.slice(-2);
      if (this.canvas === getCanvas(slow)) clock.now += (60 * width * height) / (320 * 240);
      original(...args);
    });
    await advanceAnimation(0.5, 60);
    expect([slow, slow.nextSibling].map(getResolution)).to.eql([0.5, 1]);
    slow.nextSibling.remove();
    slow.paused = true;
    await advanceAnimation(0.2);
    expect([getResolution(slow), clock.pendingFrames]).to.eql([1, 0]);
  });

  it('stays lower for a paused frame that would stall the page, and no more frames run', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'smooth.png',
      `${STORM} strength="3" depth="500" ${LARGE}`,
    );
    element.drop();
    clock.now += 2000;
    element.paused = true;
    await advanceAnimation(0.3);
    expect(getResolution(element)).to.be.below(1);
    expect(clock.pendingFrames).to.equal(0);
  });
});

describe('a canvas whose context is restored', () => {
  it('shows its mirror again', async () => {
    const element = await mountWithRenderer('canvas', 'quarters.png', 'horizon="50" mirror');
    await advanceAnimation(0.2);
    const expected = await takeScreenshot(element);
    getCanvas(element).getContext('2d').reset();
    getCanvas(element).dispatchEvent(new Event('contextrestored'));
    expect((await takeScreenshot(element)).count(expected)).to.equal(0);
  });
});
