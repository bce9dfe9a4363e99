import type { Box } from '../dom/box.js';
import {
  createContext,
  drawWithSavedState,
  getColorSpace,
  releaseCanvas,
  type Context,
} from '../dom/canvas.js';
import type { Pixels } from '../kernel/raster/pixels.js';
import { Rect, type Size } from '../kernel/rect.js';
import type { DrawableFront } from './front.js';
import { LayerPainter } from './layer-painter.js';
import type { Layer } from './source.js';
import type { LayeredImage } from './viewport.js';

/** Draws a source's layers to an offscreen canvas, exactly as the page paints them. */
export class Rasterizer {
  /** Increases when the images or their pixels change. Moving fronts do not count. */
  version = 0;
  /** For each image after the first, the front behind which it is shown. */
  fronts: DrawableFront[] = [];
  /** Keeps the canvas off the GPU, where reading is slow. It applies from the next `dispose`. */
  willReadFrequently = false;

  readonly #bounds: Rect;
  readonly #painter: LayerPainter;
  #cachedContext?: Context;
  #images: LayeredImage[] = [];
  /** The part that the canvas holds, and the version that it was drawn from. */
  readonly #drawnRect = new Rect();
  #drawnVersion?: number;

  constructor(size: Size, layers?: Layer[]) {
    this.#bounds = new Rect(0, 0, size.width, size.height);
    this.#painter = new LayerPainter(size);
    if (layers) this.update([{ layers, opaque: false }], []);
  }

  get colorSpace(): PredefinedColorSpace {
    return getColorSpace(this.#context);
  }

  /** The video or canvas and its box, if that is the only layer. */
  get liveImage(): { image: TexImageSource; box: Box } | undefined {
    const [{ layers }, nextImage] = this.#images;
    const image = !nextImage && layers.length === 1 && layers[0].getLiveImage?.();
    return image ? { image, box: layers[0].box } : undefined;
  }

  update(images: LayeredImage[], fronts: DrawableFront[]): void {
    this.fronts = fronts;
    if (images === this.#images) return;
    // Every measurement creates new objects, so they are compared by value.
    if (JSON.stringify(images) !== JSON.stringify(this.#images)) {
      this.#painter.setLayers(images.flatMap(({ layers }) => layers));
      this.version++;
    }
    this.#images = images;
  }

  /** Returns a context that holds `rect`. The next call reuses it. */
  draw(rect = this.#bounds): Context {
    if (!this.#hasDrawn(rect) || !rect.contains(this.#drawnRect)) {
      this.#drawImages(rect, this.#images);
      this.#drawnRect.copy(rect);
      this.#drawnVersion = this.fronts.length ? undefined : this.version;
    }
    return this.#context;
  }

  read(rect = this.#bounds): ImageData {
    if (!this.#hasDrawn(rect)) return this.#drawAndRead(rect, this.#images);
    const [x, y] = [rect.left - this.#drawnRect.left, rect.top - this.#drawnRect.top];
    return this.#context.getImageData(x, y, rect.width, rect.height);
  }

  /** Reads each of a transition's images separately. */
  readEachImage(): Pixels[] {
    return this.#images.map((image) => this.#drawAndRead(this.#bounds, [image]));
  }

  /** Frees the pixels that `draw` returned. */
  releaseCanvas(): void {
    if (this.#cachedContext) releaseCanvas(this.#cachedContext);
    this.#drawnVersion = undefined;
  }

  /** Frees all pixels. The images can still be drawn again. */
  dispose(): void {
    this.releaseCanvas();
    this.#painter.dispose();
    this.#cachedContext = undefined;
    this.willReadFrequently = false;
  }

  get #context(): Context {
    return (this.#cachedContext ??= createContext(0, 0, this.willReadFrequently));
  }

  #hasDrawn(rect: Rect): boolean {
    return this.#drawnVersion === this.version && this.#drawnRect.contains(rect);
  }

  #drawAndRead(rect: Rect, images: LayeredImage[]): ImageData {
    this.#drawImages(rect, images);
    const pixels = this.#context.getImageData(0, 0, rect.width, rect.height);
    this.releaseCanvas();
    return pixels;
  }

  #drawImages({ left, top, width, height }: Rect, images: LayeredImage[]): void {
    const context = this.#context;
    const { canvas } = context;
    // Reallocating the canvas costs as much as drawing a video frame on it.
    if (canvas.width === width && canvas.height === height) context.reset();
    else Object.assign(canvas, { width, height });
    context.translate(-left, -top);
    this.#painter.isTransitioning = images.length > 1;
    images.forEach(({ layers, opaque }, index) => {
      const drawLayers = (target: Context): void => {
        for (const layer of layers)
          drawWithSavedState(target, () => this.#painter.draw(target, layer));
      };
      if (index) this.fronts[index - 1].draw(context, opaque, drawLayers);
      else drawLayers(context);
    });
    context.resetTransform();
  }
}
