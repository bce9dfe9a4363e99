import type { Parameters } from '../parameters.js';
import type { RippleState } from './ripple.js';

/** Numbers per profile sample: height, outward slope, curvature (∇²h) and padding. */
export const SAMPLE_STRIDE = 4;

/** The output range for `count` evenly spaced samples along a ripple's radius. */
export interface Profile {
  samples: Float32Array | Float64Array;
  /** Index of the first sample. */
  offset: number;
  count: number;
  /** Radius of the first sample. */
  start: number;
  spacing: number;
}

export interface Wave {
  /** The radial range that the wave displaces. */
  getInnerRadius(ripple: RippleState): number;
  getOuterRadius(ripple: RippleState): number;
  /** Whether it is smooth enough to be computed on a grid coarser than the pixels. */
  readonly isSmooth: boolean;
  fill(profile: Profile, ripple: RippleState, parameters: Parameters): void;
}

/** Viscosity damps wavelengths below this, in CSS pixels, before they alias. */
const VISCOUS_LENGTH = 4;

/** Returns the damping term `d`. A wave's height is scaled by `1 / (1 + d)`. */
export const getViscousDamping = (wavelength: number): number => (VISCOUS_LENGTH / wavelength) ** 2;

let radiusBuffer = new Float64Array(0);

/**
 * Returns the radius of each sample, plus one at each end, for a wave to overwrite with heights. A
 * callback would box each number. The next call reuses the buffer.
 */
export function getSampleRadii({ count, start, spacing }: Profile): Float64Array {
  if (radiusBuffer.length < count + 2) radiusBuffer = new Float64Array(2 * count + 2);
  for (let i = 0; i < count + 2; i++) radiusBuffer[i] = Math.abs(start + (i - 1) * spacing);
  return radiusBuffer.subarray(0, count + 2);
}

/** Fills a profile from `heights`, using central differences for slope and curvature. */
export function differentiate(
  { samples, offset, count, start, spacing }: Profile,
  heights: Float64Array,
): void {
  for (let i = 0; i < count; i++) {
    const index = (offset + i) * SAMPLE_STRIDE;
    const radius = start + i * spacing;
    const slope = (heights[i + 2] - heights[i]) / (2 * spacing);
    const secondDerivative =
      (heights[i + 2] - 2 * heights[i + 1] + heights[i]) / (spacing * spacing);
    samples[index] = heights[i + 1];
    samples[index + 1] = slope;
    samples[index + 2] = secondDerivative + (radius > 0 ? slope / radius : secondDerivative);
  }
}
