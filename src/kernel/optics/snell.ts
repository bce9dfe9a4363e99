import type { Optics } from '../field.js';

/**
 * Snell's law for a viewer directly above. A ray that meets a surface of slope `∇h` hits the bottom
 * `(depth + h) · getRefractionGain(|∇h|², n) · ∇h` from the point beneath it.
 */
function getRefractionGain(slopeSquared: number, refractiveIndex: number): number {
  const q = Math.sqrt(
    refractiveIndex * refractiveIndex + (refractiveIndex * refractiveIndex - 1) * slopeSquared,
  );
  return (q - 1) / (q + slopeSquared);
}

/** Returns the height at which the surface is clamped. Only overlapping wake steps reach it. */
export const getMaxHeight = ({ depth, wavelength }: Optics): number => 2.5 * depth + wavelength;

/** Returns the shift per unit of slope, which is 0 where a trough is deeper than the water. */
export function getShiftPerSlope(optics: Optics, height: number, slopeSquared: number): number {
  const maxHeight = getMaxHeight(optics);
  const depth = optics.depth + (height < maxHeight ? height : maxHeight);
  return depth > 0 ? depth * getRefractionGain(slopeSquared, optics.refractiveIndex) : 0;
}

/** Returns the slope whose shift is `fraction` times the shift of `slope`. */
export function scaleSlopeByShift(
  slope: number,
  fraction: number,
  refractiveIndex: number,
): number {
  const shift = fraction * slope * getRefractionGain(slope * slope, refractiveIndex);
  // At a refractive index of 1 every shift is 0, so this returns the limit as the index approaches
  // 1.
  if (refractiveIndex < 1.0001) return fraction * slope;
  return (refractiveIndex * shift) / (refractiveIndex - Math.sqrt(1 + shift * shift));
}

/** The length of the table from `createGainTable`. */
export const GAIN_SAMPLES = 256;

/** Tabulates `getRefractionGain` for shaders. The index is `s / (1 + s)`, which maps any slope `s` to 0…1. */
export function createGainTable(refractiveIndex: number): Float32Array {
  return Float32Array.from({ length: GAIN_SAMPLES }, (_, i) => {
    const slope = i / (GAIN_SAMPLES - i);
    return getRefractionGain(slope * slope, refractiveIndex);
  });
}
