import type { Caustics, Field, WindField } from '../field.js';
import { TAU } from '../math.js';
import {
  DIRECTION_X,
  DIRECTION_Y,
  TRAIN_SAMPLES_PER_PIXEL,
  TRAIN_ROWS,
  TRAIN_STRIDE,
  MAX_TRAINS,
  WIND_SAMPLES,
} from './constants.js';
import { planCaustics, sampleLight, traceRays } from './caustics.js';
import { PERIOD_WAVELENGTHS, trains } from './trains.js';
import { WindRow } from './wind-row.js';
import type { Wind } from './wind.js';

/** The wind of one `Field`. Every frame reuses its buffers. */
export class WindTable implements WindField {
  readonly trains = new Float32Array(MAX_TRAINS * TRAIN_STRIDE);
  trainCount = 0;
  readonly slopes = new Float32Array(MAX_TRAINS * WIND_SAMPLES);
  caustics: Caustics | undefined;
  readonly #field: Field;
  readonly #row = new WindRow();
  #causticMap = new Float32Array(0);

  constructor(field: Field) {
    this.#field = field;
  }

  update(wind: Wind): this {
    const { view, perspective } = this.#field;
    const { refractionWeight, centerX } = perspective;
    const unit = wind.getUnitLength(refractionWeight) * view.scale;
    const sideX = centerX + 0.7 * Math.max(centerX, view.width - centerX);
    this.trainCount = 0;
    this.slopes.fill(0);
    for (
      let index = 0;
      index < MAX_TRAINS && wind.getTrainWeight(index, refractionWeight);
      index++
    ) {
      const { directionY, wavelength, slope, waves } = trains[index];
      const directionX = trains[index].directionX * wind.getSpread(refractionWeight);
      const offset = TRAIN_STRIDE * this.trainCount++;
      const rows = perspective.getWaveRows(wavelength * unit, sideX, directionX, directionY);
      this.trains[offset + DIRECTION_X] = directionX;
      this.trains[offset + DIRECTION_Y] = directionY;
      this.trains[offset + TRAIN_SAMPLES_PER_PIXEL] =
        WIND_SAMPLES / (PERIOD_WAVELENGTHS * wavelength * unit);
      this.trains[offset + TRAIN_ROWS] = rows;
      const row = this.slopes.subarray(index * WIND_SAMPLES, (index + 1) * WIND_SAMPLES);
      const amplitude = slope * wind.getTrainWeight(index, refractionWeight);
      for (const wave of waves) addCosine(row, amplitude, wave.cycles, wind.getPhase(wave));
    }
    this.caustics = planCaustics(wind, this.#field);
    return this;
  }

  computeRow(x: number, y: number, step: number, count: number): Float64Array {
    this.#row.compute(this, this.#field.perspective, x, y, step, count);
    return this.#row.slopes;
  }

  traceCaustics(): Float32Array {
    const cellCount = this.caustics!.columns * this.caustics!.rows;
    if (this.#causticMap.length < cellCount) this.#causticMap = new Float32Array(cellCount);
    traceRays(this, this.#field.perspective, this.#causticMap);
    return this.#causticMap;
  }

  sampleCaustics(x: number, y: number): number {
    return sampleLight(this.#causticMap, this.caustics!, x, y);
  }
}

function addCosine(row: Float32Array, amplitude: number, cycles: number, phase: number): void {
  const angle = (TAU * cycles) / row.length;
  const factor = 2 * Math.cos(angle);
  // A two-term recurrence, which avoids a cosine call per sample.
  let previous = amplitude * Math.cos(phase - angle);
  let current = amplitude * Math.cos(phase);
  for (let i = 0; i < row.length; i++) {
    row[i] += current;
    const next = factor * current - previous;
    previous = current;
    current = next;
  }
}
