import { LazyModule } from '../lazy-module.js';
import { fetchAnimatedFile } from './animated/format.js';
import type { AnimationPlayer } from './animated/player.js';
import { probePixelAccess } from './bitmap.js';
import { loadCorsImage } from './load.js';
import type { Bitmap, SourceStatus } from './source.js';

const playerModule = new LazyModule(() => import('./animated/player.js'));

/** Tracks the current file of an `<img>`, and loads a CORS copy if its pixels cannot be read. */
export class ImageFile {
  readonly #image: HTMLImageElement;
  readonly #onChange: () => void;
  #bitmap?: Bitmap;
  /** The URL that `#bitmap` shows. */
  #url = '';
  #copy?: HTMLImageElement;
  #animation?: AnimationPlayer;
  /** The URL that has been checked for an animation. */
  #checkedUrl = '';

  /** For an image that the page shows without an `<img>`. */
  static load(url: string, onChange: () => void): ImageFile {
    return new ImageFile(Object.assign(new Image(), { src: url }), onChange);
  }

  constructor(image: HTMLImageElement, onChange: () => void) {
    this.#image = image;
    this.#onChange = onChange;
    for (const type of ['load', 'error']) image.addEventListener(type, this);
  }

  get url(): string {
    return this.#image.currentSrc || this.#image.src;
  }

  get status(): SourceStatus {
    const { complete, naturalWidth, naturalHeight } = this.#image;
    if (!complete || !this.url) return 'loading';
    return naturalWidth && naturalHeight ? 'ready' : 'error';
  }

  get isDecoded(): boolean {
    return this.status !== 'ready' || (!!this.#bitmap && this.url === this.#url);
  }

  /** Returns the current frame. An animation's frame is closed when the next is decoded. */
  getBitmap(): Bitmap | undefined {
    const getFirstFrame = this.getFirstFrame();
    return getFirstFrame && (this.#animation?.bitmap ?? getFirstFrame);
  }

  /** While a new URL loads, this returns the previous bitmap, which the page still shows. */
  getFirstFrame(): Bitmap | undefined {
    const image = this.#image;
    const { status, url } = this;
    if (status === 'loading') return this.#bitmap;
    if (status === 'error') return (this.#bitmap = undefined);
    // `sizes` changes the natural size of an image from `srcset`, but not its URL.
    const size = { width: image.naturalWidth, height: image.naturalHeight };
    if (!this.#bitmap || url !== this.#url) {
      this.#url = url;
      this.#closeAnimation();
      this.#bitmap = { image, size, ...probePixelAccess(image) };
      if (!this.#bitmap.readable) void this.#loadCorsCopy(this.#bitmap);
    }
    Object.assign(this.#bitmap.size, size);
    return this.#bitmap;
  }

  /** Called for each drawn frame. It keeps an animated file decoding. */
  play(): void {
    if (this.#bitmap?.readable && this.#checkedUrl !== this.#url)
      void this.#openAnimation(this.#url);
    this.#animation?.play();
  }

  /** Returns the bitmap on a separate `Image`, which shares the browser's cached file. */
  copyBitmap(): Bitmap | undefined {
    const { crossOrigin, referrerPolicy } = this.#image;
    // Precedes `getFirstFrame`, whose CORS request may evict the file from WebKit's cache.
    if (this.#copy?.src !== this.url) {
      const properties = { crossOrigin, referrerPolicy, onload: this.#onChange, src: this.url };
      this.#copy = Object.assign(new Image(), properties);
    }
    const bitmap = this.getFirstFrame();
    if (bitmap?.image !== this.#image) return bitmap;
    return this.#copy.complete && this.#copy.naturalWidth
      ? { ...bitmap, image: this.#copy }
      : undefined;
  }

  invalidate(): void {
    this.#bitmap = this.#copy = undefined;
    this.#closeAnimation();
  }

  handleEvent(): void {
    this.#onChange();
  }

  dispose(): void {
    for (const type of ['load', 'error']) this.#image.removeEventListener(type, this);
    this.invalidate();
  }

  async #openAnimation(url: string): Promise<void> {
    this.#checkedUrl = url;
    const image = this.#image;
    const file = await fetchAnimatedFile(url, image.naturalWidth * image.naturalHeight);
    if (!file) return;
    await playerModule.load();
    if (url !== this.#checkedUrl || !playerModule.exports) return;
    this.#animation ??= new playerModule.exports.AnimationPlayer(image, url, file, this.#onChange);
    this.#animation.play();
  }

  #closeAnimation(): void {
    this.#animation?.dispose();
    this.#animation = undefined;
    this.#checkedUrl = '';
  }

  async #loadCorsCopy(unreadable: Bitmap): Promise<void> {
    const image = await loadCorsImage(this.#url);
    if (!image || this.#bitmap !== unreadable) return;
    this.#bitmap = { ...unreadable, image, ...probePixelAccess(image) };
    this.#onChange();
  }
}
