import { mix, smoothstep, TAU } from '../math.js';
import {
  differentiate,
  getSampleRadii,
  SAMPLE_STRIDE,
  getViscousDamping,
  type Wave,
} from './profile.js';

/** The radius of the depression under the pointer, in wavelengths. */
const RADIUS = 0.75;
const STEEPNESS = 0.085;
/** Cycles that pass a point while the front travels one wavelength. */
const CYCLES = 1.15;
/** The depth that a new step adds, as a multiple of the water's depth. */
const DEPTH_SCALE = 3;
/** Scales the curvature, because the added depth focuses more light. */
const CURVATURE_SCALE = 2.6;

/**
 * One step of a wake: an expanding, oscillating depression. As on deep water, its crests are faster
 * than its front and longest there, so the steps along a path sum to feathered arms instead of
 * continuous lines.
 */
export const wake: Wave = {
  getInnerRadius: () => 0,
  getOuterRadius: ({ front, wavelength }) => front + RADIUS * wavelength,
  isSmooth: true,
  fill(profile, ripple, { depth }) {
    const { front, progress, wavelength, strength } = ripple;
    const outer = wake.getOuterRadius(ripple);
    const traveled = front / wavelength;
    const amplitude = (strength * (1 - progress * progress) ** 2) / Math.sqrt(1 + 0.4 * traveled);
    const height = (amplitude * STEEPNESS * wavelength) / (1 + getViscousDamping(wavelength)) / TAU;
    const spread = smoothstep(traveled / 1.5);
    // The depression starts deep and without rings. As it expands, rings appear and its center
    // flattens.
    const getEnvelope = (radius: number): number =>
      smoothstep((1 - radius / outer) / mix(1, 0.5, spread)) *
      mix(1, smoothstep(radius / outer / 0.5), 0.8 * spread);
    const heights = getSampleRadii(profile);
    for (let i = 0; i < heights.length; i++) {
      const radius = heights[i];
      // The constant rounds off the cone's tip at radius 0.
      const smoothRadius = Math.sqrt((radius / wavelength) ** 2 + 0.06) - 0.25;
      const cycles = smoothRadius * mix(0.45, 1.35 - (0.5 * radius) / outer, spread);
      heights[i] =
        -height *
        mix(2.7, 1, smoothstep(traveled / 0.7)) *
        getEnvelope(radius) *
        Math.cos(TAU * (cycles - CYCLES * traveled));
    }
    differentiate(profile, heights);
    // Added depth gives the same shift with less slope, and therefore no specular highlights.
    const { samples, offset, count, start, spacing } = profile;
    for (let i = 0; i < count; i++) {
      const index = (offset + i) * SAMPLE_STRIDE;
      samples[index] +=
        (DEPTH_SCALE * depth * amplitude * getEnvelope(start + i * spacing)) / (1 + traveled) ** 2;
      samples[index + 2] *= CURVATURE_SCALE;
    }
  },
};
