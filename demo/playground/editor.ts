import { EMPTY_IMAGE_CONFIG, getImageConfig, type Config, type ImageConfig } from './config.js';
import { pushConfig, replaceConfig } from './history.js';
import { loadImageUrl, loadMask, loadPhoto, type LoadedMask } from './image-loader.js';
import { findPhoto, getPhotoName, persistPhoto, registerPhoto } from './photo-store.js';
import { INITIAL_CONFIG, usesCustomImage } from './presets.js';
import { drawMask } from './strokes.js';
import { parseFragment } from './url.js';

const LOADING_NOTICE_DELAY_MS = 300;

export interface Notice {
  text: string;
  /** Click handlers by button label. */
  actions: Record<string, () => unknown>;
}

/** Owns the current config and its files. A new image or mask is applied only once it has loaded. */
export class Editor {
  config: Config = { ...INITIAL_CONFIG, ...EMPTY_IMAGE_CONFIG };
  /** The loaded `config.image` or `config.photo`. */
  image?: HTMLImageElement;
  /** The loaded `config.mask`. */
  baseMask?: LoadedMask;
  /** The element's `mask`: `config.mask` with `config.strokes` drawn over it. */
  maskUrl = '';
  notice?: Notice;

  readonly #onChange: () => void;
  /** The changes whose files are loading. A later load supersedes them. */
  #pendingChanges?: Partial<Config>;
  /** The URL's image fields, for as long as a fallback image is shown instead. */
  #requestedImageConfig?: ImageConfig;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get canPaint(): boolean {
    return !!this.image && this.baseMask?.isReadable !== false;
  }

  /** Whether the displayed image is the requested one. */
  get isSettled(): boolean {
    return !this.#pendingChanges && !this.#requestedImageConfig;
  }

  /** Whether the displayed or pending image was supplied or painted by the visitor. */
  get hasCustomImage(): boolean {
    const config = { ...this.#requestedConfig, ...this.#pendingChanges };
    return usesCustomImage(config) || config.strokes.length > 0;
  }

  /** Replaces the current notice, or clears it if there is no `text`. */
  showNotice(text?: string, actions: Notice['actions'] = {}): void {
    this.notice = text ? { text, actions } : undefined;
    this.#onChange();
  }

  showError(error: unknown, actions: Notice['actions']): void {
    this.showNotice(error instanceof Error ? error.message : String(error), actions);
  }

  /** Applies `changes` that need no file to be loaded. */
  updateConfig(changes: Partial<Config>, { addHistoryEntry = false } = {}): void {
    const adoptsFallback =
      this.#requestedImageConfig && Object.keys(changes).some((name) => name in EMPTY_IMAGE_CONFIG);
    if (adoptsFallback) this.#requestedImageConfig = this.#pendingChanges = undefined;
    this.#applyChanges(changes);
    (addHistoryEntry || adoptsFallback ? pushConfig : replaceConfig)(this.#requestedConfig);
  }

  /** Loads the image and mask for `changes`, and adds a history entry. Resolves to true if applied. */
  async loadConfig(changes: Partial<Config>): Promise<boolean> {
    if (!(await this.#loadFiles(changes, () => this.loadConfig(changes)))) return false;
    this.#requestedImageConfig = undefined;
    pushConfig(this.config);
    return true;
  }

  async openPhoto(file: File): Promise<void> {
    const photo = registerPhoto(file);
    const isExpected = this.#requestedImageConfig?.photo || photo === this.config.photo;
    const imageConfig = isExpected ? getImageConfig(this.#requestedConfig) : EMPTY_IMAGE_CONFIG;
    if (!(await this.loadConfig({ ...imageConfig, photo }))) return;
    await persistPhoto(photo).catch(() =>
      this.showNotice('This browser would not store the photo, so choose it again after a reload.'),
    );
  }

  /** Applies the config in a URL fragment. If its image fails to load, the rest still applies. */
  async openFragment(fragment: string): Promise<void> {
    const { config = INITIAL_CONFIG, problem } = parseFragment(fragment);
    const imageConfig = {
      ...getImageConfig(config),
      image: config.photo ? '' : config.image || INITIAL_CONFIG.image,
    };
    this.#requestedImageConfig = imageConfig;
    this.#applyChanges({ ...config, ...getImageConfig(this.config) });
    if (!(await this.#loadFiles(imageConfig, () => this.openFragment(location.hash)))) return;
    this.#requestedImageConfig = undefined;
    if (problem) this.showNotice(`This address did not open in full. ${problem}`);
  }

  get #requestedConfig(): Config {
    return { ...this.config, ...this.#requestedImageConfig };
  }

  /** Resolves to true if `changes` were applied. */
  async #loadFiles(changes: Partial<Config>, retry: () => unknown): Promise<boolean> {
    const pendingChanges = (this.#pendingChanges = { ...changes });
    const isCurrent = () => this.#pendingChanges === pendingChanges;
    const timerId = setTimeout(() => {
      if (isCurrent()) this.showNotice('Loading…', { Cancel: () => this.#cancelLoad() });
    }, LOADING_NOTICE_DELAY_MS);
    const { image, photo, mask } = { ...this.config, ...changes };
    const isSameImage = image === this.config.image && photo === this.config.photo;
    const [imageResult, maskResult] = await Promise.allSettled([
      isSameImage ? this.image : photo ? loadStoredPhoto(photo) : loadImageUrl(image),
      mask === this.config.mask ? this.baseMask : mask ? loadMask(mask) : undefined,
    ]);
    clearTimeout(timerId);
    if (!isCurrent()) return false;

    const retryAction = { 'Try again': retry };
    if (imageResult.status === 'rejected') {
      await this.#cancelLoad();
      this.showError(imageResult.reason, photo ? {} : retryAction);
      return false;
    }
    if (maskResult.status === 'rejected') {
      // A new image is still applied, without its mask.
      if (isSameImage) await this.#cancelLoad();
      else this.#applyFiles(imageResult.value, undefined, { ...changes, mask: '' });
      this.showError(maskResult.reason, retryAction);
      return !isSameImage;
    }
    this.#applyFiles(imageResult.value, maskResult.value, { ...changes, mask });
    this.showNotice();
    return true;
  }

  #applyFiles(
    image: HTMLImageElement | undefined,
    baseMask: LoadedMask | undefined,
    changes: Partial<Config>,
  ): void {
    if (this.image && image !== this.image) URL.revokeObjectURL(this.image.src);
    this.#pendingChanges = undefined;
    this.image = image;
    this.baseMask = baseMask;
    this.#applyChanges({ strokes: this.config.strokes, ...changes });
  }

  /** Discards the pending changes, and shows a fallback image if the stage is empty. */
  async #cancelLoad(): Promise<void> {
    this.#pendingChanges = undefined;
    if (this.image) return;
    const fallbackImage = await loadImageUrl(INITIAL_CONFIG.image);
    if (!this.image && !this.#pendingChanges)
      this.#applyFiles(fallbackImage, undefined, getImageConfig(INITIAL_CONFIG));
  }

  #applyChanges(changes: Partial<Config>): void {
    const { mask, strokes } = (this.config = { ...this.config, ...changes });
    if ('strokes' in changes) {
      this.maskUrl =
        strokes.length && this.image && this.canPaint
          ? drawMask(this.image, this.baseMask?.image, strokes).canvas.toDataURL()
          : mask;
    }
    this.#onChange();
  }
}

async function loadStoredPhoto(key: string): Promise<HTMLImageElement> {
  const file = await findPhoto(key);
  if (file) return loadPhoto(file);
  throw new Error(
    `This look was made with ${getPhotoName(key)}, which is not in this browser. Choose it, or another photo, to see the look on it.`,
  );
}
