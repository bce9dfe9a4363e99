import { TAU } from '../math.js';
import { MAX_TRAINS } from './constants.js';

/** The train count for a top-down view, where longer trains have no visible effect. */
export const REFRACTION_TRAINS = 10;
/** The shortest train's wavelength in unit lengths, and the ratio between consecutive trains. */
const MIN_WAVELENGTH = 1.68;
export const WAVELENGTH_RATIO = 1.14;
/** The root mean square slope of the first `REFRACTION_TRAINS` trains combined, at level 1. */
const RMS_SLOPE = 0.2;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/** A train repeats after this many wavelengths. No two periods match, so their sum never does. */
export const PERIOD_WAVELENGTHS = 23;
/** The cycles per period of each of a train's sinusoids. Their beats form wave groups. */
const CYCLES = [19, 23, 26];

export interface Sinusoid {
  /** Cycles per period of its train. */
  readonly cycles: number;
  /** Cycles per unit of `Wind.age`. As on deep water, longer waves travel faster. */
  readonly frequency: number;
  readonly phase: number;
}

/** Sinusoids with similar wavelengths and one direction. */
export interface Train {
  readonly directionX: number;
  readonly directionY: number;
  /** In multiples of `Wind.getUnitLength`. */
  readonly wavelength: number;
  /** The maximum slope of each of its sinusoids, at level 1. */
  readonly slope: number;
  readonly waves: readonly Sinusoid[];
}

const getTrainWavelength = (index: number): number => MIN_WAVELENGTH * WAVELENGTH_RATIO ** index;

/**
 * Slopes are proportional to the square root of the wavelength. This factor normalizes their sum to
 * `RMS_SLOPE`.
 */
const STEEPNESS =
  RMS_SLOPE /
  Math.sqrt(
    (CYCLES.length / 2) *
      ((getTrainWavelength(REFRACTION_TRAINS) - MIN_WAVELENGTH) / (WAVELENGTH_RATIO - 1)),
  );

export const trains: readonly Train[] = Array.from({ length: MAX_TRAINS }, (_, index) => ({
  directionX: Math.sin(0.3 + index * GOLDEN_ANGLE),
  directionY: Math.cos(0.3 + index * GOLDEN_ANGLE),
  wavelength: getTrainWavelength(index),
  slope: STEEPNESS * Math.sqrt(getTrainWavelength(index)),
  waves: CYCLES.map((cycles) => ({
    cycles,
    frequency: Math.sqrt(cycles / PERIOD_WAVELENGTHS / getTrainWavelength(index)),
    phase: (Math.SQRT2 * (index + cycles) ** 2 * cycles) % 1,
  })),
}));

/**
 * The root mean square curvature of the first `REFRACTION_TRAINS` trains combined, at level 1 and
 * unit length 1.
 */
export const RMS_CURVATURE =
  TAU *
  STEEPNESS *
  Math.hypot(
    ...trains
      .slice(0, REFRACTION_TRAINS)
      .map(({ wavelength }) => Math.sqrt(CYCLES.length / 2 / wavelength)),
  );
