import type { Size } from '../rect.js';

/** RGBA bytes with straight alpha, row by row. `ImageData` is one. */
export interface Pixels extends Size {
  readonly data: Uint8ClampedArray | Uint8Array;
}

/** Returns a view of `data` with one word per pixel: red in the low byte, alpha in the high byte. */
export const getPixelWords = ({ data }: Pixels): Int32Array =>
  new Int32Array(data.buffer, data.byteOffset, data.length / 4);

export function isOpaque(words: Int32Array): boolean {
  let commonBits = -1;
  for (let i = 0; i < words.length; i++) commonBits &= words[i];
  return commonBits >> 24 === -1;
}

export const RED_BLUE_MASK = 0x00ff00ff;
export const GREEN_MASK = 0x0000ff00;

/** Interpolates between two pixel words by `fraction`. */
export function blendPixels(from: number, to: number, fraction: number): number {
  const toAlpha = (to >>> 24) * fraction;
  const alpha = (from >>> 24) * (1 - fraction) + toAlpha;
  // Weights colors by alpha, so that the color of transparent pixels does not bleed.
  const weight = ((256 * toAlpha) / (alpha || 1) + 0.5) | 0;
  const redBlue =
    Math.imul(from & RED_BLUE_MASK, 256 - weight) +
    Math.imul(to & RED_BLUE_MASK, weight) +
    0x800080;
  const green =
    Math.imul(from & GREEN_MASK, 256 - weight) + Math.imul(to & GREEN_MASK, weight) + 0x8000;
  return ((alpha + 0.5) << 24) | ((redBlue >> 8) & RED_BLUE_MASK) | ((green >> 8) & GREEN_MASK);
}
