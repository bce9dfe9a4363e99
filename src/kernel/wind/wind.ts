import type { Field, WindField } from '../field.js';
import { clamp, mix, TAU } from '../math.js';
import { quantities, type Parameters } from '../parameters.js';
import { RMS_CURVATURE, REFRACTION_TRAINS, WAVELENGTH_RATIO, type Sinusoid } from './trains.js';
import { WindTable } from './wind-table.js';

/** The time that `level` takes to change by 1. */
const EASING_SECONDS = 1.2;
/** The unit length follows `wavelength`, but approaches this lower bound, in CSS pixels. */
const MIN_UNIT_LENGTH = 13;
/** The frequency in hertz of a wave one unit long, at the default `speed` and `wavelength`. */
const BASE_FREQUENCY = 0.72;

/** A reflecting view, such as a lake, has a more distant camera than a top-down view. */
const REFLECTION_UNIT_SCALE = 0.36;
/** In a reflecting view, waves travel mostly toward or away from the viewer. */
const REFLECTION_SPREAD = 0.55;
/** Continuous waves over the whole surface. */
export class Wind {
  /** The `wind` parameter, eased. */
  level = 0;
  /** Time scaled by the wave frequency. It is integrated, so that changing `speed` causes no phase jump. */
  age = 0;
  readonly #parameters: Parameters;
  #time?: number;
  /** One table per field, so that building one field does not overwrite another that is being drawn. */
  #tables?: WeakMap<Field, WindTable>;

  constructor(parameters: Parameters) {
    this.#parameters = parameters;
  }

  /** Advances to `time`, in seconds. The first call after `stop` only records the time. */
  advance(time: number): void {
    const elapsed = Math.max(time - (this.#time ?? time), 0);
    const maxChange = elapsed / EASING_SECONDS;
    this.#time = time;
    this.level = clamp(this.#parameters.wind, this.level - maxChange, this.level + maxChange);
    this.age += elapsed * this.#frequency;
    if (!this.level && !this.#parameters.wind) this.stop();
  }

  /** Sets the steady state at `time`, without easing. */
  seek(time: number): void {
    this.level = this.#parameters.wind;
    this.age = time * this.#frequency;
  }

  /** Resets `level` to 0, from which `advance` eases in again, and releases the buffers. */
  stop(): void {
    this.level = 0;
    this.#time = this.#tables = undefined;
  }

  /** Tabulates the wind for the view, optics, perspective and step of `field`, reusing its buffers. */
  tabulate(field: Field): WindField {
    this.#tables ??= new WeakMap();
    if (!this.#tables.has(field)) this.#tables.set(field, new WindTable(field));
    return this.#tables.get(field)!.update(this);
  }

  /** A curvature that the wind seldom exceeds, per CSS pixel: 2.5 times the root mean square. */
  get peakCurvature(): number {
    return (2.5 * RMS_CURVATURE * this.level) / this.getUnitLength(1);
  }

  /** Returns the unit of the trains' wavelengths, in CSS pixels. `refractionWeight` is the perspective's. */
  getUnitLength(refractionWeight: number): number {
    return (
      Math.hypot(this.#parameters.wavelength, MIN_UNIT_LENGTH) *
      mix(REFLECTION_UNIT_SCALE, 1, refractionWeight)
    );
  }

  /** Returns the scale of the x component of a train's direction. */
  getSpread(refractionWeight: number): number {
    return mix(REFLECTION_SPREAD, 1, refractionWeight);
  }

  /** Returns the scale of the slopes of train `index`. */
  getTrainWeight(index: number, refractionWeight: number): number {
    return (
      this.level *
      (index < REFRACTION_TRAINS ? 1 : 1 - refractionWeight) *
      mix(getReflectionWeight(index), 1, refractionWeight)
    );
  }

  /**
   * Returns a sinusoid's phase at the plane's origin, in radians, wrapped to preserve precision
   * over time.
   */
  getPhase({ frequency, phase }: Sinusoid): number {
    return TAU * ((phase - frequency * this.age) % 1);
  }

  get #frequency(): number {
    const { speed, wavelength } = quantities;
    const relativeSpeed = this.#parameters.speed / speed.default;
    return BASE_FREQUENCY * relativeSpeed * Math.sqrt(wavelength.default / this.getUnitLength(1));
  }
}

/** In a reflecting view, long waves are no steeper than the short ones, which produce the streaks. */
const getReflectionWeight = (index: number): number => 0.85 * WAVELENGTH_RATIO ** (-0.45 * index);
