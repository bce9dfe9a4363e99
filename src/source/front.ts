import { drawWithSavedState, type Context } from '../dom/canvas.js';
import { replaceMasked } from '../dom/compositing.js';
import type { Front } from '../kernel/raster/front.js';

/** Larger than any view. */
const FILL_EXTENT_PX = 1e5;

export interface DrawableFront extends Front {
  /** The canvas equivalent of `blend`: replaces what is behind the front with what `draw` draws. */
  draw(context: Context, isOpaque: boolean, draw: (context: Context) => void): void;
}

export const toDrawableFront = (front: Front): DrawableFront => ({
  ...front,
  draw: (context, isOpaque, draw) => drawBehindFront(context, front, isOpaque, draw),
});

function drawBehindFront(
  context: Context,
  { x, y, aspect, inner, outer }: Front,
  isOpaque: boolean,
  draw: (context: Context) => void,
): void {
  if (outer <= 0) return;
  const drawMask = (target: Context): void =>
    drawWithSavedState(target, () => {
      const gradient = target.createRadialGradient(0, 0, Math.max(inner, 0), 0, 0, outer);
      gradient.addColorStop(0, `rgb(0 0 0 / ${Math.min(outer / (outer - inner), 1).toFixed(3)})`);
      gradient.addColorStop(1, 'transparent');
      target.transform(1, 0, 0, aspect, x, y);
      target.fillStyle = gradient;
      target.fillRect(-FILL_EXTENT_PX, -FILL_EXTENT_PX, 2 * FILL_EXTENT_PX, 2 * FILL_EXTENT_PX);
    });
  replaceMasked(context, drawMask, draw, isOpaque);
}
