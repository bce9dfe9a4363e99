import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { Pond, quantities } from 'water-ripple/kernel';
import { classicShift } from '../support/classic-oracle.js';
import { paint } from '../support/patterns.js';
import { crests, Shot } from '../support/shot.js';

const numberInRange = (min, max) =>
  fc.oneof(fc.constantFrom(min, max), {
    weight: 5,
    arbitrary: fc.nat(1e6).map((n) => min + ((max - min) * n) / 1e6),
  });
const parameters = fc.record(
  Object.fromEntries(
    Object.entries(quantities).map(([name, { min, max }]) => [name, numberInRange(min, max)]),
  ),
);
const assertProperty = (numRuns, ...args) => fc.assert(fc.property(...args), { seed: 7, numRuns });
const singlePixel = paint('grey', 1, 1);

/** Traces a vertical ray through the surface, in three dimensions. */
function traceRay(getHeight, x, y, depth, refractiveIndex) {
  const h = 1e-5;
  const gradient = [
    getHeight(x + h, y) - getHeight(x - h, y),
    getHeight(x, y + h) - getHeight(x, y - h),
  ];
  const normal = [-gradient[0], -gradient[1], 2 * h].map(
    (component, _, all) => component / Math.hypot(...all),
  );
  const ratio = 1 / refractiveIndex;
  const cosine = normal[2];
  const normalScale = ratio * cosine - Math.sqrt(1 - ratio * ratio * (1 - cosine * cosine));
  const ray = [normalScale * normal[0], normalScale * normal[1], normalScale * normal[2] - ratio];
  const length = Math.max(depth, 0) / -ray[2];
  return [ray[0] * length, ray[1] * length];
}

test('wind and overlapping ripples refract as a ray trace through their summed heights does', async () => {
  const ring = fc.record({
    age: numberInRange(0.02, 0.95),
    frontDistance: numberInRange(0.05, 3),
    angle: numberInRange(0, 6.28),
  });
  let shiftedCount = 0;
  await assertProperty(
    2000,
    parameters,
    fc.array(ring, { minLength: 1, maxLength: 5 }),
    (settings, rings) => {
      const pond = new Pond(singlePixel, settings);
      // Each drop is positioned so that its wave train crosses the origin at time 0.
      const singleDropPonds = rings.map(({ age, frontDistance, angle }) => {
        const time = age * settings.duration;
        const radius = Math.max(settings.speed * time - frontDistance * settings.wavelength, 0.013);
        const single = new Pond(singlePixel, { ...settings, wind: 0 });
        for (const water of [pond, single])
          water.drop(radius * Math.cos(angle), radius * Math.sin(angle), -time);
        return single;
      });
      const wind = new Pond(singlePixel, settings);
      const getRippleHeight = (x, y) =>
        singleDropPonds.reduce((sum, single) => sum + single.probe(x, y, 0).height, 0);
      const getHeight = (x, y) => getRippleHeight(x, y) + wind.probe(x, y, 0).height;
      const [x, y] = traceRay(
        getHeight,
        0,
        0,
        settings.depth + getRippleHeight(0, 0),
        settings.refractiveIndex,
      );
      const { shiftX, shiftY } = pond.probe(0, 0, 0);
      if (Math.hypot(x, y) > 0.5) shiftedCount++;
      assert.ok(
        Math.hypot(shiftX - x, shiftY - y) < 0.01,
        `expected ${x}, ${y}; received ${shiftX}, ${shiftY}`,
      );
    },
  );
  assert.ok(shiftedCount > 500, `only ${shiftedCount} cases have a shift over 0.5 px`);
});

test('the classic wave matches the trigonometric reference within 0.1 px', async () => {
  await assertProperty(
    2000,
    parameters,
    numberInRange(0, 0.999),
    numberInRange(0.001, 1.2),
    (settings, age, radiusFraction) => {
      const time = age * settings.duration;
      const radius = radiusFraction * settings.speed * time + 1e-3;
      fc.pre(settings.depth > settings.wavelength / 6);
      const pond = new Pond(singlePixel, { ...settings, strength: 1, wind: 0, wave: 'classic' });
      pond.drop(0, 0);
      assert.ok(
        Math.abs(pond.probe(radius, 0, time).shiftX - classicShift(radius, time, settings)) < 0.1,
      );
    },
  );
});

test('no combination of settings produces NaN or samples outside the image', async () => {
  const drop = fc.record({
    x: numberInRange(-5, 50),
    y: numberInRange(-5, 40),
    age: numberInRange(0, 1),
  });
  const view = fc.record({
    width: fc.integer({ min: 1, max: 45 }),
    height: fc.integer({ min: 1, max: 35 }),
    pixelRatio: numberInRange(0.5, 3),
    wave: fc.constantFrom('natural', 'classic'),
    bounce: fc.boolean(),
    horizon: fc.option(numberInRange(-300, 95), { freq: 2 }),
  });
  await assertProperty(
    600,
    parameters,
    view,
    fc.array(drop, { minLength: 1, maxLength: 4 }),
    (settings, options, drops) => {
      const image = paint('grey', options.width, options.height);
      for (const light of [0, settings.light]) {
        const pond = new Pond(image, { ...settings, ...options, light });
        for (const { x, y, age } of drops)
          pond.drop(x, y, -age * Math.min(settings.duration, 100 / settings.speed));
        assert.ok(Object.values(pond.probe(drops[0].x, drops[0].y, 0)).every(Number.isFinite));
        const { data } = pond.render(0);
        if (light === 0) assert.deepEqual(data, image.data);
        // A channel that overflowed into the adjacent channel would make the pixel non-gray.
        else assert.ok(data.every((value, i) => value === (i % 4 === 3 ? 255 : data[i - (i % 4)])));
      }
    },
  );
});

test('white pixels saturate without overflow at maximum light', () => {
  const pond = new Pond(paint('white'), { light: 2, strength: 3, depth: 500, wind: 3 });
  for (let i = 0; i < 12; i++) pond.drop(100 + 10 * i, 120, i / 20);
  const { data } = pond.render(0.8);
  assert.ok(data.every((value, i) => i % 4 === 3 || (value > 130 && value === data[i - (i % 4)])));
});

for (const options of [{}, { wind: 1 }, { wind: 1, horizon: -200 }]) {
  test(`rendered shifts match probe() within 0.5 px with ${JSON.stringify(options)}`, () => {
    const pond = new Pond(paint('ruler'), { light: 0, ...options });
    pond.drop(100, 110);
    pond.drop(200, 140, 0.3);
    const shifts = new Shot(pond.render(0.9)).shifts(120);
    for (let x = 15; x < 305; x++) {
      assert.ok(Math.abs(shifts[x] - pond.probe(x + 0.5, 120.5, 0.9).shiftX) < 0.5, `x = ${x}`);
    }
  });
}

const sampleProfile = (time, property) => {
  const pond = new Pond(singlePixel);
  pond.drop(0, 0);
  return Array.from({ length: 420 }, (_, radius) => pond.probe(radius, 0, time)[property]);
};

test('after 1 s a ripple has a flat center and at least five crests with decreasing spacing', () => {
  const heights = sampleProfile(1, 'height');
  const crestRadii = crests(sampleProfile(1, 'slopeX'), 0).filter(
    (radius) => heights[radius | 0] > 0.01,
  );
  const gaps = crestRadii.slice(1).map((radius, i) => crestRadii[i] - radius);
  assert.ok(crestRadii.length >= 5, `${crestRadii}`);
  assert.ok(
    gaps.every((gap, i) => i === 0 || gap < gaps[i - 1]),
    `${gaps}`,
  );
  assert.ok(heights.slice(0, 30).every((height) => height === 0));
});

test('the center is depressed 0.1 s after a drop', () => {
  assert.ok(sampleProfile(0.1, 'height')[0] < -1);
});

test('the last frame of a ripple is within one level of the source image', () => {
  for (const image of ['white', 'black', 'smooth']) {
    const pond = new Pond(paint(image, 500, 20));
    pond.drop(10, 10);
    const lastFrame = new Shot(pond.render(2.5 - 1 / 60));
    assert.ok(lastFrame.distance(new Shot(paint(image, 500, 20))) <= 1);
  }
});
