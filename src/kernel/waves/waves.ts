import { clamp, cosTurns, smoothstep, TAU } from '../math.js';
import type { Parameters, WaveName } from '../parameters.js';
import {
  differentiate,
  getSampleRadii,
  SAMPLE_STRIDE,
  getViscousDamping,
  type Wave,
} from './profile.js';
import type { Ripple, RippleState } from './ripple.js';
import { scaleSlopeByShift } from '../optics/snell.js';

const TRAIN_WAVELENGTHS = 4.2;
/** Wavelengths from the front to the first crest. */
const LEAD_WAVELENGTHS = 0.75;
/** The rate at which ring spacing decreases behind the second crest. */
const CHIRP = 0.06;
/** The maximum slope of a new ripple. Above about 0.48, the image folds over at the default settings. */
export const STEEPNESS = 0.52;
/** The radius of the depression at the drop point, in wavelengths. */
const DIMPLE_RADIUS = 0.6;

/** Returns the wave train's length in wavelengths. It shrinks because the shortest rings decay first. */
const getTrainLength = ({ progress }: RippleState): number =>
  TRAIN_WAVELENGTHS * (1 - 0.5 * progress ** 3);

/** A train of rings whose spacing and amplitude decrease behind the front, around a brief depression. */
const natural: Wave = {
  getInnerRadius: (ripple) =>
    Math.max(ripple.front - getTrainLength(ripple) * ripple.wavelength, 0),
  getOuterRadius: ({ front }) => front,
  isSmooth: true,
  fill(profile, ripple) {
    const { front, progress, wavelength, strength } = ripple;
    const trainLength = getTrainLength(ripple);
    const traveled = front / wavelength;
    const remaining = 1 - progress ** 3;
    const steepness = (strength * STEEPNESS * remaining * remaining) / Math.sqrt(1 + traveled / 10);
    const damping = getViscousDamping(wavelength);
    const dimpleRadius = Math.min(front, DIMPLE_RADIUS * wavelength) + 1e-9;
    const dimpleDepth =
      (0.45 * steepness * dimpleRadius * smoothstep(1.6 - traveled)) / (1 + damping);

    const heights = getSampleRadii(profile);
    for (let i = 0; i < heights.length; i++) {
      const radius = heights[i];
      const frontDistance = clamp((front - radius) / wavelength, 0, trainLength);
      const crestDistance = frontDistance - LEAD_WAVELENGTHS;
      const cycles = crestDistance + CHIRP * crestDistance * crestDistance * (crestDistance - 1);
      const frequency = 1 + CHIRP * crestDistance * (3 * crestDistance - 2);
      const rise = smoothstep(frontDistance / (LEAD_WAVELENGTHS + 0.1));
      const fall = smoothstep((trainLength - frontDistance) / (0.58 * trainLength));
      const envelope = (rise * fall) / (1 + damping * frequency * frequency);
      const rings = (wavelength / (TAU * frequency)) * envelope * cosTurns(cycles);
      heights[i] =
        steepness * rings * smoothstep(radius / wavelength) -
        dimpleDepth * smoothstep(1 - radius / dimpleRadius);
    }
    differentiate(profile, heights);
  },
};

/** A hard-edged disc of evenly spaced rings that only shift samples outward. */
const classic: Wave = {
  getInnerRadius: () => 0,
  getOuterRadius: ({ front }) => front,
  isSmooth: false,
  fill({ samples, offset, count, start, spacing }, ripple, { refractiveIndex }) {
    const { front, progress, wavelength, strength } = ripple;
    const wavenumber = TAU / wavelength;
    for (let i = 0; i < count; i++) {
      const index = (offset + i) * SAMPLE_STRIDE;
      const phase = wavenumber * (start + i * spacing + front / 2);
      const height = (strength * Math.sin(phase)) / wavenumber;
      const slope = strength * Math.abs(Math.cos(phase));
      samples[index] = height;
      // This wave fades its shift, not its slope.
      samples[index + 1] = scaleSlopeByShift(slope, 1 - progress, refractiveIndex);
      samples[index + 2] = -height * wavenumber * wavenumber * (1 - progress) * 0.3;
    }
  },
};

export const waves: Record<WaveName, Wave> = { natural, classic };

export const getWave = ({ shape }: Ripple, { wave }: Parameters): Wave => shape.wave ?? waves[wave];
