import { clamp, mix } from '../math.js';
import type { Parameters } from '../parameters.js';
import type { DropFunction } from './ripple.js';
import { wake } from './wake.js';

/** A wake's wavelength and speed, relative to a normal ripple's. */
const WAVELENGTH_SCALE = 1.2;
const SPEED_SCALE = 0.46;
/** One step in this many lasts the full `duration`, so that the wake thins as it widens. */
const LONG_STEP_PERIOD = 3;
const SHORT_DURATION_SCALE = 0.6;
const LONG_STRENGTH_SCALE = 1.5;
/** The minimum distance, in wake wavelengths, and the minimum time between steps. */
const SPACING_WAVELENGTHS = 0.26;
const MIN_INTERVAL_SECONDS = 1 / 90;
/** The pointer speed at which a wake approaches full strength, in pixels per second. */
const SATURATION_SPEED = 400;
/** After this long without a pointer event, a new path starts. */
const TIMEOUT_SECONDS = 0.25;

/** Returns the distance on the water plane between two image points. */
export type Metric = (x: number, y: number, toX: number, toY: number) => number;

/**
 * The wake of one pointer: small ripples spaced by distance and time along its path, independent of
 * the pointer's event rate.
 */
export class Trail {
  readonly #drop: DropFunction;
  readonly #getDistance: Metric;
  #x = 0;
  #y = 0;
  #time = -Infinity;
  /** Pixels and seconds since the last ripple. */
  #traveled = 0;
  #elapsed = 0;
  #stepCount = 0;

  constructor(drop: DropFunction, getDistance: Metric) {
    this.#drop = drop;
    this.#getDistance = getDistance;
  }

  moveTo(x: number, y: number, time: number, parameters: Parameters): void {
    const duration = time - this.#time;
    if (duration > TIMEOUT_SECONDS) this.#traveled = this.#elapsed = 0;
    else this.#dropAlong(x, y, duration, WAVELENGTH_SCALE * parameters.wavelength);
    this.#x = x;
    this.#y = y;
    this.#time = time;
  }

  #dropAlong(x: number, y: number, duration: number, wavelength: number): void {
    const spacing = SPACING_WAVELENGTHS * wavelength;
    const length = this.#getDistance(this.#x, this.#y, x, y);
    for (;;) {
      // The position of the next ripple, as a fraction of this segment.
      const distanceFraction = (spacing - this.#traveled) / length;
      const timeFraction = (MIN_INTERVAL_SECONDS - this.#elapsed) / duration;
      const fraction = Math.max(distanceFraction, timeFraction, 0);
      if (!(fraction <= 1)) break;

      const gap = this.#traveled + fraction * length;
      const pointerSpeed = gap / (this.#elapsed + fraction * duration);
      // A longer wavelength fills the gaps between the steps of a fast pointer.
      const gapScale = clamp(Math.sqrt(gap / spacing), 1, 1.8);
      const strength = 0.5 + 0.7 * Math.tanh(pointerSpeed / SATURATION_SPEED);
      const [wavelengthJitter, strengthJitter] = [0.93, 0.61].map((rate) =>
        getJitter(rate * this.#stepCount),
      );
      const isLong = this.#stepCount++ % LONG_STEP_PERIOD === 0;
      this.#drop(
        mix(this.#x, x, fraction),
        mix(this.#y, y, fraction),
        {
          wavelengthScale: WAVELENGTH_SCALE * gapScale * (1 + 0.25 * wavelengthJitter),
          strengthScale: strength * (1 + 0.4 * strengthJitter) * (isLong ? LONG_STRENGTH_SCALE : 1),
          speedScale: SPEED_SCALE,
          durationScale: isLong ? 1 : SHORT_DURATION_SCALE,
          wave: wake,
        },
        (1 - fraction) * duration,
      );
      this.#traveled = -fraction * length;
      this.#elapsed = -fraction * duration;
    }
    this.#traveled += length;
    this.#elapsed += duration;
  }
}

/**
 * Returns a quasi-periodic value from −1 to 1. Varying the steps makes them drift out of phase as
 * they age.
 */
const getJitter = (phase: number): number => (Math.sin(phase) + Math.sin(2.39 * phase + 1)) / 2;
