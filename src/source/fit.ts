import type { Box } from '../dom/box.js';
import { resolveLength, splitValue } from '../dom/css.js';
import type { Size } from '../kernel/rect.js';

/** Returns the scale factor that `keyword`, such as `cover`, gives an image in a box. */
export function getFitScale(
  keyword: string,
  naturalSize: Size,
  [, , width, height]: Box,
): number | undefined {
  const scaleX = width / naturalSize.width;
  const scaleY = height / naturalSize.height;
  const scales: Partial<Record<string, number>> = {
    cover: Math.max(scaleX, scaleY),
    contain: Math.min(scaleX, scaleY),
    'scale-down': Math.min(scaleX, scaleY, 1),
    none: 1,
  };
  return scales[keyword];
}

/** Positions a rectangle in `box` by a computed `object-position` or `background-position`. */
export function positionBox(width: number, height: number, box: Box, value: string): Box {
  const [x, y] = splitValue(value, ' ');
  return [
    box[0] + resolveLength(x, box[2] - width),
    box[1] + resolveLength(y, box[3] - height),
    width,
    height,
  ];
}

/** Applies `object-fit` and `object-position`. */
export function fitObject(naturalSize: Size, box: Box, fit: string, position: string): Box {
  const scale = getFitScale(fit, naturalSize, box);
  if (!scale) return box;
  return positionBox(naturalSize.width * scale, naturalSize.height * scale, box, position);
}

/** Scales `mask` to the image's width, so that one with the same aspect ratio aligns exactly. */
export const getMaskSize = (mask: Size, { width }: Size): Size => ({
  width,
  height: (width * mask.height) / mask.width,
});
