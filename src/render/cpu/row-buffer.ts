import { getPixelWords } from '../../kernel/raster/pixels.js';
import type { Rect } from '../../kernel/rect.js';

/** Rows per batch: few enough to fit the CPU cache, and a multiple of most grid steps. */
export const BUFFER_ROWS = 60;

/** A strip of pixels as wide as the view, which the CPU fills and copies to a canvas. */
export class RowBuffer {
  readonly image: ImageData;
  readonly words: Int32Array;

  constructor(width: number, colorSpace: PredefinedColorSpace) {
    // Firefox does not support the settings argument, and throws if it is the third.
    const data = new Uint8ClampedArray(4 * width * BUFFER_ROWS);
    this.image = new ImageData(data, width, BUFFER_ROWS, { colorSpace });
    this.words = getPixelWords(this.image);
  }

  /** Sets the columns that `area` spans to the color `word`. */
  fill(word: number, area: Rect): void {
    const { words } = this;
    const { width } = this.image;
    for (let row = 0; row < words.length; row += width) {
      words.fill(word, row + area.left, row + area.right);
    }
  }
}
