// Chooses the grid spacing and supersampling that avoid visible grid artifacts and aliasing.
import { clamp, TAU } from './math.js';
import type { Perspective } from './optics/perspective.js';
import { getViscousDamping } from './waves/profile.js';
import { getShiftPerSlope } from './optics/snell.js';
import type { Water } from './waves/water.js';
import { STEEPNESS, getWave } from './waves/waves.js';

export const MAX_STEP = 8;

/** Returns the pixels between grid nodes. Nodes per wavelength grow with it: 10 at 30 pixels, 15 at 60. */
export function getGridStep({ ripples, wind, parameters }: Water, scale: number): number {
  let minWavelength = wind?.level ? wind.getUnitLength(1) : Infinity;
  for (const ripple of ripples) {
    minWavelength = Math.min(
      minWavelength,
      getWave(ripple, parameters).isSmooth ? ripple.wavelength : 0,
    );
  }
  return clamp(Math.floor(Math.sqrt((minWavelength * scale + 1) / 3.4)), 1, MAX_STEP);
}

/** Returns the rows between grid nodes. Perspective compresses waves vertically, most in the farthest row. */
export function getGridRowStep(perspective: Perspective, step: number, scale: number): number {
  const farthestRowScale =
    perspective.aspect * perspective.getPerspectiveScale(perspective.firstRow) ** 2;
  return Math.min(Math.max(Math.round(step * farthestRowScale), scale | 0, 1), step);
}

/** One tap suffices while the shift changes by less than this per pixel. */
const MAX_SHIFT_GRADIENT = 3;
/** The same limit for the slope. Above it, the edge of a specular highlight is narrower than a pixel. */
const MAX_SLOPE_GRADIENT = 0.25;

/** Returns x, y pairs of `count` points within a pixel, no two in the same row or column. */
const createLattice = (count: number, stride: number): number[] =>
  Array.from({ length: count }, (_, i) => [i, (i * stride) % count])
    .flat()
    .map((index) => (index + 0.5) / count);

export const MAX_TAPS = 8;
const LATTICES = [createLattice(3, 2), createLattice(5, 2), createLattice(MAX_TAPS, 3)];

/** Returns the supersampling positions within a pixel, or undefined if one sample suffices. */
export function getTaps({ ripples, wind, parameters }: Water, scale: number): number[] | undefined {
  let curvature = 0;
  for (const { shape } of ripples) {
    // Uses the requested values, ignoring age and raindrop size, so that the tap count is stable.
    const { strength = parameters.strength, wavelength = parameters.wavelength } = shape;
    const rippleCurvature =
      (TAU * STEEPNESS * strength) / wavelength / (1 + getViscousDamping(wavelength));
    if (rippleCurvature > curvature) curvature = rippleCurvature;
  }
  const windCurvature = wind?.peakCurvature ?? 0;
  const shiftGradient = getShiftPerSlope(parameters, 0, 0) * Math.hypot(curvature, windCurvature);
  const slopeGradient = parameters.light && curvature / Math.max(scale, 1);
  const excess = Math.max(shiftGradient / MAX_SHIFT_GRADIENT, slopeGradient / MAX_SLOPE_GRADIENT);
  return excess > 1 ? LATTICES[excess < 1.6 ? 0 : excess < 3 ? 1 : 2] : undefined;
}
