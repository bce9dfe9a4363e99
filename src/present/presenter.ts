import type { LayoutTask } from '../dom/layout-task.js';
import type { Output } from '../render/surface.js';
import type { Viewport } from '../source/viewport.js';
import { Overlay } from './overlay.js';

/** Shows one scene's canvas in the overlay of its source. */
export class Presenter {
  readonly #container: HTMLElement;
  /** Holds the canvas, which is positioned from its corner. */
  readonly #slot = document.createElement('div');
  #overlay?: Overlay;
  /** The viewport that the overlay was last positioned for. */
  #viewport?: Viewport;

  /** `container` is the box for an overlay in the element's own shadow tree. */
  constructor(container: HTMLElement, onContextRestored: () => void) {
    this.#container = container;
    // When the GPU process restarts, a 2D canvas comes back blank. The event does not bubble.
    this.#slot.addEventListener('contextrestored', onContextRestored, true);
  }

  /** Whether the canvas has to replace the source, however opaque that is. */
  get requiresFullCover(): boolean {
    return !!this.#overlay?.requiresFullCover;
  }

  /** Makes sure that the source has an overlay at a valid position in the tree. */
  *attach(viewport: Viewport): LayoutTask {
    if (viewport === this.#viewport && !this.#overlay?.isDisposed) return;
    const overlay = yield* Overlay.acquire(viewport.source, this.#container);
    if (overlay === this.#overlay) return;
    yield 'write';
    this.dispose();
    this.#overlay = overlay;
    overlay.addSlot(this.#slot, false);
  }

  /** Shows `output`, and aligns the overlay with the source if either has changed. */
  *commit(output: Output | undefined, viewport: Viewport): LayoutTask {
    const overlay = this.#overlay;
    if (!overlay) return;
    this.show(output);
    if (viewport === this.#viewport && !overlay.needsUpdate) return;
    this.#viewport = viewport;
    yield* overlay.update(viewport);
  }

  show(output: Output | undefined): void {
    if (output && output.canvas.parentNode !== this.#slot) {
      output.canvas.part.value = 'canvas';
      this.#slot.append(output.canvas);
    }
    this.#overlay?.addSlot(this.#slot, !!output?.input.replacesSource);
  }

  dispose(): void {
    this.#overlay?.removeSlot(this.#slot);
    this.#overlay = this.#viewport = undefined;
  }
}
