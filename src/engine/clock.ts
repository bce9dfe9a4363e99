/** The water's time, which does not advance while paused. */
export class Clock {
  #totalPausedMs = 0;
  #pauseStartMs?: number;

  /** Converts a `performance.now()` value to the water's time in seconds. */
  getTime(nowMs = performance.now()): number {
    return ((this.#pauseStartMs ?? nowMs) - this.#totalPausedMs) / 1000;
  }

  setPaused(isPaused: boolean): void {
    if (isPaused) {
      this.#pauseStartMs ??= performance.now();
    } else if (this.#pauseStartMs !== undefined) {
      this.#totalPausedMs += performance.now() - this.#pauseStartMs;
      this.#pauseStartMs = undefined;
    }
  }
}
