import { createContext, type Context } from '../../dom/canvas.js';
import type { Field } from '../../kernel/field.js';
import type { MaskDistanceField } from '../../kernel/mask-distance-field.js';
import { Displacer, PADDING_ROWS } from '../../kernel/raster/displacer.js';
import { getPixelWords, isOpaque, type Pixels } from '../../kernel/raster/pixels.js';
import { Rect } from '../../kernel/rect.js';
import type { CanvasWindow } from '../canvas-window.js';
import type { Renderer, RenderInput } from '../renderer.js';
import { BUFFER_ROWS, RowBuffer } from './row-buffer.js';

/** Pixels read beyond those required, so that a growing ripple seldom has to read more. */
const READ_AHEAD = 96;

/** Refracts the image on the CPU. It reads only the pixels that the waves have reached. */
export class CpuRenderer implements Renderer {
  readonly canvas: HTMLCanvasElement;

  readonly #input: RenderInput;
  readonly #context: Context;
  readonly #displacer: Displacer;
  readonly #buffer: RowBuffer;
  /** The part of the image that the displacer holds, and the version that it was read from. */
  #loadedRect = new Rect();
  #loadedVersion?: number;
  /** During a transition, the pixels of each image. */
  #transitionImages?: Pixels[];

  constructor(input: RenderInput, mask?: MaskDistanceField) {
    const { view, allowsGpu } = input.viewport;
    const pixels = new Int32Array(view.width * (view.height + PADDING_ROWS));
    input.image.willReadFrequently = true;
    this.#input = input;
    this.#context = createContext(0, 0, !allowsGpu);
    this.canvas = this.#context.canvas;
    this.#buffer = new RowBuffer(view.width, input.image.colorSpace);
    this.#displacer = new Displacer(pixels, view.width, mask);
    this.#displacer.beforeSampling = (rect) => this.#load(rect);
  }

  prepare(field: Field): void {
    const { image, coveredRect } = this.#input;
    this.#syncWithImage();
    if (this.#drawsStillImage(field)) image.draw(coveredRect);
    this.#load(field.bounds);
    this.#displacer.prepare(field);
  }

  render(field: Field, { bounds, dirtyRect }: CanvasWindow, isImageChanged: boolean): void {
    const { image, coveredRect } = this.#input;
    const { width } = field.view;
    const [displacer, buffer, context] = [this.#displacer, this.#buffer, this.#context];
    this.#syncWithImage();
    // Drawing still water directly avoids reading it, which for a video is most of the work.
    const drawsStillImage = isImageChanged && this.#drawsStillImage(field);
    if (drawsStillImage) {
      const [x, y] = [dirtyRect.left - bounds.left, dirtyRect.top - bounds.top];
      context.clearRect(x, y, dirtyRect.width, dirtyRect.height);
      context.drawImage(image.draw(dirtyRect).canvas, x, y);
    }
    const rect = drawsStillImage ? field.bounds : dirtyRect;
    if (rect.isEmpty) return;
    this.#load(rect);
    displacer.prepare(field);

    for (let top = rect.top; top < rect.bottom; top += BUFFER_ROWS) {
      const rowCount = Math.min(BUFFER_ROWS, rect.bottom - top);
      if (coveredRect.isEmpty) buffer.fill(0, rect);
      else buffer.words.set(displacer.pixels.subarray(top * width, (top + rowCount) * width));
      displacer.paint(field, buffer.words, top, top + rowCount);
      const [x, y] = [-bounds.left, top - bounds.top];
      context.putImageData(buffer.image, x, y, rect.left, 0, rect.width, rowCount);
    }
  }

  #drawsStillImage({ bounds }: Field): boolean {
    const { image, coveredRect } = this.#input;
    return !coveredRect.isEmpty && !image.fronts.length && !bounds.contains(coveredRect);
  }

  /** Discards the pixels of an outdated image and, during a transition, blends the images. */
  #syncWithImage(): void {
    const { image, viewport } = this.#input;
    if (image.version !== this.#loadedVersion) {
      this.#loadedVersion = image.version;
      this.#loadedRect = new Rect();
      this.#transitionImages = undefined;
    }
    if (!image.fronts.length) return;
    this.#displacer.load((this.#transitionImages ??= image.readEachImage()), image.fronts);
    this.#loadedRect.set(0, 0, viewport.view.width, viewport.view.height);
  }

  /** Extends the loaded rectangle to contain `required`. */
  #load(required: Rect): void {
    const loaded = this.#loadedRect;
    if (required.isEmpty || loaded.contains(required)) return;
    const { view } = this.#input.viewport;
    this.#loadedRect = new Rect().copy(required).pad(READ_AHEAD, view).include(loaded);
    if (loaded.isEmpty) return this.#read(this.#loadedRect);
    const { left, top, right, bottom } = this.#loadedRect;
    this.#read(new Rect(left, top, right, loaded.top));
    this.#read(new Rect(left, loaded.bottom, right, bottom));
    this.#read(new Rect(left, loaded.top, loaded.left, loaded.bottom));
    this.#read(new Rect(loaded.right, loaded.top, right, loaded.bottom));
  }

  #read(rect: Rect): void {
    if (rect.isEmpty) return;
    const { left, top, width, height } = rect;
    const displacer = this.#displacer;
    const words = getPixelWords(this.#input.image.read(rect));
    for (let row = 0; row < height; row++) {
      const rowWords = words.subarray(row * width, (row + 1) * width);
      displacer.pixels.set(rowWords, (top + row) * displacer.stride + left);
    }
    displacer.opaque &&= isOpaque(words);
  }
}
