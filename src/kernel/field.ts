import type { Parameters } from './parameters.js';
import type { Perspective } from './optics/perspective.js';
import type { Box, Rect, Size } from './rect.js';

/** The pixel area that the water covers, and its origin in drop coordinates. */
export interface View extends Size {
  /** Pixels per CSS pixel. */
  readonly scale: number;
  readonly left: number;
  readonly top: number;
  /** The whole image, in view pixels. When cropped, it extends outside the view. */
  readonly imageBox: Readonly<Box>;
  /** The cropped area. It is larger than the view when much of it is off screen. */
  readonly area: Readonly<Box>;
}

/** Creates a view that covers a whole image. */
export function createView({ width, height }: Size, scale: number): View {
  const box = [0, 0, width, height] as const;
  return { width, height, scale, left: 0, top: 0, imageBox: box, area: box };
}

/** Numbers per entry of `Field.rings`, followed by the offset of each component. */
export const RING_STRIDE = 8;
export const CENTER_X = 0;
export const CENTER_Y = 1;
export const INNER_RADIUS = 2;
export const OUTER_RADIUS = 3;
/** The index in `Field.profiles` of the sample at the inner radius. */
export const FIRST_SAMPLE = 4;
export const SAMPLES_PER_PIXEL = 5;
/** Scales the whole profile: below 1 for a reflection. */
export const WEIGHT = 6;
/** The on-screen height of its waves at the image's bottom edge, in rows. */
export const RING_ROWS = 7;

/** `Field.profiles` grows by whole rows of this many samples, so that it fits a texture. */
export const PROFILE_ROW_LENGTH = 1024;

/** The parameters that determine refraction and lighting. */
export type Optics = Pick<Parameters, 'depth' | 'refractiveIndex' | 'light' | 'wavelength'>;

/** Parameters for tracing the wind's caustics. Lengths are in pixels. */
export interface Caustics {
  /** A ray's displacement per unit of slope. */
  readonly focalLength: number;
  /** The cell size and dimensions of the caustic map, in which rays accumulate. */
  readonly cellSize: number;
  readonly columns: number;
  readonly rows: number;
  /** The width, in cells, of the band around the map that also emits rays. */
  readonly margin: number;
  /** The size of the grid of rays. */
  readonly rayColumns: number;
  readonly rayRows: number;
  /** The range of the caustics' diffuse term, and its offset below zero. */
  readonly contrast: number;
  readonly shade: number;
}

/** One frame of wind. It has methods so that renderers need not import any code from wind/. */
export interface WindField {
  /** `TRAIN_STRIDE` numbers per wave train. */
  readonly trains: Float32Array<ArrayBuffer>;
  readonly trainCount: number;
  /** For each train, `WIND_SAMPLES` slopes over one period. */
  readonly slopes: Float32Array<ArrayBuffer>;
  /** Undefined if no caustics are visible. */
  readonly caustics: Caustics | undefined;
  /** Returns the x and y slope at `count` points, `step` pixels apart. The next call overwrites them. */
  computeRow(x: number, y: number, step: number, count: number): Float64Array;
  /** Traces and returns the caustic map, in rays per cell, row by row. Requires `caustics`. */
  traceCaustics(): Float32Array;
  /** Returns the diffuse term that the last traced map adds at a pixel of the view. */
  sampleCaustics(x: number, y: number): number;
}

/**
 * One frame of water as tables, so that renderers need no wave formulas: a radial profile per
 * ripple, a ring per instance of that profile, and a linear profile per wind train.
 */
export interface Field {
  view: View;
  optics: Optics;
  perspective: Perspective;
  /** Newest first, in water plane coordinates. */
  rings: Float32Array<ArrayBuffer>;
  ringCount: number;
  /** In CSS pixels. */
  profiles: Float32Array<ArrayBuffer>;
  sampleCount: number;
  /** Undefined while there is no wind. */
  wind: WindField | undefined;
  /**
   * The horizontal and vertical spacing, in pixels, of the grid nodes where waves are summed and
   * refracted.
   */
  step: number;
  rowStep: number;
  /**
   * The offset from the first node to the first pixel. With nodes on pixel corners, interpolation
   * smooths all pixels almost equally, so the grid is not visible in specular highlights.
   */
  inset: number;
  /** The x, y pairs of the supersampling positions within a pixel. Undefined if one sample does not alias. */
  taps: number[] | undefined;
  /** Contains every pixel that may differ from the source image. */
  bounds: Rect;
  /** An estimate of how many of those pixels do differ. */
  movingPixelCount: number;
}
