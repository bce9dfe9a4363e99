import { warn } from './warn.js';

/** Modules share chunks, so one failed request can fail several imports. */
let hasWarned = false;

/** A module that is imported on first use. Only the page's first failed import is reported. */
export class LazyModule<Exports> {
  /** Undefined until the import has succeeded. */
  exports?: Exports;
  /** Whether the import has succeeded or failed. */
  isSettled = false;

  readonly #importModule: () => Promise<Exports>;
  #promise?: Promise<void>;

  /** `importModule` must hold a literal `import()`, so that bundlers split there. */
  constructor(importModule: () => Promise<Exports>) {
    this.#importModule = importModule;
  }

  /** Never rejects. */
  load(): Promise<void> {
    return (this.#promise ??= this.#import());
  }

  async #import(): Promise<void> {
    try {
      this.exports = await this.#importModule();
    } catch (error) {
      if (!hasWarned)
        warn(`A script chunk failed to load, so its feature is disabled. ${String(error)}`);
      hasWarned = true;
    }
    this.isSettled = true;
  }
}
