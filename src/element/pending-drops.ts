import type { Scene } from '../engine/scene.js';
import { MAX_RIPPLES } from '../kernel/parameters.js';

/** Drops this close to the latest one belong to its burst. */
const BURST_MS = 100;

/** Drops that wait for a script chunk, the source or the mask to load. */
export class PendingDrops {
  #drops: { timeMs: number; start: (scene: Scene) => void }[] = [];

  get isEmpty(): boolean {
    return !this.#drops.length;
  }

  add(start: (scene: Scene) => void): void {
    const timeMs = performance.now();
    if (this.#drops.length === MAX_RIPPLES) this.keepLatestBurst(timeMs);
    if (this.#drops.length < MAX_RIPPLES) this.#drops.push({ timeMs, start });
  }

  /** Discards older drops, so that a page's timer builds up no backlog. */
  keepLatestBurst(latestMs = this.#drops.at(-1)?.timeMs ?? 0): void {
    while (latestMs - this.#drops[0]?.timeMs >= BURST_MS) this.#drops.shift();
  }

  startAll(scene: Scene): void {
    for (const { start } of this.#drops.splice(0)) start(scene);
  }

  clear(): void {
    this.#drops = [];
  }
}
