import type { Rect, Size } from '../../kernel/rect.js';
import {
  CENTER_X,
  CENTER_Y,
  INNER_RADIUS,
  OUTER_RADIUS,
  RING_STRIDE,
  type Field,
} from '../../kernel/field.js';

const TILE_SIZE = 16;

/** Non-overlapping rectangles that cover the moving water, so that the GPU shades few other pixels. */
export class DirtyTiles {
  /**
   * Left, top, right and bottom of each rectangle, at `RING_STRIDE` so that rings and tiles use one
   * vertex layout.
   */
  readonly corners: Float32Array;
  count = 0;
  readonly #dirty: Uint8Array;

  constructor({ width, height }: Size) {
    const columns = Math.ceil(width / TILE_SIZE) + 1;
    const rows = Math.ceil(height / TILE_SIZE);
    this.corners = new Float32Array(RING_STRIDE * rows * Math.ceil(columns / 2));
    this.#dirty = new Uint8Array(columns);
  }

  coverAll({ left, top, right, bottom }: Rect): void {
    this.count = 0;
    this.#add(left, top, right, bottom);
  }

  /** Requires a top-down view. */
  coverRings({ rings, ringCount, bounds, step, perspective }: Field): void {
    const dirty = this.#dirty;
    const columns = Math.ceil(bounds.width / TILE_SIZE);
    const originX = perspective.centerX - bounds.left;
    this.count = 0;
    for (let top = bounds.top; top < bounds.bottom; top += TILE_SIZE) {
      const tileCenterY = perspective.getPlaneY(top + TILE_SIZE / 2);
      for (let ring = 0; ring < ringCount * RING_STRIDE; ring += RING_STRIDE) {
        // A moving node affects pixels up to one grid step away.
        const outer = rings[ring + OUTER_RADIUS] + 1.5 * step + 1;
        const inner = Math.max(rings[ring + INNER_RADIUS] - 1.5 * step - 1, 0);
        const distanceY = Math.abs(tileCenterY - rings[ring + CENTER_Y]);
        const minDistanceY = Math.max(distanceY - TILE_SIZE / 2, 0);
        if (minDistanceY >= outer) continue;
        const maxDistanceY = distanceY + TILE_SIZE / 2;
        const centerX = originX + rings[ring + CENTER_X];
        const outerHalfWidth = Math.sqrt(outer * outer - minDistanceY * minDistanceY);
        const innerHalfWidth = Math.sqrt(Math.max(inner * inner - maxDistanceY * maxDistanceY, 0));
        for (let side = 0; side < 2; side++) {
          const from =
            Math.max((side ? centerX + innerHalfWidth : centerX - outerHalfWidth) / TILE_SIZE, 0) |
            0;
          const to =
            Math.min(
              Math.ceil((side ? centerX + outerHalfWidth : centerX - innerHalfWidth) / TILE_SIZE),
              columns,
            ) | 0;
          for (let column = from; column < to; column++) dirty[column] = 1;
        }
      }
      for (let column = 0; column < columns; column++) {
        const from = column;
        while (dirty[column]) dirty[column++] = 0;
        if (column > from)
          this.#add(
            bounds.left + from * TILE_SIZE,
            top,
            bounds.left + column * TILE_SIZE,
            top + TILE_SIZE,
          );
      }
    }
  }

  #add(left: number, top: number, right: number, bottom: number): void {
    const offset = RING_STRIDE * this.count++;
    this.corners[offset] = left;
    this.corners[offset + 1] = top;
    this.corners[offset + 2] = right;
    this.corners[offset + 3] = bottom;
  }
}
