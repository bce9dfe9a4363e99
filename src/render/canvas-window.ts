import { Rect } from '../kernel/rect.js';
import type { Viewport } from '../source/viewport.js';

/** Added around the waves when the canvas grows, so that it is seldom resized. */
const GROWTH_MARGIN = 96;

/**
 * The part of the view that a canvas holds. Browsers copy all of a changed canvas in every frame,
 * so it is kept no larger than the moving water needs.
 */
export class CanvasWindow {
  readonly bounds = new Rect();
  /** The part whose pixels the current frame has to replace. */
  readonly dirtyRect = new Rect();

  readonly #canvas: HTMLCanvasElement;
  readonly #viewport: Viewport;
  readonly #previousWaveBounds = new Rect();

  constructor(canvas: HTMLCanvasElement, viewport: Viewport) {
    this.#canvas = canvas;
    this.#viewport = viewport;
  }

  /** Starts a frame that has waves in `waveBounds` and draws all of `required`. It may clear the canvas. */
  update(waveBounds: Rect, required: Rect): void {
    if (required.isEmpty || this.bounds.contains(required)) {
      this.dirtyRect.copy(this.#previousWaveBounds).include(required);
    } else {
      this.bounds.copy(required).pad(GROWTH_MARGIN, this.#viewport.view);
      this.dirtyRect.copy(required);
      this.applyTo(this.#canvas);
    }
    this.#previousWaveBounds.copy(waveBounds);
  }

  /** Gives `canvas` the window's size and position. */
  applyTo(canvas: HTMLCanvasElement): void {
    const { bounds } = this;
    const { view, offset, pixelRatio } = this.#viewport;
    const toCssPixels = (length: number): number => length / view.scale;
    const [x, y] = [offset[0] + bounds.left, offset[1] + bounds.top].map(toCssPixels);
    const exactSize = [bounds.width, bounds.height].map(toCssPixels);
    // Browsers round a box to device pixels, which a pinch zoom or a transform would magnify.
    const [width, height] = exactSize.map(
      (length) => Math.max(Math.round(length * pixelRatio), 1) / pixelRatio,
    );
    canvas.width = bounds.width;
    canvas.height = bounds.height;
    Object.assign(canvas.style, {
      position: 'absolute',
      left: 0,
      top: 0,
      // A change of `left` or `top` would count as a layout shift.
      translate: `${x}px ${y}px`,
      width: `${width}px`,
      height: `${height}px`,
      scale: view.scale === pixelRatio ? '' : `${exactSize[0] / width} ${exactSize[1] / height}`,
      transformOrigin: '0 0',
    });
  }
}
