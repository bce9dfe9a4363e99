import type { Box, Point } from '../../dom/box.js';
import { IS_WEBKIT, resolveLength, splitValue } from '../../dom/css.js';
import type { Size } from '../../kernel/rect.js';
import { positionBox, getFitScale } from '../fit.js';

/** The computed `background-size`, `-position` and `-repeat` of one layer. */
export interface Tiling {
  readonly size: string;
  readonly position: string;
  readonly repeat: string;
}

export interface Tile {
  readonly box: Box;
  /** The distance between tile origins, or 0 on an axis without repetition. */
  readonly period: Point;
}

/** Computes a tile's size, position and period in `area`. A gradient has no `naturalSize`. */
export function layOutTile(naturalSize: Size | undefined, area: Box, tiling: Tiling): Tile {
  const areaSize = area.slice(2);
  const [sizeX, sizeY = 'auto'] = splitValue(tiling.size, ' ');
  const [repeatX, repeatY = repeatX] = tiling.repeat
    .replace('repeat-x', 'repeat no-repeat')
    .replace('repeat-y', 'no-repeat repeat')
    .split(' ');
  const repeats = [repeatX, repeatY];

  // `auto`, `cover` and `contain` resolve to NaN.
  let size = [resolveLength(sizeX, areaSize[0]), resolveLength(sizeY, areaSize[1])];
  const baseSize = naturalSize ? [naturalSize.width, naturalSize.height] : areaSize;
  const specifiedScale =
    naturalSize && size.map((length, axis) => length / baseSize[axis]).find((scale) => scale >= 0);
  const scale = (naturalSize && getFitScale(sizeX, naturalSize, area)) ?? specifiedScale ?? 1;
  size = size.map((length, axis) => (isNaN(length) ? baseSize[axis] * scale : length));

  const stretch = size.map((length, axis) =>
    repeats[axis] === 'round'
      ? areaSize[axis] / Math.max(Math.round(areaSize[axis] / length), 1) / length
      : 0,
  );
  const isAuto = [sizeX === 'auto', sizeY === 'auto' && !/^co/.test(sizeX)];
  size = size.map(
    (length, axis) => length * (stretch[axis] || (isAuto[axis] && stretch[1 - axis]) || 1),
  );

  const box = positionBox(size[0], size[1], area, tiling.position);
  const period = size.map((length, axis) => {
    if (repeats[axis] !== 'space') return repeats[axis] === 'no-repeat' ? 0 : length;
    const count = Math.floor(areaSize[axis] / length);
    if (count < 2) return 0;
    box[axis] = area[axis];
    return (areaSize[axis] - length) / (count - 1);
  }) as Point;
  return { box, period };
}

/** WebKit places the first tile exactly, then rounds the size of each to device pixels. */
export function snapTile({ box, period }: Tile, clip: Box): Tile {
  if (!IS_WEBKIT) return { box, period };
  const snap = (length: number): number => Math.round(length * devicePixelRatio) / devicePixelRatio;
  const [x, y] = period.map(
    (step, axis) => box[axis] - (step && step * Math.ceil((box[axis] - clip[axis]) / step)),
  );
  const [width, height] = period.map((step, axis) => (step ? snap(box[axis + 2]) : box[axis + 2]));
  return { box: [x, y, width, height], period: period.map(snap) as Point };
}

/** Returns the region that a layer's tiles span: `clip` on a repeating axis, otherwise `box`. */
export function getTiledExtent({ box, period }: { box: Box; period?: Point }, clip: Box): Box {
  const [boxX, boxY] = [0, 1].map((axis) => (period?.[axis] ? clip : box));
  return [boxX[0], boxY[1], boxX[2], boxY[3]];
}
