import { expect } from '@open-wc/testing';
import {
  advanceAnimation,
  clock,
  dropAndCapture,
  emulateReducedMotion,
  getCanvas,
  itInEngines,
  mountWithRenderer,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  spyOnMethod,
  takeScreenshot,
  waitForRender,
} from '../support/page.js';
import { isLake } from '../support/patterns.js';
import { rms } from '../support/shot.js';

const measureShifts = async (element) => {
  const screenshot = await takeScreenshot(element);
  const rows = Array.from({ length: screenshot.height / 20 - 2 }, (_, i) => 30 + 20 * i);
  return rows.flatMap((y) => screenshot.shifts(y).slice(20, -20));
};
const getRmsDifference = (first, second) => rms(first.map((shift, i) => shift - second[i]));

for (const renderer of RENDERERS) {
  describe(`wind [${renderer}]`, () => {
    it('eases in and out, and leaves exactly the image and no frames @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'ruler.png', 'light="0"');
      const atRest = await takeScreenshot(element);
      const sizes = [];
      for (const [wind, seconds] of [
        [1, 0.2],
        [1, 1.5],
        [0, 0.6],
      ]) {
        element.wind = wind;
        await advanceAnimation(seconds);
        sizes.push(rms(await measureShifts(element)));
      }
      const [rising, full, falling] = sizes;
      expect(element.activeRenderer).to.equal(renderer);
      expect(full).to.be.within(0.8, 2.5);
      expect(rising / full).to.be.within(0.05, 0.35);
      expect(falling / full).to.be.within(0.3, 0.75);
      await runFrames(0.7);
      expect(clock.pendingFrames).to.equal(0);
      expect(getCanvas(element)).to.be.null;
      expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
    });

    it('bends more with depth and index, and not at all at index 1', async () => {
      const element = await mountWithRenderer(renderer, 'ruler.png', 'wind light="0"');
      await advanceAnimation(2);
      const measureSizeWith = async (settings) => {
        Object.assign(element, { depth: 40, refractiveIndex: 1.3333 }, settings);
        await advanceAnimation(0);
        return rms(await measureShifts(element));
      };
      const baseline = await measureSizeWith({});
      expect((await measureSizeWith({ depth: 80 })) / baseline).to.be.closeTo(2, 0.2);
      expect((await measureSizeWith({ refractiveIndex: 2 })) / baseline).to.be.closeTo(2, 0.2);
      expect(await measureSizeWith({ refractiveIndex: 1 })).to.equal(0);
    });

    it('casts caustics that keep the mean brightness, and none at light="0" @rings', async () => {
      const element = await mountWithRenderer(renderer, 'grey.png?width=640&height=400', 'wind');
      await advanceAnimation(2, 2);
      const lit = await takeScreenshot(element);
      expect(lit.pixels.filter(({ color }) => color[0] > 160).length).to.be.above(5000);
      expect(lit.brightness() / 128).to.be.closeTo(1, 0.03);
      element.light = 0;
      await advanceAnimation(0);
      expect(
        (await takeScreenshot(element)).pixels.filter(({ color }) => Math.abs(color[0] - 128) > 1),
      ).to.be.empty;
    });

    it('adds its shifts to those of a ripple', async () => {
      const element = await mountWithRenderer(renderer, 'ruler.png', 'light="0" depth="30"');
      await dropAndCapture(element, 0.8);
      const ring = await measureShifts(element);
      element.wind = 1;
      await advanceAnimation(2.6);
      await dropAndCapture(element, 0.8);
      const both = await measureShifts(element);
      element.strength = 0;
      await advanceAnimation(0);
      const wind = await measureShifts(element);
      const sum = ring.map((shift, i) => shift + wind[i]);
      expect(getRmsDifference(both, sum)).to.be.below(
        0.4 * Math.min(getRmsDifference(both, ring), getRmsDifference(both, wind)),
      );
    });

    it('changes no masked pixel', async () => {
      const element = await mountWithRenderer(
        renderer,
        'lake.png',
        'mask="/pictures/lakeMask.png" depth="200"',
      );
      const atRest = await takeScreenshot(element);
      element.wind = 3;
      await advanceAnimation(4, 2);
      const screenshot = await takeScreenshot(element);
      expect(screenshot.count(atRest, 8)).to.be.above(20_000);
      expect(screenshot.distance(atRest, (x) => !isLake(x))).to.equal(0);
    });

    it('is as smooth after a day as at first @slow @webgl', async () => {
      const element = await mountWithRenderer(
        renderer,
        'ruler.png?width=780&height=580',
        'wind light="0" depth="80"',
      );
      const measure = async () => {
        const frames = [];
        for (let i = 0; i < 3; i++) {
          await runFrame();
          frames.push(await measureShifts(element));
        }
        const [first, second, third] = frames;
        const midway = first.map((shift, i) => (shift + third[i]) / 2);
        return {
          step: getRmsDifference(first, second) / rms(first),
          jerk: getRmsDifference(second, midway),
        };
      };
      await advanceAnimation(2, 2);
      const early = await measure();
      await runFrames(86_400, 1 / 3600);
      const late = await measure();
      expect(early.step).to.be.within(0.02, 0.1);
      expect(late.step / early.step).to.be.closeTo(1, 0.35);
      expect(late.jerk).to.be.below(0.1);
    });
  });
}

describe('wind', () => {
  it('fires no ripple, and does not delay settle', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png', 'wind duration="0.5"');
    const [ripples, settles] = [recordEvents(element, 'ripple'), recordEvents(element, 'settle')];
    await advanceAnimation(2);
    expect(element.matches(':state(rippling)')).to.be.false;
    element.drop();
    await runFrames(0.6);
    expect([ripples.length, settles.length, clock.pendingFrames]).to.eql([1, 1, 1]);
  });

  it('eases in again after it was set to 0', async () => {
    const element = await mountWithRenderer('canvas', 'ruler.png', 'light="0"');
    for (const [wind, seconds] of [
      [1, 1],
      [0, 60],
      [1, 0.1],
    ]) {
      element.wind = wind;
      await advanceAnimation(seconds);
    }
    expect(rms(await measureShifts(element))).to.be.within(0.03, 0.3);
  });

  it('makes no jump when its speed changes', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'wind');
    await advanceAnimation(100, 0.1);
    const before = await takeScreenshot(element);
    element.speed = 400;
    await advanceAnimation(0);
    expect((await takeScreenshot(element)).count(before)).to.equal(0);
  });

  it('freezes while paused, draws nothing for a change elsewhere, and resumes from the same time', async () => {
    const unpaused = await mountWithRenderer('canvas', 'smooth.png', 'wind');
    await advanceAnimation(2.5);
    const expected = await takeScreenshot(unpaused);
    const element = await mountWithRenderer('canvas', 'smooth.png', 'wind');
    await advanceAnimation(2);
    const before = await takeScreenshot(element);
    element.paused = true;
    await advanceAnimation(5);
    const draws = spyOnMethod(CanvasRenderingContext2D.prototype, 'putImageData');
    element.parentNode.className = 'changed';
    await advanceAnimation(1);
    expect([clock.pendingFrames, draws.length]).to.eql([0, 0]);
    expect((await takeScreenshot(element)).count(before)).to.equal(0);
    element.paused = false;
    await advanceAnimation(0.5);
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
  });

  it('never starts when initially paused', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'wind paused');
    await advanceAnimation(2);
    expect([clock.pendingFrames, getCanvas(element)]).to.eql([0, null]);
  });

  it('stops off screen, and resumes on its return', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'grey.png',
      'wind style="margin-bottom: 3000px"',
    );
    const atRest = await takeScreenshot(element);
    await advanceAnimation(2);
    scrollTo(0, 2000);
    await waitForRender();
    expect([clock.pendingFrames, getCanvas(element)]).to.eql([0, null]);
    scrollTo(0, 0);
    await advanceAnimation(2);
    expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(5000);
  });

  for (const style of ['opacity: 0', 'visibility: hidden']) {
    it(`runs no frames under ${style}, and resumes once it shows`, async () => {
      const element = await mountWithRenderer('canvas', 'grey.png', 'wind');
      const atRest = await takeScreenshot(element);
      await advanceAnimation(2);
      element.parentNode.style.cssText = style;
      await advanceAnimation(0.3);
      expect([clock.pendingFrames, getCanvas(element)]).to.eql([0, null]);
      element.parentNode.style.cssText = '';
      await advanceAnimation(2);
      expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(5000);
    });
  }

  itInEngines('chromium')('stops under reduced motion', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'wind');
    const atRest = await takeScreenshot(element);
    await advanceAnimation(2);
    await emulateReducedMotion();
    expect(clock.pendingFrames).to.equal(0);
    expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
  });
});
