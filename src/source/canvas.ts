import { probePixelAccess } from './bitmap.js';
import { ReplacedSource } from './replaced.js';
import type { Bitmap, SourceStatus } from './source.js';

export class CanvasSource extends ReplacedSource<HTMLCanvasElement> {
  readonly isLive = true;
  readonly url = '';
  readonly identity = '';
  #bitmap?: Bitmap;

  get status(): SourceStatus {
    return this.element.width && this.element.height ? 'ready' : 'loading';
  }

  pollFrame(): boolean {
    return true;
  }

  clearCache(): void {
    this.#bitmap = undefined;
  }

  /** Needs no copy: a canvas changes only by being replaced, and then retains its pixels. */
  protected copyBitmap(): Bitmap | undefined {
    return this.getBitmap();
  }

  protected getBitmap(): Bitmap | undefined {
    const { element: image } = this;
    const { width, height } = image;
    if (this.status !== 'ready') return undefined;
    if (this.#bitmap?.size.width !== width || this.#bitmap.size.height !== height) {
      // It may be cleared at any moment, so it never counts as opaque.
      this.#bitmap = { image, size: { width, height }, ...probePixelAccess(image), opaque: false };
    }
    return this.#bitmap;
  }
}
