import { expect } from '@open-wc/testing';
import {
  clock,
  dispatchPointerEvent,
  dropAndCapture,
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
  waitForRender,
  waitUntil,
  warnings,
} from '../support/page.js';
import { isLake } from '../support/patterns.js';
import { seededRandom } from '../support/random.js';

const MASK = 'mask="/pictures/lakeMask.png"';

beforeEach(() => stubMethod(Math, 'random', seededRandom(5)));

describe('rain', () => {
  for (const renderer of RENDERERS) {
    it(`shows, and ends when it is turned off [${renderer}]`, async () => {
      const element = await mountWithRenderer(renderer, 'glass.png');
      const atRest = await takeScreenshot(element);
      element.rain = 8;
      await waitForRender();
      await runFrames(1.5, 10);
      expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(3000);
      element.rain = 0;
      await runFrames(2.5, 10);
      expect(clock.pendingFrames).to.equal(0);
      expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
    });
  }

  it('shows the plain image between drops', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png');
    const atRest = await takeScreenshot(element);
    const settles = recordEvents(element, 'settle');
    Object.assign(element, { rain: 0.5, duration: 0.3 });
    await waitForRender();
    for (let i = 0; i < 2000 && !settles.length; i++) await runFrame(0.1);
    expect(settles).to.have.length(1);
    expect((await takeScreenshot(element)).distance(atRest)).to.be.at.most(2);
  });

  it('falls only on water, at the full rate', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'lake.png',
      `rain="20" duration="0.1" ${MASK}`,
    );
    await waitUntil(() => clock.pendingFrames);
    const drops = recordEvents(element, 'ripple');
    await runFrames(30);
    expect(drops.length).to.be.closeTo(600, 70);
    expect(drops.filter(({ x }) => !isLake(Math.floor(x)))).to.be.empty;
  });

  it('does not catch up on drops after the tab was hidden', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png', 'rain="20"');
    const setHidden = (value) => {
      Object.defineProperty(document, 'hidden', { value, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
      return element.updateComplete;
    };
    await runFrames(0.5);
    const drops = recordEvents(element, 'ripple');
    await setHidden(true);
    const pending = clock.pendingFrames;
    await runFrame(60);
    await setHidden(false);
    await runFrames(2 / 60, 60);
    expect(pending).to.equal(0);
    expect(drops.length).to.be.below(3);
    await runFrames(1);
    expect(drops.length).to.be.above(8);
  });
});

describe('autoplay', () => {
  it('drops on an unmasked point when the center is masked', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'lake.png',
      `${MASK} style="width: 120px; height: 240px; object-position: right"`,
    );
    const ripples = recordEvents(element, 'ripple');
    element.autoplay = true;
    await waitUntil(() => ripples.length);
    expect(ripples[0].x).to.be.below(30);
  });

  it('ripples once, when the image first comes into view', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'grey.png',
      'autoplay style="margin-top: 2000px"',
    );
    const ripples = recordEvents(element, 'ripple');
    expect(element.activeRenderer).to.be.null;
    for (const top of [2000, 0, 2000]) {
      scrollTo(0, top);
      await waitForRender();
    }
    await runFrames(0.5);
    expect(ripples).to.have.length(1);
    expect((await takeScreenshot(element)).pixels.filter(({ color }) => color[0] > 160)).not.to.be
      .empty;
  });
});

describe('paused', () => {
  it('freezes the water without frames, redraws on a setting change, and resumes from the same time', async () => {
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', 'depth="90"'),
      0.8,
    );
    const element = await mountWithRenderer('canvas', 'smooth.png');
    const before = await dropAndCapture(element, 0.5);
    element.paused = true;
    await waitForRender();
    dispatchPointerEvent(element, 'pointerdown', 50, 50);
    await runFrames(5);
    expect(clock.pendingFrames).to.equal(0);
    expect((await takeScreenshot(element)).count(before)).to.equal(0);
    element.depth = 90;
    await waitForRender();
    await runFrame();
    expect((await takeScreenshot(element)).count(before, 4)).to.be.above(1000);
    element.paused = false;
    await waitForRender();
    await runFrames(0.3);
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
  });
});

for (const renderer of RENDERERS) {
  describe(`[${renderer}]`, () => {
    it('masked pixels are neither changed nor sampled @webgl @rings', async () => {
      const element = await mountWithRenderer(
        renderer,
        'lake.png',
        `${MASK} depth="300" strength="2"`,
      );
      const atRest = await takeScreenshot(element);
      const ripples = recordEvents(element, 'ripple');
      element.drop(150, 120);
      await waitUntil(() => ripples.length);
      dispatchPointerEvent(element, 'pointerdown', 280, 120);
      expect(ripples).to.have.length(1);
      await runFrames(0.8);
      const lit = await takeScreenshot(element);
      expect(lit.count(atRest, 8)).to.be.above(10_000);
      expect(lit.distance(atRest, (x) => !isLake(x))).to.equal(0);
      element.light = 0;
      await runFrame(0);
      expect(
        (await takeScreenshot(element)).pixels.filter(({ x, color }) => isLake(x) && color[0] > 1),
      ).to.be.empty;
    });

    it('waves reflect from an edge and a corner only with bounce @rings', async () => {
      const element = await mountWithRenderer(renderer, 'grey.png', 'wavelength="16"');
      const atRest = await takeScreenshot(element);
      const leaving = await dropAndCapture(element, 1, 40, 40);
      element.bounce = true;
      await runFrame(0);
      const returning = await takeScreenshot(element);
      // The first wave has left this corner, so what is in it has been reflected.
      for (const [x, y] of [
        [95, 40],
        [40, 95],
        [60, 60],
      ]) {
        const isNear = (column, row) => Math.hypot(column - x, row - y) < 10;
        expect(leaving.distance(atRest, isNear)).to.equal(0);
        expect(returning.distance(atRest, isNear)).to.be.above(10);
      }
    });

    it('edges show no gaps or streaks @rings @firefox', async () => {
      const element = await mountWithRenderer(
        renderer,
        'ruler.png',
        'light="0" depth="60" style="background: #00f"',
      );
      for (const seconds of [0.35, 0.05, 0.05, 0.05]) {
        if (seconds > 0.1) element.drop(40, 120);
        await runFrames(seconds);
        const screenshot = await takeScreenshot(element);
        expect(screenshot.pixels.filter(({ color }) => Math.abs(color[2] - 128) > 2)).to.be.empty;
        const reds = Array.from({ length: 4 }, (_, x) => screenshot.at(x, 120)[0]);
        expect(new Set(reds).size, `${reds}`).to.be.above(2);
      }
    });
  });
}

describe('a mask', () => {
  it('is fitted like the image, whatever its resolution', async () => {
    const style = 'width: 200px; height: 240px; object-position: right';
    const svg =
      '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 24"><rect width="23" height="24"/></svg>';
    const element = await mountWithRenderer(
      'canvas',
      'grey.png',
      `mask="data:image/svg+xml,${encodeURIComponent(svg)}" style="${style}"`,
    );
    const atRest = await takeScreenshot(element);
    const columns = (await dropAndCapture(element, 0.5, 70, 120)).changes(atRest).map(({ x }) => x);
    expect(Math.max(...columns)).to.be.within(100, 109);
  });

  it('is read at no more than its own resolution, and masked pixels stay unchanged', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png?width=760&height=570', MASK);
    const atRest = await takeScreenshot(element);
    const reads = spyOnMethod(CanvasRenderingContext2D.prototype, 'getImageData');
    element.drop(510, 250);
    expect(Math.max(...reads.map(({ args }) => args[2]))).to.equal(380);
    await runFrames(0.7);
    const screenshot = await takeScreenshot(element);
    expect(screenshot.count(atRest, 8)).to.be.above(3000);
    expect(screenshot.distance(atRest, (x) => x > 230.5 * 2.375)).to.equal(0);
  });

  it('keeps masked pixels unchanged when it is unreadable', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'lake.png',
      `mask="${otherOrigin}/pictures/lakeMask.png"`,
    );
    const atRest = await takeScreenshot(element);
    element.drop(180, 120);
    await waitUntil(() => element.activeRenderer);
    await runFrames(0.7);
    const screenshot = await takeScreenshot(element);
    expect(screenshot.count(atRest, 8)).to.be.above(5000);
    expect(screenshot.distance(atRest, (x) => !isLake(x))).to.equal(0);
  });

  it('that fails to load is reported, and leaves the image still until it is removed', async () => {
    const element = await mountWithRenderer('canvas', 'lake.png', 'mask="/missing.png"');
    await waitUntil(() => warnings.length);
    expect(warnings.pop()).to.include('/missing.png');
    dispatchPointerEvent(element, 'pointerdown', 100, 100);
    expect(clock.pendingFrames).to.equal(0);
    element.removeAttribute('mask');
    await element.updateComplete;
    dispatchPointerEvent(element, 'pointerdown', 280, 100);
    expect(clock.pendingFrames).to.equal(1);
  });
});

describe('each drop of rain', () => {
  it('has a random lifetime', async () => {
    const element = await mountElement(
      '<water-ripple image="/pictures/grey.png" rain="0.2"></water-ripple>',
    );
    const settles = recordEvents(element, 'settle');
    let startTime;
    const lifetimes = new Set();
    element.addEventListener('ripple', () => (startTime = clock.now));
    element.addEventListener('settle', () =>
      lifetimes.add(Math.round((clock.now - startTime) / 200)),
    );
    while (settles.length < 12) await runFrame(0.2);
    expect(lifetimes.size).to.be.above(3);
  });
});
