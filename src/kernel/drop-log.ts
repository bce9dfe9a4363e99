import type { DropShape } from './waves/ripple.js';

/** Numbers per entry: time, x and y. */
const ENTRY_STRIDE = 3;

/** A packed log of all drops, sorted by time, so that ended drops add no cost to a frame. */
export class DropLog {
  #entries = new Float64Array(16 * ENTRY_STRIDE);
  /** Entry indices, sorted by time. */
  readonly #order: number[] = [];
  #isSorted = true;
  /** Keyed by entry index. Most drops have no shape. */
  readonly #shapes = new Map<number, DropShape>();

  add(x: number, y: number, time: number, shape?: DropShape): void {
    const index = this.#order.length;
    if (index * ENTRY_STRIDE === this.#entries.length) {
      const resized = new Float64Array(Math.ceil(1.5 * index) * ENTRY_STRIDE);
      resized.set(this.#entries);
      this.#entries = resized;
    }
    if (index && time < this.#getTime(this.#order[index - 1])) this.#isSorted = false;
    this.#entries.set([time, x, y], index * ENTRY_STRIDE);
    this.#order.push(index);
    if (shape) this.#shapes.set(index, shape);
  }

  /** Returns the latest `limit` drops with `after < time ≤ until`, earliest first. */
  getRange(
    after: number,
    until: number,
    limit: number,
  ): [x: number, y: number, time: number, shape: DropShape | undefined][] {
    if (!this.#isSorted) this.#order.sort((a, b) => this.#getTime(a) - this.#getTime(b));
    this.#isSorted = true;
    const end = this.#countUntil(until);
    return this.#order.slice(Math.max(this.#countUntil(after), end - limit), end).map((index) => {
      const [time, x, y] = this.#entries.subarray(index * ENTRY_STRIDE);
      return [x, y, time, this.#shapes.get(index)];
    });
  }

  #getTime(index: number): number {
    return this.#entries[index * ENTRY_STRIDE];
  }

  #countUntil(time: number): number {
    let [low, high] = [0, this.#order.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (this.#getTime(this.#order[middle]) <= time) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
