import { createContext, type Context } from '../dom/canvas.js';
import { probePixelAccess } from './bitmap.js';
import { ImageFile } from './image-file.js';
import { ReplacedSource } from './replaced.js';
import type { Bitmap, SourceStatus } from './source.js';

/** Events after which the displayed content may differ. */
const CHANGE_EVENTS = [
  'error',
  'loadstart',
  'loadeddata',
  'canplay',
  'playing',
  'pause',
  'seeked',
  'resize',
  'emptied',
];

/** A video, or its poster while that is displayed. */
export class VideoSource extends ReplacedSource<HTMLVideoElement> {
  override readonly isCopyExact = false;
  readonly #onChange: () => void;
  readonly #listeners = new AbortController();
  #poster?: ImageFile;
  #bitmap?: Bitmap;
  #hasNewFrame = true;
  /** A copy of a recent frame, maintained after the first `copyBitmap`. */
  #frameCopy?: Context;
  #copiedBitmap?: Bitmap;

  constructor(video: HTMLVideoElement, onChange: () => void) {
    super(video);
    this.#onChange = onChange;
    // The capture phase also receives the `error` of a `<source>`.
    const options = { signal: this.#listeners.signal, capture: true };
    for (const type of ['resize', 'emptied']) {
      video.addEventListener(type, () => this.clearCache(), options);
    }
    video.addEventListener('timeupdate', () => this.#frameCopy && this.copyBitmap(), options);
    for (const type of CHANGE_EVENTS) video.addEventListener(type, onChange, options);
  }

  get url(): string {
    return this.element.currentSrc || this.element.src;
  }

  get identity(): string {
    return this.element.src || this.url;
  }

  get isLive(): boolean {
    return !this.element.paused;
  }

  get status(): SourceStatus {
    const video = this.element;
    // `NETWORK_NO_SOURCE` also occurs briefly after a source change, with a stale `currentSrc`.
    const haveAllSourcesFailed =
      video.networkState === video.NETWORK_NO_SOURCE &&
      Array.from(video.querySelectorAll('source')).some(({ src }) => src === video.currentSrc);
    if (video.error || haveAllSourcesFailed) return 'error';
    if (this.#poster && this.#poster.status !== 'error') return this.#poster.status;
    return video.readyState >= video.HAVE_CURRENT_DATA && video.videoWidth ? 'ready' : 'loading';
  }

  override refresh(): void {
    const { paused, played, currentTime, poster } = this.element;
    const posterUrl = paused && !played.length && !currentTime ? poster : '';
    if (posterUrl === (this.#poster?.url ?? '')) return;
    this.#poster?.dispose();
    this.#poster = posterUrl ? ImageFile.load(posterUrl, this.#onChange) : undefined;
  }

  pollFrame(): boolean {
    // A video that is seeking has nothing to draw.
    if (!this.#hasNewFrame || this.status !== 'ready') return false;
    this.#hasNewFrame = false;
    this.element.requestVideoFrameCallback(() => {
      this.#hasNewFrame = true;
      // Only a playing video is drawn in every frame.
      if (!this.isLive) this.#onChange();
    });
    return true;
  }

  clearCache(): void {
    this.#bitmap = undefined;
  }

  override dispose(): void {
    this.#listeners.abort();
    this.#poster?.dispose();
  }

  /** A video discards its frame as soon as its source changes, so a copy is kept up to date. */
  protected copyBitmap(): Bitmap | undefined {
    const bitmap = this.status === 'ready' ? this.getBitmap() : undefined;
    if (bitmap?.image !== this.element) return bitmap;
    const { width, height } = bitmap.size;
    if (!this.#frameCopy || this.#copiedBitmap !== bitmap)
      this.#frameCopy = createContext(width, height);
    this.#copiedBitmap = bitmap;
    this.#frameCopy.globalCompositeOperation = 'copy';
    this.#frameCopy.drawImage(this.element, 0, 0, width, height);
    return { ...bitmap, image: this.#frameCopy.canvas };
  }

  protected getBitmap(): Bitmap | undefined {
    const { element: image } = this;
    const poster = this.#poster?.getBitmap();
    if (poster || this.status !== 'ready') return poster ?? this.#bitmap;
    const size = { width: image.videoWidth, height: image.videoHeight };
    return (this.#bitmap ??= { image, size, ...probePixelAccess(image) });
  }
}
