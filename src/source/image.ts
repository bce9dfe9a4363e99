import { ImageFile } from './image-file.js';
import { ReplacedSource } from './replaced.js';
import type { Bitmap, SourceStatus } from './source.js';

export class ImageSource extends ReplacedSource<HTMLImageElement> {
  readonly isLive = false;
  readonly #file: ImageFile;

  constructor(image: HTMLImageElement, onChange: () => void) {
    super(image);
    this.#file = new ImageFile(image, onChange);
  }

  get status(): SourceStatus {
    return this.#file.status;
  }

  get url(): string {
    return this.#file.url;
  }

  get identity(): string {
    const { src, srcset, parentElement } = this.element;
    const sources = parentElement?.querySelectorAll<HTMLSourceElement>(
      ':scope:is(picture) > source',
    );
    return [src, srcset, ...Array.from(sources ?? [], (source) => source.srcset)].join(' ').trim();
  }

  get isDecoded(): boolean {
    return this.#file.isDecoded;
  }

  decode(): void {
    this.#file.getFirstFrame();
  }

  pollFrame(): boolean {
    this.#file.play();
    return false;
  }

  clearCache(): void {
    this.#file.invalidate();
  }

  override dispose(): void {
    this.#file.dispose();
  }

  protected getBitmap(): Bitmap | undefined {
    return this.#file.getBitmap();
  }

  protected copyBitmap(): Bitmap | undefined {
    return this.#file.copyBitmap();
  }
}
