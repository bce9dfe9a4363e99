import type { View } from '../field.js';
import { mix, smoothstep } from '../math.js';

/** The maximum height-to-width ratio of a ring at the bottom edge. It is halved at `HALF_ASPECT_DISTANCE`. */
const MAX_ASPECT = 0.85;
/** The distance from the bottom edge up to the horizon, in image heights. */
const HALF_ASPECT_DISTANCE = 0.32;
/** The horizons, in percent, between which the view blends from reflection to refraction. */
const REFLECTION_HORIZON = -10;
const REFRACTION_HORIZON = -90;
const MIN_PERSPECTIVE_SCALE = 0.04;

/** The shift of a reflection relative to refraction, and the exponent of its falloff with distance. */
export const REFLECTED_SHIFT = 2.3;
export const REFLECTED_FALLOFF = 0.7;

/** A wave fades out over `WAVE_FADE_ROWS` of on-screen height, and is invisible at `MIN_WAVE_ROWS`. */
export const MIN_WAVE_ROWS = 2;
export const WAVE_FADE_ROWS = 2.5;
export const FULL_WAVE_ROWS = MIN_WAVE_ROWS + WAVE_FADE_ROWS;

/** Returns the weight of a wave that is `rows` high on screen. Shorter waves fade out to prevent aliasing. */
export const getWaveVisibility = (rows: number): number =>
  smoothstep((rows - MIN_WAVE_ROWS) / WAVE_FADE_ROWS);

/** Returns the number of image rows that a mirror reflects. At 0 there is no reflection. */
export const countRowsAboveHorizon = (horizon: number, height: number): number =>
  Math.max(Math.ceil((horizon * height) / 100), 0);

/**
 * A pinhole camera that maps view pixels to the water plane. The plane's origin is the center of
 * the image's bottom edge, and its unit is one pixel there. Without a horizon the camera points
 * straight down, and the same formulas reduce to a translation.
 */
export class Perspective {
  readonly centerX: number;
  readonly bottom: number;
  /** The row at which the water ends. */
  readonly horizon: number = -Infinity;
  /** The reciprocal of the distance from the bottom edge to the horizon. */
  readonly convergence: number = 0;
  /** The height-to-width ratio of a ring at the bottom edge. */
  readonly aspect: number = 1;
  /** From 0 for pure reflection to 1 for pure refraction. */
  readonly refractionWeight: number = 1;
  readonly #rowHeight: number;

  /** `horizon` is a percentage of the image height, from the top. */
  constructor({ imageBox: [left, top, width, height], scale }: View, horizon: number | null) {
    this.centerX = left + width / 2;
    this.bottom = top + height;
    this.#rowHeight = Math.max(scale, 1);
    if (horizon === null) return;
    const horizonDistance = 1 - horizon / 100;
    this.horizon = top + (horizon * height) / 100;
    this.convergence = 1 / (horizonDistance * height);
    this.aspect = (MAX_ASPECT * horizonDistance) / (horizonDistance + HALF_ASPECT_DISTANCE);
    this.refractionWeight = smoothstep(
      (horizon - REFLECTION_HORIZON) / (REFRACTION_HORIZON - REFLECTION_HORIZON),
    );
  }

  /** The first pixel row that is entirely below the horizon. */
  get firstRow(): number {
    return Math.max(Math.ceil(this.horizon), 0);
  }

  /** The farthest row in which a wave can be visible. */
  get farthestRow(): number {
    return this.convergence
      ? Math.max(this.horizon + MIN_PERSPECTIVE_SCALE / this.convergence, 0)
      : 0;
  }

  /** Returns the apparent scale at row `y`: 1 at the bottom edge and 0 at the horizon. */
  getPerspectiveScale(y: number): number {
    return 1 + (y - this.bottom) * this.convergence;
  }

  getPlaneX(x: number, y: number): number {
    return (x - this.centerX) / this.getPerspectiveScale(y);
  }

  getPlaneY(y: number): number {
    return (y - this.bottom) / (this.aspect * this.getPerspectiveScale(y));
  }

  /** The inverse of `getPlaneX`. */
  getViewX(planeX: number, y: number): number {
    return this.centerX + planeX * this.getPerspectiveScale(y);
  }

  /** The inverse of `getPlaneY`. Returns Infinity for points behind the camera. */
  getViewY(planeY: number): number {
    const depth = 1 - this.aspect * planeY * this.convergence;
    return depth > 0 ? this.bottom + (this.aspect * planeY) / depth : Infinity;
  }

  /**
   * Returns the on-screen height, in CSS pixels, of `wavelength` at the bottom edge. The default
   * direction is for rings. Off center, lines toward the horizon slant, which also compresses the
   * waves that cross them.
   */
  getWaveRows(wavelength: number, x: number, directionX = 0.7, directionY = 1): number {
    if (!this.convergence) return FULL_WAVE_ROWS;
    const slant = directionX * (x - this.centerX) * this.convergence;
    return wavelength / Math.max(Math.hypot(directionY / this.aspect, slant), 1) / this.#rowHeight;
  }

  /** Returns the plane distance between two view points, or 0 if either is at or above the horizon. */
  getPlaneDistance(x: number, y: number, toX: number, toY: number): number {
    if (Math.min(y, toY) <= this.horizon) return 0;
    return Math.hypot(
      this.getPlaneX(toX, toY) - this.getPlaneX(x, y),
      this.getPlaneY(toY) - this.getPlaneY(y),
    );
  }

  /** Returns the scale of a shift's y component. `perspectiveScale` is the scale of its x component. */
  getShiftScaleY(perspectiveScale: number): number {
    const reflected = REFLECTED_SHIFT * perspectiveScale ** REFLECTED_FALLOFF;
    const refracted = this.aspect * perspectiveScale * perspectiveScale;
    // Reflection and refraction shift in opposite directions, so a signed blend would pass through
    // zero.
    return (
      mix(reflected, refracted, this.refractionWeight) * (this.refractionWeight < 0.5 ? -1 : 1)
    );
  }
}
