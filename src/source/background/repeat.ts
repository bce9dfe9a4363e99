import type { Box } from '../../dom/box.js';
import type { Context } from '../../dom/canvas.js';
import { drawSmooth, getSubpixelOffset } from '../layer-painter.js';
import type { Layer } from '../source.js';
import { getTiledExtent } from './tile.js';

/** Implements `Layer.drawRepeated`. */
export function drawRepeated(
  this: Layer,
  context: Context,
  view: Box,
  tile?: HTMLCanvasElement,
): void {
  const { box, period = [0, 0] } = this;
  if (tile) {
    const [x, y] = getSubpixelOffset(this);
    const pattern = context.createPattern(tile, 'repeat')!;
    // The tile's size is an integer, but the period may not be.
    const [a, d] = [period[0] / tile.width || 1, period[1] / tile.height || 1];
    pattern.setTransform({ a, d, e: box[0] - x, f: box[1] - y });
    context.fillStyle = pattern;
    return context.fillRect(...getTiledExtent(this, view));
  }
  // Only a few tiles that are too large to cache can be in view.
  const [columns, rows] = period.map((step, axis) => {
    if (!step) return [box[axis]];
    const first = box[axis] - Math.ceil(box[axis] / step) * step;
    const length = Math.ceil((view[axis + 2] - first) / step);
    return Array.from({ length }, (_, index) => Math.round(first + index * step));
  });
  for (const y of rows) for (const x of columns) drawSmooth(context, this, [x, y, box[2], box[3]]);
}
