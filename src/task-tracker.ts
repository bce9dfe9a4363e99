import type { LazyModule } from './lazy-module.js';

/** A set of pending promises, with a callback for each one that settles. */
export class TaskTracker {
  readonly #pending = new Map<Promise<void>, Promise<void>>();
  readonly #onSettle: () => void;

  constructor(onSettle: () => void) {
    this.#onSettle = onSettle;
  }

  get isBusy(): boolean {
    return this.#pending.size > 0;
  }

  add(task: Promise<void>): void {
    if (this.#pending.has(task)) return;
    const settle = (): void => {
      this.#pending.delete(task);
      this.#onSettle();
    };
    this.#pending.set(task, task.finally(settle));
  }

  /** Returns the exports of `module`, or undefined while it loads or after it has failed. */
  require<Exports>(module: LazyModule<Exports>): Exports | undefined {
    if (!module.isSettled) this.add(module.load());
    return module.exports;
  }

  async waitForPending(): Promise<void> {
    await Promise.all(this.#pending.values());
  }
}
