/** Fractions of the screen's resolution. Each has about half the pixels of the one before. */
const RESOLUTIONS = [1, 0.7, 0.5, 0.35, 0.25, 0.18, 0.12];
/** The last level for slow frames. Those after it only keep extreme settings from stalling the page. */
const MAX_ADAPTIVE_LEVEL = 3;

/** Decisions use the median of this many frames, or of at least 3 that exceed `WINDOW_MS` in total. */
const WINDOW_FRAME_COUNT = 8;
const WINDOW_MS = 250;
/** A step down has helped if it reduces the time per sample to this fraction or less. */
const MIN_GAIN = 0.9;
/** After one that has not helped, frames must get this many times slower before the next. */
const RETRY_FACTOR = 1.5;

/** The samples that a frame may have before any time has been measured. */
const INITIAL_SAMPLE_LIMIT = 600_000;
/** Beyond that limit, a frame may have as many as the last one suggests will take this long. */
const MAX_FRAME_MS = 200;

/**
 * Chooses one scene's resolution from its measured frame times. A `sampleCount` is the number of
 * image samples that the frame takes at full resolution.
 */
export class ResolutionController {
  #level = 0;
  #sampleLimit = INITIAL_SAMPLE_LIMIT;
  readonly #frameTimesMs: number[] = [];
  /** The window that caused the last step, until the next window has evaluated that step. */
  #lastStep?: { level: number; frameMs: number; sampleMs: number };
  /** Frames up to this long cause no step down, because the last one did not help. */
  #toleratedMs = 0;
  #fastWindowCount = 0;
  /** The fast windows needed for a step up. It grows each time that one has to be reverted. */
  #requiredFastWindows = 1;

  get resolution(): number {
    return RESOLUTIONS[this.#level];
  }

  /** Lowers the resolution before a frame that is too large for feedback to react in time. */
  limit(sampleCount: number): void {
    const isOverLimit = (): boolean => sampleCount * this.resolution ** 2 > this.#sampleLimit;
    while (this.#level < RESOLUTIONS.length - 1 && isOverLimit()) this.#setLevel(this.#level + 1);
  }

  /** Records a frame at the current resolution, which should have taken at most `budgetMs`. */
  record(frameMs: number, budgetMs: number, sampleCount: number): void {
    const affordableCount = (sampleCount * this.resolution ** 2 * MAX_FRAME_MS) / frameMs;
    this.#sampleLimit = Math.max(affordableCount || 0, INITIAL_SAMPLE_LIMIT);
    const times = this.#frameTimesMs;
    times.push(frameMs);
    const isLong = times.length >= 3 && times.reduce((sum, time) => sum + time) > WINDOW_MS;
    if (times.length < WINDOW_FRAME_COUNT && !isLong) return;
    const medianMs = times.sort((a, b) => a - b)[(times.length - 1) >> 1];
    times.length = 0;
    this.#evaluate(medianMs, budgetMs, medianMs / (sampleCount || 1));
  }

  /** For a GPU that falls behind, which frame times do not show. Returns false at the last level. */
  stepDown(): boolean {
    if (this.#level >= MAX_ADAPTIVE_LEVEL) return false;
    this.#requiredFastWindows *= 8;
    this.#setLevel(this.#level + 1);
    return true;
  }

  /** Returns to full resolution, for a static frame. `limit` still applies. */
  restoreFullResolution(): void {
    this.#setLevel(0);
  }

  #evaluate(frameMs: number, budgetMs: number, sampleMs: number): void {
    const level = this.#level;
    const lastStep = this.#lastStep;
    const stepTo = (nextLevel: number): void => {
      this.#setLevel(nextLevel);
      this.#lastStep = { level, frameMs, sampleMs };
    };
    this.#lastStep = undefined;

    if (frameMs <= budgetMs) {
      const bestLevel = RESOLUTIONS.findIndex(
        (resolution) => frameMs * (resolution / this.resolution) ** 2 <= budgetMs,
      );
      this.#toleratedMs = 0;
      this.#fastWindowCount = bestLevel < level ? this.#fastWindowCount + 1 : 0;
      if (this.#fastWindowCount >= this.#requiredFastWindows) stepTo(bestLevel);
    } else if (lastStep && lastStep.level < level && sampleMs > MIN_GAIN * lastStep.sampleMs) {
      this.#setLevel(lastStep.level);
      this.#toleratedMs = RETRY_FACTOR * lastStep.frameMs;
    } else if (frameMs > this.#toleratedMs && level < MAX_ADAPTIVE_LEVEL) {
      if (lastStep && lastStep.level > level) this.#requiredFastWindows *= 4;
      stepTo(level + 1);
    }
  }

  #setLevel(level: number): void {
    this.#level = level;
    this.#frameTimesMs.length = this.#fastWindowCount = this.#toleratedMs = 0;
    this.#lastStep = undefined;
  }
}
