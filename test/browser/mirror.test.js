import { expect } from '@open-wc/testing';
import { Pond } from '../../dist/kernel/index.js';
import {
  advanceAnimation,
  clock,
  dropAndCapture,
  emulateReducedMotion,
  getCanvas,
  itInEngines,
  mountElement,
  mountWithRenderer,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  runFramesUntil,
  spyOnMethod,
  takeScreenshot,
  waitUntil,
} from '../support/page.js';
import { isLake, paint } from '../support/patterns.js';
import { Shot } from '../support/shot.js';

const MASK = 'mask="/pictures/lakeMask.png"';

async function captureAtRest(element) {
  await advanceAnimation(0.3);
  expect(clock.pendingFrames, 'frames at rest').to.equal(0);
  return takeScreenshot(element);
}

/** The `quarters` image has more green in its top half. */
const showsReflection = (screenshot, x, y) => screenshot.at(x, y)[1] > 85;

for (const renderer of RENDERERS) {
  describe(`a mirror [${renderer}]`, () => {
    it('shows at rest, fading with distance from the horizon, and leaves exactly the image when it is removed @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'smooth.png', 'horizon="60"');
      const plain = await takeScreenshot(element);
      element.mirror = true;
      const screenshot = await captureAtRest(element);
      expect(screenshot.distance(plain, (x, y) => y < 144)).to.equal(0);
      const contrastRatios = [2, 45, 92].map((below) => {
        const [reflectedRow, above] = [
          [screenshot, 144 + below],
          [plain, 143 - below],
        ].map(([from, y]) => Array.from({ length: 320 }, (_, x) => from.at(x, y)[2]));
        const fraction =
          (Math.max(...reflectedRow) - Math.min(...reflectedRow)) /
          (Math.max(...above) - Math.min(...above));
        // Blue changes down the image as well as across, so only the right row matches.
        reflectedRow.forEach((value, x) =>
          expect(value - reflectedRow[0]).to.be.closeTo(fraction * (above[x] - above[0]), 3),
        );
        return fraction;
      });
      expect(contrastRatios[0]).to.be.within(0.75, 0.9);
      expect(contrastRatios[1]).to.be.within(contrastRatios[2] + 0.1, contrastRatios[0] - 0.1);
      element.mirror = false;
      expect((await captureAtRest(element)).count(plain)).to.equal(0);
    });

    it('ripples, and returns to exactly its reflection', async () => {
      const element = await mountWithRenderer(renderer, 'smooth.png', 'horizon="40" mirror');
      const atRest = await captureAtRest(element);
      expect((await dropAndCapture(element, 0.5, 160, 200)).count(atRest, 8)).to.be.above(1000);
      await runFrames(2.1);
      expect((await captureAtRest(element)).count(atRest)).to.equal(0);
      await dropAndCapture(element, 0.5, 160, 200);
      element.clear();
      expect((await captureAtRest(element)).count(atRest)).to.equal(0);
    });

    it('changes no masked pixel @rings', async () => {
      const element = await mountWithRenderer(renderer, 'quarters.png', `horizon="50" ${MASK}`);
      const plain = await takeScreenshot(element);
      element.mirror = true;
      const screenshot = await captureAtRest(element);
      expect(screenshot.distance(plain, (x) => !isLake(x))).to.equal(0);
      expect(showsReflection(screenshot, 100, 150)).to.be.true;
    });

    it('retains only its visible canvas at rest @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'smooth.png', 'horizon="50"');
      const contexts = spyOnMethod(HTMLCanvasElement.prototype, 'getContext');
      element.mirror = true;
      await captureAtRest(element);
      const retainedCanvases = contexts
        .map(({ receiver }) => receiver)
        .filter(({ width, height }) => width * height > 1);
      expect([...new Set(retainedCanvases)]).to.eql([getCanvas(element)]);
    });
  });
}

describe('a mirror', () => {
  for (const [pattern, horizon, masked] of [
    ['smooth', 60],
    ['smooth', 25],
    ['glass', 50],
    ['smooth', 50, true],
  ]) {
    it(`is the same in Pond, on ${pattern} at ${horizon}${masked ? ' with a mask' : ''}`, async () => {
      const attributes = `horizon="${horizon}" mirror ${masked ? MASK : ''} style="background: black"`;
      const screenshot = await captureAtRest(
        await mountWithRenderer('canvas', `${pattern}.png`, attributes),
      );
      const mask = masked && paint('lakeMask');
      const frame = new Pond(paint(pattern), { horizon, mirror: true, mask }).render(0);
      const data = frame.data.map((value, i) => (value * frame.data[i | 3]) / 255);
      expect(screenshot.count(new Shot({ ...frame, data }), 3)).to.equal(0);
    });
  }

  it('reflects what a crop has cut off', async () => {
    const style = 'width: 320px; height: 100px; object-position: bottom';
    const screenshot = await captureAtRest(
      await mountWithRenderer('canvas', 'quarters.png', `horizon="50" mirror style="${style}"`),
    );
    expect(showsReflection(screenshot, 100, 10)).to.be.true;
  });

  for (const attributes of ['mirror', 'mirror horizon="-20"']) {
    it(`creates no canvas with ${attributes}`, async () => {
      const element = await mountWithRenderer('canvas', 'quarters.png', attributes);
      await captureAtRest(element);
      expect(getCanvas(element)).to.be.null;
    });
  }

  itInEngines('chromium')('shows under reduced motion', async () => {
    await emulateReducedMotion();
    const element = await mountWithRenderer('canvas', 'quarters.png', 'horizon="50" mirror wind');
    expect(showsReflection(await captureAtRest(element), 100, 150)).to.be.true;
  });

  it('is drawn before it scrolls into view, and its ripples settle outside the viewport', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'quarters.png',
      'horizon="50" mirror duration="0.1" style="margin-top: 3000px"',
    );
    const settles = recordEvents(element, 'settle');
    element.drop();
    await advanceAnimation(0.05, 20);
    await runFrame(1);
    await waitUntil(() => settles.length);
    await advanceAnimation(0.1);
    element.scrollIntoView();
    expect(showsReflection(await takeScreenshot(element), 100, 150)).to.be.true;
  });

  it('is drawn wherever a very tall image is scrolled to, inside a shadow tree too', async () => {
    const element = await mountElement(
      '<div><water-ripple image="/pictures/quarters.png" renderer="canvas" horizon="50" mirror style="width: 320px; height: 9000px"></water-ripple></div>',
    );
    const root = element.parentNode.attachShadow({ mode: 'open' });
    root.innerHTML = '<div style="width: 400px; height: 400px; overflow: auto"><slot></slot></div>';
    const scroller = root.firstChild;
    for (const top of [4600, 7000]) {
      await advanceAnimation(0.1);
      scroller.scrollTop = top;
      await advanceAnimation(0.1);
      expect(showsReflection(await takeScreenshot(scroller), 100, 200), `at ${top}`).to.be.true;
    }
  });

  it('follows a new size, horizon and image', async () => {
    const element = await mountWithRenderer('canvas', 'black.png', 'horizon="80" mirror');
    await captureAtRest(element);
    const loads = recordEvents(element, 'load');
    Object.assign(element, { image: '/pictures/quarters.png', horizon: 50 });
    await waitUntil(() => loads.length);
    await captureAtRest(element);
    element.style.width = '480px';
    const screenshot = await captureAtRest(element);
    const expected = await mountWithRenderer(
      'canvas',
      'quarters.png',
      'horizon="50" mirror style="width: 480px"',
    );
    expect(screenshot.count(await captureAtRest(expected))).to.equal(0);
  });

  for (const [name, markup] of Object.entries({
    image: '<img id="lake" src="/pictures/quarters.png">',
    background:
      '<div id="lake" style="width: 320px; height: 240px; background: linear-gradient(#0000, #0002), url(/pictures/quarters.png)"></div>',
  })) {
    it(`stays on a target ${name} that the page moves`, async () => {
      const element = await mountElement(
        `<p style="margin: 0"></p>${markup}<water-ripple target="#lake" horizon="50" mirror></water-ripple>`,
      );
      const lake = document.querySelector('#lake');
      const before = await captureAtRest(lake);
      expect(showsReflection(before, 100, 150)).to.be.true;
      element.parentNode.firstChild.style.height = '77px';
      expect((await captureAtRest(lake)).count(before, 1)).to.equal(0);
    });
  }

  it('runs no frames after an animation that fills has ended', async () => {
    const element = await mountElement(
      '<water-ripple horizon="50" mirror><img src="/pictures/quarters.png"></water-ripple>',
    );
    await element.firstChild.animate({ opacity: [0, 1] }, { duration: 10, fill: 'both' }).finished;
    expect(showsReflection(await captureAtRest(element), 100, 150)).to.be.true;
  });

  for (const [name, change] of Object.entries({
    'a longer text above it': (text) => (text.data += '\n\n\nlonger'),
    'a script animation': (_, lake) =>
      lake.animate({ translate: '40px 50px' }, { duration: 1, fill: 'forwards' }).finished,
  })) {
    it(`stays on a target that is moved by ${name}`, async () => {
      const element = await mountElement(
        `<div style="position: relative; height: 500px"><pre style="margin: 0; line-height: 20px">Text</pre><img id="lake" src="/pictures/quarters.png"></div>
        <water-ripple target="#lake" horizon="50" mirror></water-ripple>`,
      );
      const lake = document.querySelector('#lake');
      const before = await captureAtRest(lake);
      await change(element.parentNode.querySelector('pre').firstChild, lake);
      await waitUntil(() => clock.pendingFrames);
      expect((await captureAtRest(lake)).count(before, 1)).to.equal(0);
    });
  }

  it('runs frames for a video only while it plays @webkit', async () => {
    const element = await mountElement(
      '<water-ripple horizon="50" mirror><video muted loop preload="auto" src="/test/support/red-then-blue.webm"></video></water-ripple>',
    );
    const video = element.firstChild;
    await captureAtRest(element);
    await video.play();
    await advanceAnimation(0.3);
    expect(clock.pendingFrames).to.equal(1);
    await runFramesUntil(() => video.currentTime > 1.3);
    video.pause();
    const [red, , blue] = (await captureAtRest(element)).at(110, 150);
    expect(blue).to.be.above(red + 60);
  });
});
