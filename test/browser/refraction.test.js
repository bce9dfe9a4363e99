import { expect } from '@open-wc/testing';
import { defineParityTests } from '../support/parity.js';
import { classicDefaults, classicShift } from '../support/classic-oracle.js';
import {
  dropAndCapture,
  itInEngines,
  mountWithRenderer,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  setPixelRatio,
  takeScreenshot,
} from '../support/page.js';
import { crests, maxAbs } from '../support/shot.js';

const ROW = 120;
const DROP = [40.5, 120.5];

for (const renderer of RENDERERS) {
  describe(`refraction [${renderer}]`, () => {
    const measureShiftsWith = async (attributes, seconds = 1) => {
      const element = await mountWithRenderer(renderer, 'ruler.png', `light="0" ${attributes}`);
      const screenshot = await dropAndCapture(element, seconds, ...DROP);
      expect(element.activeRenderer).to.equal(renderer);
      return screenshot.shifts(ROW);
    };

    it('has its front at speed × time, at 30, 60 and 120 frames a second', async () => {
      const element = await mountWithRenderer(renderer, 'grey.png', 'speed="200"');
      const atRest = await takeScreenshot(element);
      const screenshots = [];
      for (const hertz of [30, 60, 120]) {
        element.clear();
        element.drop(...DROP);
        await runFrames(0.9, hertz);
        screenshots.push(await takeScreenshot(element));
        const radii = screenshots
          .at(-1)
          .changes(atRest)
          .map(({ x, y }) => Math.hypot(x - 40, y - ROW));
        expect(radii.reduce((a, b) => Math.max(a, b))).to.be.closeTo(180, 3.5);
      }
      expect(screenshots[0].distance(screenshots[2])).to.be.at.most(1);
    });

    for (const wavelength of [16, 30, 60]) {
      it(`has its leading crests ${wavelength} pixels apart`, async () => {
        const shifts = await measureShiftsWith(`wavelength="${wavelength}" speed="250" depth="60"`);
        const [first, second] = crests(shifts, 45);
        expect(first - second).to.be.closeTo(wavelength, Math.max(1.5, 0.04 * wavelength));
      });
    }

    it('shifts more with depth, index and strength, and not at all at index 1', async () => {
      const baseline = maxAbs(await measureShiftsWith(''));
      expect(baseline).to.be.above(2);
      expect(maxAbs(await measureShiftsWith('depth="80"')) / baseline).to.be.closeTo(2, 0.25);
      expect(maxAbs(await measureShiftsWith('refractive-index="2"')) / baseline).to.be.closeTo(
        2,
        0.25,
      );
      expect(maxAbs(await measureShiftsWith('strength="2"')) / baseline).to.be.closeTo(1.9, 0.3);
      expect(maxAbs(await measureShiftsWith('refractive-index="1"'))).to.equal(0);
    });

    it('draws the classic wave within a pixel of its trigonometry @rings', async () => {
      for (const time of [0.8, 2, 3.2]) {
        const shifts = await measureShiftsWith(
          'wave="classic" speed="50" duration="4" depth="30"',
          time,
        );
        const settings = { ...classicDefaults, depth: 30 };
        // The shift is discontinuous at the front and at the center.
        const radii = Array.from({ length: 200 }, (_, i) => i + 4).filter(
          (r) => Math.abs(r - 50 * time) > 1,
        );
        const errors = radii.map(
          (radius) => shifts[40 + radius] - classicShift(radius, time, settings),
        );
        expect(maxAbs(errors)).to.be.below(renderer === 'rings' ? 2 : 1);
      }
    });

    it('leaves exactly the image after its duration @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'glass.png', 'duration="1"');
      const atRest = await takeScreenshot(element);
      const settles = recordEvents(element, 'settle');
      expect((await dropAndCapture(element, 0.5)).count(atRest, 8)).to.be.above(2000);
      await runFrames(0.5);
      expect(settles).to.have.length(1);
      expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
    });

    it('lets overlapping ripples bend the same pixels @rings', async () => {
      const element = await mountWithRenderer(renderer, 'ruler.png', 'light="0" depth="30"');
      const measureShifts = async (...drops) => {
        element.clear();
        for (const x of drops) element.drop(x, 120.5);
        await runFrames(1);
        return (await takeScreenshot(element)).shifts(ROW);
      };
      const [left, right, both] = [
        await measureShifts(60),
        await measureShifts(265),
        await measureShifts(60, 265),
      ];
      const sumErrors = (predict) =>
        both.slice(125, 200).reduce((sum, shift, i) => sum + Math.abs(shift - predict(125 + i)), 0);
      expect(sumErrors((x) => left[x] + right[x])).to.be.below(
        0.6 *
          Math.min(
            sumErrors((x) => left[x]),
            sumErrors((x) => right[x]),
          ),
      );
    });

    it('shows on white and on black, and not at light="0" @rings', async () => {
      for (const imageName of ['white.png', 'black.png']) {
        const element = await mountWithRenderer(renderer, imageName);
        const atRest = await takeScreenshot(element);
        const lit = await dropAndCapture(element, 0.7);
        expect(lit.count(atRest, 20)).to.be.above(3000);
        expect(lit.distance(atRest)).to.be.above(50);
        element.light = 0;
        await runFrame(0);
        expect((await takeScreenshot(element)).distance(atRest)).to.be.at.most(1);
      }
    });

    it('adds no light to transparent pixels, and does not sample their color @webgl @rings', async () => {
      const element = await mountWithRenderer(renderer, 'disc.png', 'style="background: black"');
      const screenshot = await dropAndCapture(element, 0.6, 150, 110);
      const outside = screenshot.pixels.filter(({ x, y }) => Math.hypot(x - 160, y - 120) > 70);
      expect(outside.filter(({ color }) => maxAbs(color) > 0)).to.be.empty;
      expect(screenshot.pixels.filter(({ color: [red, green] }) => red > green + 2)).to.be.empty;
      expect(screenshot.pixels.filter(({ color: [, green] }) => green > 40)).not.to.be.empty;
    });

    itInEngines('chromium', 'firefox')(
      'keeps lengths in CSS pixels and draws every device pixel @webgl @rings',
      async () => {
        await setPixelRatio(2);
        const element = await mountWithRenderer(
          renderer,
          'checks.png?width=640&height=480',
          'style="width: 320px" refractive-index="1" light="0.3"',
        );
        const atRest = await takeScreenshot(element);
        const screenshot = await dropAndCapture(element, 0.5, 160, 120);
        const radii = screenshot.changes(atRest).map(({ x, y }) => Math.hypot(x - 320, y - 240));
        expect(radii.reduce((a, b) => Math.max(a, b))).to.be.closeTo(160, 8);
        expect(screenshot.pixels.filter(({ color: [red] }) => red > 110 && red < 190)).to.be.empty;
      },
    );
  });
}

describe('the WebGL and CPU renderers', defineParityTests);
