import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { createDefaultSettings } from '../../dist/element/settings.js';
import { FieldBuilder } from '../../dist/kernel/field-builder.js';
import * as layout from '../../dist/kernel/field.js';
import { quantities } from '../../dist/kernel/index.js';
import { Water } from '../../dist/kernel/waves/water.js';
import { FrameLimiter } from '../../dist/render/frame-limiter.js';
import { seededRandom } from '../support/random.js';

const FULL_HD = { width: 1920, height: 1080 };

/** Water in which `dropCount` drops have fallen over one `duration`. */
function createWater(settings, dropCount, size) {
  const random = seededRandom(1);
  const water = new Water({ ...createDefaultSettings(), ...settings });
  const { duration } = water.parameters;
  for (let index = 0; index < dropCount; index++)
    water.drop(size.width * random(), size.height * random(), (duration * index) / dropCount);
  water.advance(duration);
  return water;
}

/** Builds a first frame's field within the limits of a page that has no other scene. */
function buildLimitedField(water, size, name = 'canvas') {
  const limiter = new FrameLimiter();
  const viewport = { view: layout.createView(size, 1), resolution: 1 };
  limiter.begin(viewport, { name });
  const field = new FieldBuilder(water).build(viewport.view, limiter.ringLimits);
  limiter.limitResolution(field, viewport);
  limiter.release();
  return { field, resolution: limiter.resolution };
}

const getRingValues = ({ rings, ringCount }, offset) =>
  Array.from({ length: ringCount }, (_, index) => rings[index * layout.RING_STRIDE + offset]);

/** How many times the grid's nodes are summed, estimated from 400 points of the view. */
function countRingNodes(field) {
  const { view, perspective, step, rowStep } = field;
  const { CENTER_X, CENTER_Y, INNER_RADIUS, OUTER_RADIUS } = layout;
  const [xs, ys, innerRadii, outerRadii] = [CENTER_X, CENTER_Y, INNER_RADIUS, OUTER_RADIUS].map(
    (offset) => getRingValues(field, offset),
  );
  let hitCount = 0;
  for (let point = 0; point < 400; point++) {
    const [x, y] = [(((point % 20) + 0.5) * view.width) / 20, ((point + 0.5) * view.height) / 400];
    if (y <= perspective.horizon) continue;
    const [planeX, planeY] = [perspective.getPlaneX(x, y), perspective.getPlaneY(y)];
    for (let ring = 0; ring < xs.length; ring++) {
      const radius = Math.hypot(planeX - xs[ring], planeY - ys[ring]);
      if (radius >= innerRadii[ring] && radius < outerRadii[ring]) hitCount++;
    }
  }
  return ((hitCount / 400) * view.width * view.height) / (step * rowStep);
}

test('default scenes at 1920×1080 keep every ripple', () => {
  for (const name of ['canvas', 'rings']) {
    for (const [settings, dropCount] of [
      [{}, 1],
      [{}, 25],
      [{ bounce: true }, 25],
      [{ horizon: 60 }, 25],
      [{ duration: 1.5 }, 85],
    ]) {
      const water = createWater(settings, dropCount, FULL_HD);
      const { field } = buildLimitedField(water, FULL_HD, name);
      const unlimited = new FieldBuilder(water).build(field.view);
      assert.deepEqual(
        getRingValues(field, layout.WEIGHT),
        getRingValues(unlimited, layout.WEIGHT),
      );
    }
  }
});

test('one tap at 3840×2160 starts at full resolution', () => {
  const size = { width: 3840, height: 2160 };
  assert.equal(buildLimitedField(createWater({}, 2, size), size).resolution, 1);
});

test('at any settings, the nodes and samples of a field are bounded', () => {
  const number = ({ min, max }) =>
    fc.oneof(fc.constantFrom(min, max), fc.double({ min, max, noNaN: true }));
  const settings = fc.record({
    ...Object.fromEntries(Object.entries(quantities).map(([name, range]) => [name, number(range)])),
    wave: fc.constantFrom('natural', 'classic'),
    bounce: fc.boolean(),
    horizon: fc.option(fc.integer({ min: -300, max: 95 }), { freq: 2 }),
  });
  const sizes = fc.constantFrom(FULL_HD, { width: 300, height: 200 });
  const isBounded = (settings, size, dropCount) => {
    const { field } = buildLimitedField(createWater(settings, dropCount, size), size);
    assert.ok(field.sampleCount < 3.2e6, `${field.sampleCount} samples`);
    // The last ripple that starts within the limit has up to 25 reflections.
    const maxNodeCount = 16e6 + (settings.bounce ? 25 : 1) * size.width * size.height;
    assert.ok(countRingNodes(field) < maxNodeCount, `${countRingNodes(field)} nodes`);
  };
  const property = fc.property(settings, sizes, fc.constantFrom(2, 30, 320), isBounded);
  return fc.assert(property, { seed: 11, numRuns: 80 });
});

test('beyond the limit, the newest ripple is whole and older ones fade out', () => {
  const water = createWater({ wave: 'classic', duration: 5 }, 300, FULL_HD);
  const weights = getRingValues(buildLimitedField(water, FULL_HD).field, layout.WEIGHT);
  assert.equal(weights[0], 1);
  assert.ok(weights.length < 200 && weights.at(-1) < 0.1, `${weights}`);
  assert.deepEqual(
    weights,
    weights.toSorted((a, b) => b - a),
  );
});

test('the grid gets coarser again three seconds after a short wavelength is reverted', () => {
  const water = createWater({ duration: 20 }, 5, FULL_HD);
  const builder = new FieldBuilder(water, 3);
  const getStep = (time, wavelength) => {
    water.parameters.wavelength = wavelength;
    water.advance(time);
    return builder.build(layout.createView(FULL_HD, 1)).step;
  };
  assert.deepEqual(
    [getStep(20, 30), getStep(21, 4), getStep(22, 30), getStep(25, 30)],
    [3, 1, 1, 3],
  );
});
