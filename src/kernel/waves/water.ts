import { MAX_RIPPLES, type Parameters } from '../parameters.js';
import { Ripple, type DropShape } from './ripple.js';
import type { Wind } from '../wind/wind.js';

/** Extra capacity for ripples that are fading out. */
const FADE_OUT_CAPACITY = 64;

/** The wind and the live ripples, which are a pure function of the drops, the parameters and the time. */
export class Water {
  readonly ripples: Ripple[] = [];
  /** Assigned by the caller, so that the wind's code can be loaded on demand. */
  wind?: Wind;
  #time = -Infinity;

  /** `parameters` is read at every step, so changes apply to live ripples. */
  constructor(
    readonly parameters: Parameters,
    readonly limit = MAX_RIPPLES,
  ) {}

  /** The time of the last `advance`. */
  get time(): number {
    return this.#time;
  }

  /** Whether there are any ripples or wind waves. */
  get hasWaves(): boolean {
    return this.ripples.length > 0 || !!this.wind?.level;
  }

  /** Starts a ripple at `time`, in seconds. Returns false if the capacity is exhausted. */
  drop(x: number, y: number, time: number, shape: DropShape = {}): boolean {
    const { ripples } = this;
    if (ripples.length >= this.limit + FADE_OUT_CAPACITY) {
      // Only a ripple that has not been rendered can be removed without a visible discontinuity.
      if (ripples.at(-1)!.startTime < this.#time) return false;
      ripples.pop();
    }
    ripples.push(new Ripple(x, y, time, shape));
    return true;
  }

  /** Updates every ripple to `time`, in seconds, and removes those that have ended. */
  advance(time: number): void {
    const { ripples } = this;
    let liveCount = 0;
    let excessCount = -this.limit;
    this.#time = time;
    for (const ripple of ripples) {
      ripple.update(time, this.parameters);
      // The epsilon prevents rounding errors in accumulated frame times from causing an extra
      // frame.
      if (time >= ripple.endTime - 1e-9) continue;
      ripples[liveCount++] = ripple;
      if (ripple.fadeStart === Infinity) excessCount++;
    }
    ripples.length = liveCount;
    for (; excessCount > 0; excessCount--) this.#findWeakest().fadeStart = time;
  }

  clear(): void {
    this.ripples.length = 0;
    this.#time = -Infinity;
    this.wind?.stop();
  }

  #findWeakest(): Ripple {
    let weakest = this.ripples[0];
    let minEnergy = Infinity;
    for (const ripple of this.ripples) {
      const energy = ripple.strength * (1 - ripple.progress);
      if (ripple.fadeStart === Infinity && energy < minEnergy) {
        weakest = ripple;
        minEnergy = energy;
      }
    }
    return weakest;
  }
}
