import type { Optics } from '../field.js';
import { smoothstep } from '../math.js';

/*
 * Two terms, both linear in the surface, determine a pixel's lighting:
 *   specular = slope · LIGHT_DIRECTION                               → highlights and reflected sky
 *   diffuse  = specular · RIPPLE_SHADING − curvature · focus factor  → caustics and shade
 * Each ranges from −1 to 1 and indexes the table from `createLightTable`. Because they are linear,
 * renderers can interpolate them on a coarse grid and still get sharp lighting at every pixel.
 */

/** The light source is at the upper left. */
export const LIGHT_DIRECTION_X = 0.9;
export const LIGHT_DIRECTION_Y = 1.2;
export const RIPPLE_SHADING = 0.35;
/** The maximum diffuse term from ripples. Higher table entries are reserved for the wind's caustic lines. */
export const MAX_RIPPLE_DIFFUSE = 0.7;
/** The wind's diffuse factor. Wind has no specular term, which would cover the image with white spots. */
export const WIND_SHADING = 0.12;
/** A reflection's diffuse term per unit of slope away from the viewer, which reflects more sky. */
export const REFLECTED_DIFFUSE = 1.1;
/** Ripples also add a specular term, to be visible on dark water. It is capped at `GLINT_THRESHOLD`. */
export const REFLECTED_SPECULAR = 0.45;
export const GLINT_THRESHOLD = 0.27;

/** Returns how strongly curvature focuses light on the bottom. It saturates with depth, as blur dominates. */
export function getFocusFactor({ depth, refractiveIndex, wavelength }: Optics): number {
  const shiftPerSlope = depth * (1 - 1 / refractiveIndex);
  return shiftPerSlope / (1 + (2 * shiftPerSlope) / wavelength);
}

export const LIGHT_SAMPLES = 2048;

/**
 * Returns a gain and a bias for the diffuse term, then for the specular term, at each of
 * `LIGHT_SAMPLES` steps from −1 to 1. The lit color is `color · (sum of gains) + (sum of biases)`,
 * which stays within 0…2.
 */
export function createLightTable(light: number): Float32Array {
  const table = new Float32Array(4 * LIGHT_SAMPLES);
  // Scales an effect of 0…1 by `light` without leaving that range.
  const scaleByLight = (effect: number): number => 1 - (1 - 0.999 * effect) ** light;
  for (let i = 0; i < LIGHT_SAMPLES; i++) {
    const value = (2 * i) / LIGHT_SAMPLES - 1;
    const positive = Math.max(value, 0);
    const negative = Math.max(-value, 0);

    const shade = scaleByLight(Math.tanh(1.5 * negative));
    const caustic = scaleByLight(
      0.22 * Math.tanh(4 * positive) + 0.7 * smoothstep((positive - 0.28) / 0.36),
    );
    const causticLine = scaleByLight(
      smoothstep((positive - MAX_RIPPLE_DIFFUSE + 0.12) / (1.12 - MAX_RIPPLE_DIFFUSE)),
    );
    const sky = 0.12 * Math.tanh(4 * positive) + 0.05 * smoothstep(3 * negative);
    // The highlight dims again past the mirror angle, which keeps it a thin line.
    const highlight =
      smoothstep((positive - GLINT_THRESHOLD) / 0.22) *
      (1 - 0.75 * smoothstep((positive - 0.46) / 0.24));
    const glint = scaleByLight(sky + 0.7 * highlight);

    table[4 * i] = 1 + 0.24 * caustic + 0.32 * causticLine - 0.3 * shade;
    table[4 * i + 1] = 0.09 * caustic + 0.01 * causticLine;
    table[4 * i + 2] = -0.68 * glint;
    table[4 * i + 3] = glint;
  }
  return table;
}
