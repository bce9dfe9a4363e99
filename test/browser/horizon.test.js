import { expect } from '@open-wc/testing';
import {
  advanceAnimation,
  dispatchPointerEvent,
  dropAndCapture,
  itInEngines,
  mountElement,
  mountWithRenderer,
  recordEvents,
  RENDERERS,
  runFrame,
  setPixelRatio,
  stubMethod,
  takeScreenshot,
} from '../support/page.js';
import { isLake } from '../support/patterns.js';
import { seededRandom } from '../support/random.js';
import { mean, maxAbs, rms, decodeShift } from '../support/shot.js';

const [WIDTH, HEIGHT] = [640, 400];
const SIZE = `?width=${WIDTH}&height=${HEIGHT}`;
const EXTREME_SETTINGS =
  'wind="3" rain="60" bounce depth="300" strength="3" wavelength="120" paused';

/** The documented camera, in three dimensions: x to the right, y down, and z ahead. */
function createCamera(horizon) {
  const horizonY = (horizon / 100) * HEIGHT;
  const eyeHeight = HEIGHT - horizonY;
  const focalLength = (eyeHeight + 0.32 * HEIGHT) / 0.85;
  return {
    project: ([x, y, z]) => [WIDTH / 2 + (focalLength * x) / z, horizonY + (focalLength * y) / z],
    /** Where the ray through a pixel meets the water. */
    unproject(column, row) {
      const ray = [column - WIDTH / 2, row - horizonY, focalLength];
      return ray.map((part) => (part * eyeHeight) / ray[1]);
    },
  };
}

const getBounds = (points) =>
  [0, 1].flatMap((axis) =>
    [Math.min, Math.max].map((pick) =>
      points.map((point) => point[axis]).reduce((a, b) => pick(a, b)),
    ),
  );

beforeEach(() => stubMethod(Math, 'random', seededRandom(9)));

for (const renderer of RENDERERS) {
  describe(`a horizon [${renderer}]`, () => {
    for (const [style, horizonY] of [
      ['', 120],
      ['width: 320px; height: 120px', 60],
      ['width: 320px; height: 160px; object-position: bottom', 40],
      ['width: 640px; height: 300px; object-position: top', 240],
      ['width: 160px; height: 400px; object-fit: contain; object-position: top', 60],
      ['width: 200px; height: 333px; object-fit: fill', 166],
    ]) {
      it(`changes no pixel above it, with "${style}"${style ? '' : ' @rings'}`, async () => {
        const element = await mountWithRenderer(
          renderer,
          'smooth.png',
          `horizon="50%" ${EXTREME_SETTINGS} style="${style}"`,
        );
        const atRest = await takeScreenshot(element);
        element.paused = false;
        await advanceAnimation(4, 2);
        const screenshot = await takeScreenshot(element);
        // An unreadable image is drawn whole, and a canvas scales it a little differently.
        expect(screenshot.distance(atRest, (x, y) => y < horizonY)).to.be.at.most(
          renderer === 'rings' && style ? 3 : 0,
        );
        expect(screenshot.distance(atRest, (x, y) => y < horizonY + 40)).to.be.above(10);
      });
    }

    it('lets no color from above into the water @webgl @rings', async () => {
      const element = await mountWithRenderer(
        renderer,
        'quarters.png',
        `horizon="50" ${EXTREME_SETTINGS} light="0"`,
      );
      element.paused = false;
      await advanceAnimation(4, 2);
      const { pixels } = await takeScreenshot(element);
      expect(pixels.filter(({ y, color }) => y >= 120 && color[1] > 72)).to.be.empty;
    });

    for (const [horizon, x, y] of [
      [30, 320, 320],
      [30, 450, 270],
      [-150, 200, 200],
    ]) {
      it(`of ${horizon} shows a ring at ${x}, ${y} as a camera would`, async () => {
        const element = await mountWithRenderer(
          renderer,
          `grey.png${SIZE}`,
          `horizon="${horizon}" strength="3" light="2"`,
        );
        const atRest = await takeScreenshot(element);
        const changes = (await dropAndCapture(element, 0.6, x, y)).changes(atRest, 1);
        const { project, unproject } = createCamera(horizon);
        const [centerX, height, centerZ] = unproject(x, y);
        const circle = Array.from({ length: 360 }, (_, i) =>
          project([centerX + 96 * Math.cos(i / 57.3), height, centerZ + 96 * Math.sin(i / 57.3)]),
        );
        const expected = getBounds(circle);
        const errors = getBounds(changes.map(({ x, y }) => [x + 0.5, y + 0.5])).map(
          (edge, i) => edge - expected[i],
        );
        expect(maxAbs(errors), `${errors}`).to.be.below(4);
        const radii = changes
          .map(({ x, y }) => unproject(x + 0.5, y + 0.5))
          .map(([x, , z]) => Math.hypot(x - centerX, z - centerZ));
        expect(radii.reduce((a, b) => Math.max(a, b))).to.be.closeTo(96, 6);
      });
    }

    it('turns wind into streaks that shift mostly down, and are calm near the line', async () => {
      const measure = async (picture, attributes) => {
        const element = await mountWithRenderer(
          renderer,
          picture + SIZE,
          `horizon="30" wind ${attributes}`,
        );
        await advanceAnimation(2, 2);
        return takeScreenshot(element);
      };
      const isNear = ({ x, y }) => y > 300 && y < 380 && x > 20 && x < 620;
      const horizontalShifts = (await measure('ruler.png', 'light="0"')).pixels
        .filter(isNear)
        .map(({ x, color }) => decodeShift(color, x));
      const verticalShifts = (await measure('upright.png', 'light="0"')).pixels
        .filter(isNear)
        .map(({ y, color }) => decodeShift(color, y));
      expect(rms(verticalShifts)).to.be.above(Math.max(1, 2.5 * rms(horizontalShifts)));

      const lit = await measure('grey.png', '');
      const measureDifference = (right, below) =>
        rms(
          lit.pixels
            .filter(isNear)
            .map(({ x, y, color }) => lit.at(x + right, y + below)[0] - color[0]),
        );
      expect(measureDifference(0, 3)).to.be.above(3 * measureDifference(3, 0));
      expect(lit.pixels.filter(({ y, color }) => y < 150 && color[0] !== 128)).to.be.empty;
    });

    it('changes no masked pixel @rings', async () => {
      const element = await mountWithRenderer(
        renderer,
        'lake.png',
        `horizon="20" mask="/pictures/lakeMask.png" ${EXTREME_SETTINGS}`,
      );
      const atRest = await takeScreenshot(element);
      element.paused = false;
      await advanceAnimation(4, 2);
      const screenshot = await takeScreenshot(element);
      expect(screenshot.count(atRest, 8)).to.be.above(10_000);
      expect(screenshot.distance(atRest, (x) => !isLake(x))).to.equal(0);
    });
  });
}

describe('a horizon', () => {
  itInEngines('chromium', 'firefox')('is on the same line at pixel ratio 2', async () => {
    await setPixelRatio(2);
    const element = await mountWithRenderer(
      'canvas',
      'smooth.png',
      `horizon="50" ${EXTREME_SETTINGS}`,
    );
    const atRest = await takeScreenshot(element);
    element.paused = false;
    await advanceAnimation(4, 2);
    const rows = (await takeScreenshot(element)).changes(atRest).map(({ y }) => y);
    expect(rows[0]).to.be.within(240, 270);
  });

  it("is a fraction of a background's own height @webkit", async () => {
    const element = await mountElement(
      `<div id="hero" style="width: 640px; height: 300px; background: url(/pictures/smooth.png) bottom / cover"></div>
      <water-ripple target="#hero" horizon="50" ${EXTREME_SETTINGS}></water-ripple>`,
    );
    const hero = element.previousElementSibling;
    const atRest = await takeScreenshot(hero);
    element.paused = false;
    await advanceAnimation(4, 2);
    // WebKit scales the page's own background a level differently once a canvas lies on it.
    expect((await takeScreenshot(hero)).changes(atRest, 1)[0].y).to.be.within(60, 85);
  });

  it('ignores a press above it, and puts the default drop in the middle of the water', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png', 'horizon="60"');
    const ripples = recordEvents(element, 'ripple');
    dispatchPointerEvent(element, 'pointerdown', 100, 140);
    element.drop();
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([[160, 192]]);
  });

  it('cropped out below the image changes no pixel and fires no ripple', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'smooth.png',
      `horizon="90" ${EXTREME_SETTINGS} style="width: 320px; height: 100px; object-position: top"`,
    );
    const atRest = await takeScreenshot(element);
    const ripples = recordEvents(element, 'ripple');
    element.paused = false;
    await advanceAnimation(2);
    expect(ripples).to.be.empty;
    expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
  });

  it('has rain fall at its full rate, where it can be seen', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'grey.png',
      'horizon="50" rain="20" duration="0.1"',
    );
    const drops = recordEvents(element, 'ripple');
    await advanceAnimation(20);
    const rows = drops.map(({ y }) => y);
    expect(rows.length).to.be.closeTo(400, 60);
    expect(Math.min(...rows)).to.be.above(150);
    expect(mean(rows)).to.be.closeTo(200, 8);
  });

  it('foreshortens a wake, more with distance', async () => {
    const element = await mountWithRenderer(
      'canvas',
      `grey.png${SIZE}`,
      'horizon="30" trigger="hover" light="2"',
    );
    const atRest = await takeScreenshot(element);
    const measureWakeHeight = async (y) => {
      element.clear();
      for (let x = 200; x < 440; x += 8) {
        dispatchPointerEvent(element, 'pointermove', x, y);
        await runFrame();
      }
      dispatchPointerEvent(element, 'pointerleave', 0, 0);
      const rows = (await takeScreenshot(element)).changes(atRest, 3).map(({ y }) => y);
      return rows.at(-1) - rows[0];
    };
    const [far, near] = [await measureWakeHeight(260), await measureWakeHeight(350)];
    expect(near).to.be.within(25, 70);
    expect(far / near).to.be.within(0.25, 0.65);
  });

  it('shows no bounce before a wave has reached an edge', async () => {
    const element = await mountWithRenderer(
      'canvas',
      `grey.png${SIZE}`,
      'horizon="30" strength="3" light="2" bounce',
    );
    const atRest = await takeScreenshot(element);
    for (const [x, y] of [
      [50, 360],
      [600, 250],
      [320, 395],
    ]) {
      element.clear();
      const changes = (await dropAndCapture(element, 0.4, x, y)).changes(atRest);
      expect(
        changes.filter(
          (measureDifference) => Math.hypot(measureDifference.x - x, measureDifference.y - y) > 100,
        ),
      ).to.be.empty;
    }
  });

  it("bounces waves from the image's sides and bottom, as mirror images on the water", async () => {
    const element = await mountWithRenderer(
      'canvas',
      `grey.png${SIZE}`,
      'horizon="30" strength="3" light="2"',
    );
    const leaving = await dropAndCapture(element, 0.8, 50, 360);
    element.bounce = true;
    await runFrame(0);
    const changes = (await takeScreenshot(element)).changes(leaving, 1);
    const { unproject } = createCamera(30);
    const toWaterPlane = (column, row) => unproject(column, row).filter((_, axis) => axis !== 1);
    const drop = toWaterPlane(50, 360);
    const reflectAcross = (from, to) => {
      const along = to.map((part, axis) => part - from[axis]);
      const fraction =
        along.reduce((sum, part, axis) => sum + part * (drop[axis] - from[axis]), 0) /
        Math.hypot(...along) ** 2;
      return from.map((part, axis) => 2 * (part + fraction * along[axis]) - drop[axis]);
    };
    const getMaxDistance = ([imageX, imageZ], within) =>
      changes
        .filter(within)
        .map(({ x, y }) => toWaterPlane(x + 0.5, y + 0.5))
        .reduce((maximum, [x, z]) => Math.max(maximum, Math.hypot(x - imageX, z - imageZ)), 0);
    expect(
      getMaxDistance(reflectAcross(toWaterPlane(0, 400), toWaterPlane(0, 200)), ({ y }) => y < 345),
    ).to.be.closeTo(128, 7);
    expect(
      getMaxDistance(
        reflectAcross(toWaterPlane(0, 400), toWaterPlane(640, 400)),
        ({ x }) => x > 90,
      ),
    ).to.be.closeTo(128, 7);
  });
});
