import { mix } from '../math.js';
import { blendPixels, getPixelWords, type Pixels } from '../raster/pixels.js';
import { countRowsAboveHorizon } from './perspective.js';

/** The water's base color, which replaces the reflection as the viewing angle gets steeper. */
export const WATER_COLOR = [9, 26, 36] as const;
/** The weight of `WATER_COLOR` at evenly spaced rows from the horizon to the bottom edge. */
export const REFLECTION_FADE_STOPS = [0.16, 0.34, 0.47, 0.56];
/** If the water is taller than the reflected area, this fraction of that area is not stretched. */
const UNSTRETCHED_FRACTION = 0.7;
const ALPHA_MASK = 255 << 24;

/** A range of water rows and the range of source rows that it reflects, both counted from the horizon. */
export interface Band {
  readonly from: number;
  readonly to: number;
  readonly sourceFrom: number;
  readonly sourceTo: number;
}

/** Maps `rowsAbove` source rows onto `rowsBelow` water rows. The top, mostly sky, is stretched to fit. */
export function getReflectionBands(rowsAbove: number, rowsBelow: number): Band[] {
  if (rowsAbove >= rowsBelow)
    return [{ from: 0, to: rowsBelow, sourceFrom: 0, sourceTo: rowsBelow }];
  const splitRow = Math.floor(UNSTRETCHED_FRACTION * rowsAbove);
  return [
    { from: 0, to: splitRow, sourceFrom: 0, sourceTo: splitRow },
    { from: splitRow, to: rowsBelow, sourceFrom: splitRow, sourceTo: rowsAbove },
  ];
}

/**
 * Draws the reflection below the horizon of `image`, weighted by `mask`. source/mirror.ts is the
 * canvas equivalent.
 */
export function applyReflection(image: Pixels, horizon: number, mask: Pixels | undefined): void {
  const { width, height } = image;
  const words = getPixelWords(image);
  const color = WATER_COLOR[0] | (WATER_COLOR[1] << 8) | (WATER_COLOR[2] << 16);
  const rowsAbove = countRowsAboveHorizon(horizon, height);
  const rowsBelow = height - rowsAbove;
  for (const { from, to, sourceFrom, sourceTo } of rowsAbove
    ? getReflectionBands(rowsAbove, rowsBelow)
    : []) {
    for (let row = from; row < to; row++) {
      const sourceY = rowsAbove - 0.5 - mix(sourceFrom, sourceTo, (row + 0.5 - from) / (to - from));
      const upperRow = Math.max(Math.floor(sourceY), 0);
      const fraction = Math.max(sourceY - upperRow, 0);
      const stop = ((row + 0.5) / rowsBelow) * (REFLECTION_FADE_STOPS.length - 1);
      const fadeWeight = mix(
        REFLECTION_FADE_STOPS[stop | 0],
        REFLECTION_FADE_STOPS[(stop | 0) + 1],
        stop % 1,
      );
      const lowerRow = upperRow + Math.ceil(fraction);
      for (let x = 0, index = (rowsAbove + row) * width; x < width; x++, index++) {
        const sampled = blendPixels(
          words[upperRow * width + x],
          words[lowerRow * width + x],
          fraction,
        );
        const faded = blendPixels(sampled, (sampled & ALPHA_MASK) | color, fadeWeight);
        words[index] = mask
          ? blendPixels(words[index], faded, mask.data[4 * index + 3] / 255)
          : faded;
      }
    }
  }
}
