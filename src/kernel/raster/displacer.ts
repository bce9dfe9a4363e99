import { MAX_STEP } from '../detail.js';
import type { Field } from '../field.js';
import { BLOCK_BITS, GridRow, NODE_STRIDE } from './grid.js';
import { blendPixels, isOpaque, getPixelWords, type Pixels } from './pixels.js';
import { Rect } from '../rect.js';
import { RunPainter, type SourceBuffer, type Run } from './run-painter.js';
import type { MaskDistanceField } from '../mask-distance-field.js';
import type { Front } from './front.js';

/** Padding rows required after the image, so that sampling needs no bounds check. */
export const PADDING_ROWS = 2;

/** Refracts and lights pixels on the CPU, skipping those under still water. */
export class Displacer implements SourceBuffer {
  /** Words per row of `pixels`. At 0, every row reads the first. */
  stride: number;
  /** Must be false if `pixels` has any transparency, which takes a slower path. */
  opaque = true;
  /** Called with the rectangle that is about to be sampled, so that `pixels` can be filled on demand. */
  beforeSampling?: (sampledRect: Rect) => void;

  readonly #sampledRect = new Rect();
  readonly #painter = new RunPainter(this);
  readonly #run: Run = { upper: [], lower: [], first: 0, end: 0, top: 0, bottom: 0 };
  /** The output of one tap for one row of cells. */
  readonly #tapPixels: Int32Array;
  #upper: GridRow;
  #lower: GridRow;

  /** `pixels` has one word per pixel, followed by `PADDING_ROWS` rows. */
  constructor(
    readonly pixels: Int32Array,
    width: number,
    mask?: MaskDistanceField,
  ) {
    this.stride = width;
    this.#tapPixels = new Int32Array(MAX_STEP * width);
    this.#upper = new GridRow(width, mask, true);
    this.#lower = new GridRow(width, mask, true);
  }

  /** Fills `pixels` with the first image, and blends each other image behind its front. */
  load([first, ...others]: Pixels[], fronts: Front[]): void {
    const image = this.pixels.subarray(0, first.width * first.height);
    image.set(getPixelWords(first));
    others.forEach((other, index) => fronts[index].blend(image, getPixelWords(other), first.width));
    this.opaque = isOpaque(image);
  }

  /** Runs the setup that is needed once per frame, before any strip is painted. */
  prepare(field: Field): void {
    if (field.wind?.caustics) field.wind.traceCaustics();
    this.#painter.setLight(field.optics.light);
  }

  /**
   * Writes the moving pixels of rows `top` to `bottom` (exclusive), leaving the others unchanged.
   * `target` has the view's width and starts at row `top`.
   */
  paint(field: Field, target: Int32Array, top: number, bottom: number): void {
    const { step, rowStep, bounds, view } = field;
    const from = Math.max(top, bounds.top);
    const to = Math.min(bottom, bounds.bottom);
    if (from >= to) return;

    const run = this.#run;
    const cellCount = Math.ceil(bounds.right / step);
    let y = from - (from % rowStep);
    this.#lower.compute(field, y, cellCount + 1);
    for (; y < to; y += rowStep) {
      const upper = this.#lower;
      const lower = this.#upper;
      this.#upper = upper;
      this.#lower = lower;
      lower.compute(field, y + rowStep, cellCount + 1);
      const maxShift = Math.max(upper.maxShift, lower.maxShift);
      this.beforeSampling?.(
        this.#sampledRect.set(bounds.left, y, bounds.right, y + rowStep).pad(maxShift, view),
      );

      run.upper = upper.nodes;
      run.lower = lower.nodes;
      run.top = Math.max(y, from);
      run.bottom = Math.min(y + rowStep, to);
      const start = (run.top - top) * view.width;
      // Each cell of a run has a moving corner.
      for (let cell = 0; cell < cellCount; cell++) {
        if ((upper.dirty[cell >> BLOCK_BITS] | lower.dirty[cell >> BLOCK_BITS]) === 0) {
          cell |= (1 << BLOCK_BITS) - 1;
        } else if (this.#isColumnMoving(cell + 1) || this.#isColumnMoving(cell)) {
          run.first = cell++;
          while (cell < cellCount && (this.#isColumnMoving(cell) || this.#isColumnMoving(cell + 1)))
            cell++;
          run.end = cell;
          this.#painter.paint(field, run, 0, target, start);
          if (field.taps) this.#averageTaps(field, run, target, start);
        }
      }
    }
  }

  /** Whether either node of `column` moves. The diffuse term is exactly 0 only in still water. */
  #isColumnMoving(column: number): boolean {
    const diffuseOffset = column * NODE_STRIDE + 2;
    return this.#upper.nodes[diffuseOffset] !== 0 || this.#lower.nodes[diffuseOffset] !== 0;
  }

  /** Averages the remaining taps into a run that has been painted with the first. */
  #averageTaps(field: Field, run: Run, target: Int32Array, start: number): void {
    const { step, view } = field;
    const tapPixels = this.#tapPixels;
    const right = Math.min(run.end * step, view.width);
    for (let tap = 1; 2 * tap < field.taps!.length; tap++) {
      const weight = 1 / (tap + 1);
      this.#painter.paint(field, run, tap, tapPixels, 0);
      for (let row = 0; row < (run.bottom - run.top) * view.width; row += view.width) {
        for (let index = row + run.first * step; index < row + right; index++) {
          target[start + index] = blendPixels(target[start + index], tapPixels[index], weight);
        }
      }
    }
  }
}
