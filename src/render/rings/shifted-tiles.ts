import type { Context } from '../../dom/canvas.js';
import type { Field } from '../../kernel/field.js';
import { GridRow, NODE_STRIDE, SUBPIXELS } from '../../kernel/raster/grid.js';
import type { MaskDistanceField } from '../../kernel/mask-distance-field.js';

/** The maximum tile count per frame, and the minimum tile area in CSS pixels. */
const MAX_TILES = 6000;
const MIN_TILE_AREA = 36;
/** A tile's width-to-height ratio in a reflecting view, where waves appear as horizontal streaks. */
const REFLECTION_TILE_ASPECT = 8;

/** Refracts an image whose pixels cannot be read, by copying each tile from its corners' sample positions. */
export class ShiftedTiles {
  #upper: GridRow;
  #lower: GridRow;

  constructor(width: number, mask: MaskDistanceField | undefined) {
    this.#upper = new GridRow(width, mask);
    this.#lower = new GridRow(width, mask);
  }

  draw(field: Field, { canvas }: Context, context: Context): void {
    const { bounds, view, perspective } = field;
    // Uses the view instead of `bounds`, so that the tile size is constant as a ring grows.
    const waterArea = view.width * (view.height - perspective.firstRow);
    const tileArea = Math.max(waterArea / MAX_TILES, MIN_TILE_AREA * view.scale ** 2);
    const height = Math.max(
      Math.round(
        Math.sqrt(tileArea / REFLECTION_TILE_ASPECT ** (1 - perspective.refractionWeight)),
      ),
      1,
    );
    const width = Math.ceil(tileArea / height);
    const grid = { ...field, step: width, rowStep: height };
    const columns = Math.ceil(bounds.right / width);

    let y = bounds.top - (bounds.top % height);
    this.#lower.compute(grid, y, columns + 1);
    for (; y < bounds.bottom; y += height) {
      [this.#upper, this.#lower] = [this.#lower, this.#upper];
      this.#lower.compute(grid, y + height, columns + 1);
      const upper = this.#upper.nodes;
      const lower = this.#lower.nodes;
      for (let column = (bounds.left / width) | 0; column < columns; column++) {
        const x = column * width;
        const offset = column * NODE_STRIDE;
        // Each side moves by the mean of its two corners.
        const left = (upper[offset] + lower[offset]) / (2 * SUBPIXELS);
        const right = (upper[offset + NODE_STRIDE] + lower[offset + NODE_STRIDE]) / (2 * SUBPIXELS);
        const top = (upper[offset + 1] + upper[offset + NODE_STRIDE + 1]) / (2 * SUBPIXELS);
        const bottom = (lower[offset + 1] + lower[offset + NODE_STRIDE + 1]) / (2 * SUBPIXELS);
        if (!(left || right || top || bottom)) continue;
        context.drawImage(
          canvas,
          x + left,
          y + top,
          width + right - left,
          height + bottom - top,
          x,
          y,
          width,
          height,
        );
      }
    }
  }
}
