import assert from 'node:assert/strict';
import { test } from 'node:test';
import sharp from 'sharp';
import { Pond } from 'water-ripple/kernel';
import { paint } from '../support/patterns.js';
import { rms, decodeShift, Shot } from '../support/shot.js';

const MARGIN = 20;
/** Pixels between the samples of a correlation, in x and y. */
const SAMPLE_STEP = 6;

/**
 * Returns a function of time that gives the rendered x shift of every `step`th pixel, as rows,
 * excluding the left and right margins.
 */
function createShiftSampler(width, height, options, step = 1) {
  const pond = new Pond(paint('ruler', width, height), { wind: 1, light: 0, ...options });
  let frame;
  return (time) => {
    frame = pond.render(time, frame);
    const { data } = frame;
    return createRange(0, height - 1, step).map((y) => {
      const row = [];
      for (let x = MARGIN; x < width - MARGIN; x += step) {
        const offset = 4 * (y * width + x);
        row.push(decodeShift([data[offset], data[offset + 1]], x));
      }
      return row;
    });
  };
}

/** Returns the normalized correlation of two shift grids, with `second` offset by whole samples. */
function correlate(first, second, offsetX = 0, offsetY = 0, step = SAMPLE_STEP) {
  let [product, firstEnergy, secondEnergy] = [0, 0, 0];
  const endX = first[0].length - Math.max(offsetX, 0);
  const endY = first.length - Math.max(offsetY, 0);
  for (let y = Math.max(-offsetY, 0); y < endY; y += step) {
    for (let x = Math.max(-offsetX, 0); x < endX; x += step) {
      const a = first[y][x];
      const b = second[y + offsetY][x + offsetX];
      product += a * b;
      firstEnergy += a * a;
      secondEnergy += b * b;
    }
  }
  return product / Math.sqrt(firstEnergy * secondEnergy);
}

const createRange = (from, to, step) =>
  Array.from({ length: Math.floor((to - from) / step) + 1 }, (_, i) => from + i * step);

test('wind frames from 4 s to 120 s correlate below 0.8 with the first', () => {
  const getShifts = createShiftSampler(640, 400, {}, SAMPLE_STEP);
  const first = getShifts(0);
  for (const time of createRange(4, 120, 0.25))
    assert.ok(correlate(first, getShifts(time), 0, 0, 1) < 0.8, `time = ${time} s`);
});

test('a wind frame correlates below 0.8 with itself at offsets over 30 px', () => {
  const frame = createShiftSampler(2000, 1000)(3);
  for (const offsetX of createRange(-1500, 1500, 20)) {
    for (const offsetY of createRange(0, 600, 20)) {
      if (Math.hypot(offsetX, offsetY) > 30)
        assert.ok(correlate(frame, frame, offsetX, offsetY) < 0.8, `${offsetX}, ${offsetY}`);
    }
  }
});

test('wind frames 1 s apart correlate below 0.8 at every translation', () => {
  const getShifts = createShiftSampler(800, 500);
  const [before, after] = [getShifts(1), getShifts(2)];
  for (const offsetX of createRange(-120, 120, 6)) {
    for (const offsetY of createRange(-120, 120, 6))
      assert.ok(correlate(before, after, offsetX, offsetY) < 0.8, `${offsetX}, ${offsetY}`);
  }
});

/** Returns the moving average of `row`, a low-pass filter. */
function smoothRow(row, radius) {
  const size = 2 * radius + 1;
  const prefixSums = [0];
  for (const value of row) prefixSums.push(prefixSums.at(-1) + value);
  return prefixSums.slice(size).map((sum, x) => (sum - prefixSums[x]) / size);
}

/** Returns the speed along x in pixels per second: the RMS time derivative over the RMS x derivative. */
function measureSpeed(getShifts, filter = (row) => row) {
  const [before, after] = [getShifts(1), getShifts(1.1)].map((rows) =>
    rows.filter((_, y) => y % 8 === 0).map(filter),
  );
  const timeDerivatives = before.flatMap((row, y) =>
    row.map((shift, x) => (after[y][x] - shift) / 0.1),
  );
  const spaceDerivatives = before.flatMap((row) =>
    row.slice(6).map((shift, x) => (shift - row[x]) / 6),
  );
  return rms(timeDerivatives) / rms(spaceDerivatives);
}

test('longer waves travel faster, within one wind and from one wavelength to another', () => {
  const getShifts = createShiftSampler(1200, 600);
  const longWaveSpeed = measureSpeed(getShifts, (row) => smoothRow(row, 36));
  const shortWaveSpeed = measureSpeed(getShifts, (row) =>
    smoothRow(row, 20).map((shift, x) => row[x + 20] - shift),
  );
  assert.ok(
    longWaveSpeed > 1.25 * shortWaveSpeed,
    `speeds: ${longWaveSpeed} and ${shortWaveSpeed} px/s`,
  );
  const ratio =
    measureSpeed(createShiftSampler(2400, 1200, { wavelength: 120 })) / measureSpeed(getShifts);
  assert.ok(Math.abs(ratio - 2) < 0.3, `expected a speed ratio of 2; received ${ratio}`);
});

test('doubling speed gives the frame at twice the time', () => {
  assert.deepEqual(
    createShiftSampler(200, 100, { speed: 320 })(1),
    createShiftSampler(200, 100)(2),
  );
});

test('caustics form thin connected lines with unlit cells between them', () => {
  const { data, width, height } = new Pond(paint('grey', 800, 500), { wind: 1 }).render(3);
  const lit = new Set(
    createRange(0, width * height - 1, 1).filter((index) => data[4 * index] > 132),
  );
  assert.ok(lit.size > 0.1 * width * height && lit.size < 0.3 * width * height, `${lit.size} lit`);
  const bright = new Set([...lit].filter((index) => data[4 * index] > 165));
  const isOnEdge = (index) => [1, -1, width, -width].some((step) => !bright.has(index + step));
  const thickness = (2 * bright.size) / [...bright].filter(isOnEdge).length;
  assert.ok(bright.size > 0.02 * width * height && thickness < 8, `${thickness} pixels thick`);

  const total = lit.size;
  let largest = 0;
  for (const start of lit) {
    const component = [start];
    for (const index of component) {
      for (const step of [1, -1, width, -width])
        if (lit.delete(index + step)) component.push(index + step);
    }
    largest = Math.max(largest, component.length);
  }
  assert.ok(largest > 0.6 * total, `${largest} of ${total} are connected`);
});

/** Returns the mean of the red, green and blue channels. */
function getMeanBrightness({ data }) {
  let sum = 0;
  for (let i = 0; i < data.length; i += 4) sum += data[i] + data[i + 1] + data[i + 2];
  return sum / (0.75 * data.length);
}

for (const name of ['pebbles', 'tiles', 'lake']) {
  test(`caustics preserve the mean brightness of ${name} within 3%`, async () => {
    const data = await sharp(`demo/pictures/${name}.webp`)
      .resize(640, 400)
      .ensureAlpha()
      .raw()
      .toBuffer();
    const image = { data, width: 640, height: 400 };
    const sourceBrightness = getMeanBrightness(image);
    for (const options of [
      { wind: 0.3 },
      { wind: 1 },
      { wind: 3 },
      { wind: 1, depth: 200 },
      { wind: 1, horizon: -150 },
    ]) {
      const ratio = getMeanBrightness(new Pond(image, options).render(2)) / sourceBrightness;
      assert.ok(Math.abs(ratio - 1) < 0.03, `${ratio} with ${JSON.stringify(options)}`);
    }
  });
}

test('with a horizon, slopes toward the viewer darken and slopes away brighten, without caustics', () => {
  const pond = new Pond(paint('grey', 400, 300), { wind: 1, horizon: 30 });
  const nearPixels = new Shot(pond.render(2)).pixels.filter(({ x, y }) => y > 270 && x % 7 === 0);
  const steepPixels = nearPixels
    .map(({ x, y, color }) => [pond.probe(x + 0.5, y + 0.5, 2).slopeY, color[0] - 128])
    .filter(([slope]) => Math.abs(slope) > 0.15);
  assert.ok(steepPixels.length > 100);
  assert.ok(steepPixels.every(([slope, light]) => slope * light > 0 && Math.abs(light) < 50));
});
