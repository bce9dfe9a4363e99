import { Displacer } from '../../kernel/raster/displacer.js';
import type { Field } from '../../kernel/field.js';
import type { MaskDistanceField } from '../../kernel/mask-distance-field.js';
import { getColorSpace, createContext, releaseCanvas, type Context } from '../../dom/canvas.js';
import { RowBuffer, BUFFER_ROWS } from '../cpu/row-buffer.js';

const GRAY = 0xff808080 | 0;
/** The canvas size is rounded up to a multiple of this. */
const SIZE_STEP_PX = 128;

/** For each lit level of mid-gray, the translucent black or white with the same effect. */
const TINTS = Int32Array.from({ length: 256 }, (_, level) =>
  level < 128 ? ((128 - level) * 1.99) << 24 : (((level - 128) * 1.3) << 24) | 0xffffff,
);

/** Renders only the lighting, for compositing over an image whose pixels cannot be read. */
export class LightLayer {
  readonly #displacer: Displacer;
  readonly #buffer: RowBuffer;
  /** Holds the lighting of a field's bounds, at its origin. */
  readonly #tints = createContext(0, 0);

  constructor(width: number, maskField: MaskDistanceField | undefined) {
    this.#buffer = new RowBuffer(width, getColorSpace(this.#tints));
    // Refraction does not change a uniform gray image, so only the lighting remains.
    this.#displacer = new Displacer(new Int32Array(width + 1).fill(GRAY), width, maskField);
    this.#displacer.stride = 0;
  }

  #paint(field: Field): void {
    const { bounds, view } = field;
    const { left, right, width } = bounds;
    const { words, image } = this.#buffer;
    const { canvas } = this.#tints;
    for (const side of ['width', 'height'] as const)
      if (canvas[side] < bounds[side])
        canvas[side] = Math.ceil(bounds[side] / SIZE_STEP_PX) * SIZE_STEP_PX;
    this.#displacer.prepare(field);
    for (let top = bounds.top; top < bounds.bottom; top += BUFFER_ROWS) {
      const rowCount = Math.min(BUFFER_ROWS, bounds.bottom - top);
      this.#buffer.fill(GRAY, bounds);
      this.#displacer.paint(field, words, top, top + rowCount);
      for (let rowOffset = 0; rowOffset < rowCount * view.width; rowOffset += view.width) {
        for (let index = rowOffset + left; index < rowOffset + right; index++)
          words[index] = TINTS[words[index] & 255];
      }
      this.#tints.putImageData(image, -left, top - bounds.top, left, 0, width, rowCount);
    }
  }

  draw(field: Field, context: Context): void {
    const { left, top, width, height, isEmpty } = field.bounds;
    if (isEmpty || !field.optics.light) return;
    this.#paint(field);
    context.drawImage(this.#tints.canvas, 0, 0, width, height, left, top, width, height);
  }

  dispose(): void {
    releaseCanvas(this.#tints);
  }
}
