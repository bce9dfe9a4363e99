import { getBorderBoxSize, type Point } from './box.js';
import { IS_FIREFOX, resolveLength, splitValue } from './css.js';
import { getPathToRoot } from './tree.js';

const TRANSLATION_PATTERN = /^(?:none|matrix\(1, 0, 0, 1, (.+), (.+)\))$/;

/**
 * Returns the offset from the device pixel grid, from 0 to 1 pixel, that translations give
 * `element`. All browsers snap layout positions to that grid, but only Firefox snaps translations.
 */
export function getSubpixelOffset(element: HTMLElement, pixelRatio: number): Point {
  const offset: Point = [0, 0];
  if (IS_FIREFOX) return offset;
  for (const box of getPathToRoot(element)) {
    const style = getComputedStyle(box);
    const { transform, translate, rotate, scale } = style;
    const matrix = TRANSLATION_PATTERN.exec(transform);
    if (!matrix || rotate !== 'none' || !/^(none|1)$/.test(scale)) return [0, 0];
    const size = translate === 'none' ? undefined : getBorderBoxSize(style, box);
    const [x, y = '0'] = splitValue(translate, ' ');
    offset[0] += Number(matrix[1] ?? 0) + (size ? resolveLength(x, size.width) : 0);
    offset[1] += Number(matrix[2] ?? 0) + (size ? resolveLength(y, size.height) : 0);
  }
  // Rounds to 1/64 pixel, the layout unit of browsers.
  return offset.map((length) => (Math.round(64 * length * pixelRatio) & 63) / 64) as Point;
}
