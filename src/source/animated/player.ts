import { IS_FIREFOX } from '../../dom/css.js';
import { probePixelAccess } from '../bitmap.js';
import type { Bitmap } from '../source.js';

/** How long the decoder and the frame are retained after the last request. */
const CACHE_TTL_MS = 1000;
/** The capture interval for an animation that the browser plays. */
const POLL_INTERVAL_MS = 30;

/** A frame, and the time until the next. */
type Frame = [image: VideoFrame | ImageBitmap, remainingMs: number];

/**
 * Provides the frames of an animated image, because `drawImage` draws only the first. It runs only
 * while `play` is called repeatedly.
 */
export class AnimationPlayer {
  /** Undefined while stopped. Each frame is a new object. */
  bitmap?: Bitmap & { image: Frame[0] };

  readonly #image: HTMLImageElement;
  readonly #file: Blob;
  readonly #onChange: () => void;
  /** An estimate of when the page started the animation. */
  readonly #startMs: number;
  #decoder?: ImageDecoder;
  /** The end time of each frame, relative to the start of the first. */
  #endTimesMs?: number[];
  #isBusy = false;
  #timer?: number;
  #nextFrameMs = 0;

  constructor(image: HTMLImageElement, url: string, file: Blob, onChange: () => void) {
    const [timing] = performance.getEntriesByName(url) as (PerformanceResourceTiming | undefined)[];
    this.#image = image;
    this.#file = file;
    this.#startMs = timing?.responseEnd ?? 0;
    this.#onChange = onChange;
  }

  /** Schedules the next frame. `onChange` is called when it is available. */
  play(): void {
    if (this.#isBusy || this.#nextFrameMs === Infinity) return;
    this.#isBusy = true;
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => void this.#advance(), this.#nextFrameMs - performance.now());
  }

  dispose(): void {
    clearTimeout(this.#timer);
    this.#decoder?.close();
    this.bitmap?.image.close();
    this.#timer = this.#decoder = this.bitmap = undefined;
    this.#isBusy = false;
    this.#nextFrameMs = 0;
  }

  async #advance(): Promise<void> {
    const timer = this.#timer;
    // WebKit has no `ImageDecoder`, but its `createImageBitmap` captures the current frame.
    const usesDecoder = 'ImageDecoder' in globalThis;
    const request = usesDecoder ? this.#decodeCurrentFrame() : this.#captureFrame();
    const frame = await request.catch(() => undefined);
    if (timer !== this.#timer) return frame?.[0].close();
    if (!frame) return this.#decoder?.close();

    const [image, remainingMs] = frame;
    const { readable, opaque } = probePixelAccess(image);
    const size = { width: this.#image.naturalWidth, height: this.#image.naturalHeight };
    this.bitmap?.image.close();
    // A decoded frame may be out of sync with the page, so it has to replace the entire source.
    this.bitmap = { image, size, readable, opaque: opaque && !usesDecoder };
    this.#nextFrameMs = performance.now() + remainingMs;
    this.#isBusy = false;
    if (remainingMs < Infinity) this.#timer = setTimeout(() => this.#expire(), CACHE_TTL_MS);
    else this.#decoder?.close();
    this.#onChange();
  }

  #expire(): void {
    this.dispose();
    // Invalidates layouts that reference the closed frame.
    this.#onChange();
  }

  async #captureFrame(): Promise<Frame> {
    return [await createImageBitmap(this.#image), POLL_INTERVAL_MS];
  }

  /** Returns undefined if there is only one frame. */
  async #decodeCurrentFrame(): Promise<Frame | undefined> {
    const decoder = (this.#decoder ??= new ImageDecoder({
      data: this.#file.stream(),
      type: this.#file.type,
    }));
    await Promise.all([decoder.tracks.ready, decoder.completed]);
    const { frameCount, repetitionCount } = decoder.tracks.selectedTrack!;
    if (frameCount < 2) return undefined;
    const endTimesMs = (this.#endTimesMs ??= await getFrameEndTimes(decoder, frameCount));
    const periodMs = endTimesMs[frameCount - 1];
    const elapsedMs = Math.max(performance.now() - this.#startMs, 0);
    const isFinished = elapsedMs >= periodMs * (repetitionCount + 1);
    const frameIndex = isFinished
      ? frameCount - 1
      : endTimesMs.findIndex((endMs) => endMs > elapsedMs % periodMs);
    const image = await decodeFrame(decoder, frameIndex);
    return [image, isFinished ? Infinity : endTimesMs[frameIndex] - (elapsedMs % periodMs)];
  }
}

async function decodeFrame(decoder: ImageDecoder, frameIndex: number): Promise<VideoFrame> {
  const { image } = await decoder.decode({ frameIndex });
  // Firefox returns the same frame object again, even after it has been closed.
  return IS_FIREFOX ? image.clone() : image;
}

async function getFrameEndTimes(decoder: ImageDecoder, frameCount: number): Promise<number[]> {
  const endTimesMs = [];
  for (let frameIndex = 0, endMs = 0; frameIndex < frameCount; frameIndex++) {
    const image = await decodeFrame(decoder, frameIndex);
    const durationMs = (image.duration ?? 0) / 1000;
    // Browsers show a frame of 10 ms or less for 100 ms.
    endTimesMs.push((endMs += durationMs > 10 ? durationMs : 100));
    image.close();
  }
  return endTimesMs;
}
