import type { Pixels } from './raster/pixels.js';
import type { Size } from './rect.js';

type NamedNumbers = Record<string, number | undefined>;

/** Throws a `TypeError` unless every value is a finite number. Values in `optional` may be undefined. */
export function assertFinite(required: NamedNumbers, optional: NamedNumbers = {}): void {
  for (const [name, value] of Object.entries({ ...required, ...optional })) {
    if (!Number.isFinite(value) && (value !== undefined || name in required)) {
      throw new TypeError(`${name} must be a finite number; received ${String(value)}.`);
    }
  }
}

/** Throws unless `pixels` holds 8-bit RGBA data of `size`, which defaults to its own dimensions. */
export function assertPixels(name: string, pixels: Pixels | undefined, size?: Size): void {
  if (pixels?.data?.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError(
      `${name}.data must be a Uint8Array or Uint8ClampedArray (8 bits per channel).`,
    );
  }
  const { width, height } = size ?? pixels;
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new RangeError(
      `${name}.width and ${name}.height must be positive integers; received ${width}×${height}.`,
    );
  }
  if (
    pixels.width !== width ||
    pixels.height !== height ||
    pixels.data.length !== 4 * width * height
  ) {
    throw new RangeError(
      `${name} must contain ${width}×${height} RGBA pixels; received ${pixels.width}×${pixels.height} with ${pixels.data.length} bytes.`,
    );
  }
}
