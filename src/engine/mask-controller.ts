import type { Host } from '../element/host.js';
import type { MaskDistanceField } from '../kernel/mask-distance-field.js';
import { isSvg } from '../source/load.js';
import { createMaskField, loadMask } from '../source/mask-field.js';
import type { Bitmap } from '../source/source.js';
import type { Viewport } from '../source/viewport.js';
import { warn } from '../warn.js';

/** How long a field outlives `release`, because further drops often follow. */
const CACHE_TTL_MS = 1000;

interface CacheEntry {
  readonly field: MaskDistanceField;
  readonly viewport: Viewport;
}

const getLayoutKey = ({ crop, layout }: Viewport): string => JSON.stringify([crop, layout.mask]);
const getPixelKey = ({ view, mask }: Viewport): string =>
  JSON.stringify([view.width, view.height, view.scale, mask]);

/** Loads the `mask` image, and caches its distance field. */
export class MaskController {
  bitmap?: Bitmap;

  readonly #host: Host;
  readonly #onLoad: () => void;
  #url = '';
  #cache?: CacheEntry;
  #evictionTimer?: number;

  constructor(host: Host, onLoad: () => void) {
    this.#host = host;
    this.#onLoad = onLoad;
  }

  /** False while a mask is loading or has failed. Nothing is drawn then, so that land never moves. */
  get isReady(): boolean {
    return this.#url === this.#host.mask && !!this.bitmap === !!this.#url;
  }

  update(): void {
    if (this.#host.mask === this.#url) return;
    this.#url = this.#host.mask;
    this.bitmap = undefined;
    if (this.#url) void this.#load(this.#url);
  }

  /** Returns undefined if `viewport` has no readable mask. */
  getField(viewport: Viewport): MaskDistanceField | undefined {
    return this.#getEntry(viewport, getPixelKey)?.field;
  }

  /** Tests a point of the source against a cached field of any resolution. */
  isOnWater(viewport: Viewport, x: number, y: number): boolean {
    const entry = this.#getEntry(viewport, getLayoutKey);
    if (!entry) return true;
    const { left, top, scale } = entry.viewport.view;
    return entry.field.isWet(Math.max((x - left) * scale, 0), Math.max((y - top) * scale, 0));
  }

  release(): void {
    if (this.#cache)
      this.#evictionTimer ??= setTimeout(() => (this.#cache = undefined), CACHE_TTL_MS);
  }

  #getEntry(viewport: Viewport, getKey: (viewport: Viewport) => string): CacheEntry | undefined {
    const { view, mask } = viewport;
    if (!mask || !this.bitmap?.readable) return undefined;
    clearTimeout(this.#evictionTimer);
    this.#evictionTimer = undefined;
    if (!this.#cache || getKey(this.#cache.viewport) !== getKey(viewport))
      this.#cache = { field: createMaskField(mask, view, isSvg(this.#url)), viewport };
    return this.#cache;
  }

  async #load(url: string): Promise<void> {
    const bitmap = await loadMask(url);
    if (url !== this.#url) return;
    if (!bitmap) return warn(`mask="${url}" failed to load, so no water is drawn.`);
    this.bitmap = bitmap;
    this.#onLoad();
  }
}
