import type { WindField } from '../field.js';
import { clamp } from '../math.js';
import { getWaveVisibility, type Perspective } from '../optics/perspective.js';
import {
  DIRECTION_X,
  DIRECTION_Y,
  TRAIN_SAMPLES_PER_PIXEL,
  TRAIN_ROWS,
  TRAIN_STRIDE,
  WIND_SAMPLES,
} from './constants.js';
import { PERIOD_WAVELENGTHS } from './trains.js';

/** Samples per wavelength at which cubic interpolation is accurate to 1% of a wave's height. */
const POINTS_PER_WAVE = 7;
const MAX_SKIP = 8;
/**
 * Positions in a train are fixed point with the sample index in the top bits, so that overflow
 * wraps them.
 */
const FRACTION_BITS = 32 - Math.log2(WIND_SAMPLES);
const ONE_SAMPLE = 1 << FRACTION_BITS;

/**
 * Computes the wind's slope at evenly spaced points in a row. The CPU equivalent of the shaders'
 * `getWindSlope`.
 */
export class WindRow {
  /** The x and y slope at each point. */
  slopes = new Float64Array(0);
  /** The slopes at the sparser points where the trains are summed. */
  #sums = new Float64Array(0);

  compute(
    wind: WindField,
    perspective: Perspective,
    x: number,
    y: number,
    step: number,
    count: number,
  ): void {
    const capacity = 2 * (count + 4 * MAX_SKIP);
    if (this.slopes.length < capacity) {
      this.slopes = new Float64Array(capacity);
      this.#sums = new Float64Array(capacity);
    }
    const skip = clamp(
      (getMinRowWavelength(wind, perspective, y) / (POINTS_PER_WAVE * step)) | 0,
      1,
      MAX_SKIP,
    );
    if (skip === 1) return sumTrains(wind, perspective, x, y, step, count, this.slopes);
    const intervalCount = Math.ceil(count / skip);
    sumTrains(wind, perspective, x - skip * step, y, skip * step, intervalCount + 3, this.#sums);
    interpolate(this.#sums, intervalCount, skip, this.slopes);
  }
}

/** Returns the shortest crest-to-crest distance of any visible train along row `y`, in pixels. */
function getMinRowWavelength(
  { trains, trainCount }: WindField,
  perspective: Perspective,
  y: number,
): number {
  const perspectiveScale = perspective.getPerspectiveScale(y);
  let maxDensity = 1e-9;
  for (let offset = 0; offset < trainCount * TRAIN_STRIDE; offset += TRAIN_STRIDE) {
    if (!getWaveVisibility(trains[offset + TRAIN_ROWS] * perspectiveScale * perspectiveScale))
      continue;
    maxDensity = Math.max(
      maxDensity,
      Math.abs(trains[offset + DIRECTION_X]) * trains[offset + TRAIN_SAMPLES_PER_PIXEL],
    );
  }
  return Math.min((perspectiveScale * WIND_SAMPLES) / PERIOD_WAVELENGTHS / maxDensity, 1e6);
}

function sumTrains(
  { trains, trainCount, slopes: windSlopes }: WindField,
  perspective: Perspective,
  x: number,
  y: number,
  step: number,
  count: number,
  slopes: Float64Array,
): void {
  const perspectiveScale = perspective.getPerspectiveScale(y);
  const planeX = perspective.getPlaneX(x, y);
  const planeY = perspective.getPlaneY(y);
  slopes.fill(0, 0, 2 * count);
  if (perspectiveScale <= 0) return;
  for (let train = 0; train < trainCount; train++) {
    const offset = train * TRAIN_STRIDE;
    const weight = getWaveVisibility(
      trains[offset + TRAIN_ROWS] * perspectiveScale * perspectiveScale,
    );
    if (!weight) continue;
    const directionX = trains[offset + DIRECTION_X];
    const directionY = trains[offset + DIRECTION_Y];
    const density = trains[offset + TRAIN_SAMPLES_PER_PIXEL];
    const weightX = weight * directionX;
    const weightY = weight * directionY;
    const firstSample = train * WIND_SAMPLES;
    const stride = ((directionX * density * step) / perspectiveScale) * ONE_SAMPLE;
    let position = ((directionX * planeX + directionY * planeY) * density * ONE_SAMPLE) | 0;
    for (
      let i = 0, fixedStride = stride | 0;
      i < 2 * count;
      i += 2, position = (position + fixedStride) | 0
    ) {
      const current = windSlopes[firstSample + (position >>> FRACTION_BITS)];
      const next = windSlopes[firstSample + ((position + ONE_SAMPLE) >>> FRACTION_BITS)];
      const slope = current + (next - current) * (position & (ONE_SAMPLE - 1)) * (1 / ONE_SAMPLE);
      slopes[i] += slope * weightX;
      slopes[i + 1] += slope * weightY;
    }
  }
}

/** Writes `skip` points per interval, using the cubic through the four surrounding sums. */
function interpolate(
  sums: Float64Array,
  intervalCount: number,
  skip: number,
  slopes: Float64Array,
): void {
  for (let substep = 0; substep < skip; substep++) {
    const t = substep / skip;
    const a = (-t * (t - 1) * (t - 2)) / 6;
    const b = ((t + 1) * (t - 1) * (t - 2)) / 2;
    const c = (-(t + 1) * t * (t - 2)) / 2;
    const d = 1 - a - b - c;
    for (let i = 0, offset = 2 * substep; i < 2 * intervalCount; i += 2, offset += 2 * skip) {
      slopes[offset] = a * sums[i] + b * sums[i + 2] + c * sums[i + 4] + d * sums[i + 6];
      slopes[offset + 1] = a * sums[i + 1] + b * sums[i + 3] + c * sums[i + 5] + d * sums[i + 7];
    }
  }
}
