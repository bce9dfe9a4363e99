import type { Perspective } from './optics/perspective.js';
import type { Rect, Size } from './rect.js';

/**
 * Sets `bounds` to the pixel bounds of a ring on the water plane. Returns false if it is outside
 * the view.
 */
export function computeRingBounds(
  bounds: Rect,
  view: Size,
  perspective: Perspective,
  x: number,
  y: number,
  inner: number,
  outer: number,
): boolean {
  const farthestRow = perspective.farthestRow;
  // The visible part of the plane is widest in the farthest row.
  const left = perspective.getPlaneX(0, farthestRow) - x;
  const right = perspective.getPlaneX(view.width, farthestRow) - x;
  const top = perspective.getPlaneY(farthestRow) - y;
  const bottom = perspective.getPlaneY(view.height) - y;
  const minDistanceSquared = Math.max(left, -right, 0) ** 2 + Math.max(top, -bottom, 0) ** 2;
  const maxDistanceSquared = Math.max(-left, right) ** 2 + Math.max(-top, bottom) ** 2;
  if (minDistanceSquared >= outer * outer || maxDistanceSquared <= inner * inner) return false;

  const topRow = perspective.getViewY(y + Math.max(top, -outer));
  const bottomRow = perspective.getViewY(y + Math.min(bottom, outer));
  bounds.set(
    Math.floor(
      Math.min(perspective.getViewX(x - outer, topRow), perspective.getViewX(x - outer, bottomRow)),
    ) | 0,
    Math.floor(topRow) | 0,
    Math.ceil(
      Math.max(perspective.getViewX(x + outer, topRow), perspective.getViewX(x + outer, bottomRow)),
    ) | 0,
    Math.ceil(bottomRow) | 0,
  );
  return true;
}
