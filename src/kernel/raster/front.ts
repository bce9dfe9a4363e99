import { clamp } from '../math.js';
import { blendPixels } from './pixels.js';

/** The boundary of a transition, in view pixels: an ellipse with the new image inside. */
export interface Front {
  readonly x: number;
  readonly y: number;
  /** The height-to-width ratio. */
  readonly aspect: number;
  /** The horizontal radii between which the new image blends into the old one. */
  readonly inner: number;
  readonly outer: number;
  /** Blends `incoming` into `base` behind the front. */
  blend(this: Front, base: Int32Array, incoming: Int32Array, width: number): void;
}

/** Implements `Front.blend`. */
export function blendBehindFront(
  this: Front,
  base: Int32Array,
  incoming: Int32Array,
  width: number,
): void {
  const { x, y, aspect, inner, outer } = this;
  for (let row = 0; row * width < base.length; row++) {
    const deltaY = (row + 0.5 - y) / aspect;
    if (Math.abs(deltaY) >= outer) continue;
    const [outerHalfWidth, innerHalfWidth] = [outer, inner].map((radius) =>
      radius > Math.abs(deltaY) ? Math.sqrt(radius * radius - deltaY * deltaY) : 0,
    );
    const [from, innerFrom, innerTo, to] = [
      x - outerHalfWidth,
      x - innerHalfWidth,
      x + innerHalfWidth,
      x + outerHalfWidth,
    ].map((edge) => clamp(Math.round(edge), 0, width));
    const start = row * width;
    base.set(incoming.subarray(start + innerFrom, start + innerTo), start + innerFrom);
    for (let column = from; column < to; column++) {
      if (column === innerFrom) column = innerTo;
      if (column === to) break;
      const deltaX = column + 0.5 - x;
      const weight = (outer - Math.sqrt(deltaX * deltaX + deltaY * deltaY)) / (outer - inner);
      const index = start + column;
      base[index] = blendPixels(base[index], incoming[index], clamp(weight, 0, 1));
    }
  }
}
