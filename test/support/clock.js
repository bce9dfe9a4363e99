export const requestRealFrame = requestAnimationFrame.bind(window);
export const realNow = performance.now.bind(performance);

/** Every `<water-ripple>` under `root`, including those in open shadow roots and same-origin iframes. */
function findElements(root) {
  return [...root.querySelectorAll('*')].flatMap((element) => {
    if (element.localName === 'water-ripple') return element;
    const nestedRoot = element.shadowRoot ?? element.contentDocument;
    return nestedRoot ? findElements(nestedRoot) : [];
  });
}

/** Waits for the `updateComplete` of every `<water-ripple>` on the page. */
export const waitForUpdates = () =>
  Promise.all(findElements(document).map((element) => element.updateComplete));

/** Takes over a window's `requestAnimationFrame` and `performance.now`. */
export class FakeClock {
  now = 1000;
  #callbacks = new Map();
  #nextId = 1;

  constructor(targetWindow = window) {
    targetWindow.performance.now = () => this.now;
    targetWindow.cancelAnimationFrame = (id) => this.#callbacks.delete(id);
    targetWindow.requestAnimationFrame = (callback) => {
      this.#callbacks.set(this.#nextId, callback);
      return this.#nextId++;
    };
  }

  get pendingFrames() {
    return this.#callbacks.size;
  }

  /** Advances by `seconds`, then runs one frame's callbacks synchronously. */
  frame(seconds = 1 / 60) {
    this.now += 1000 * seconds;
    const callbacks = [...this.#callbacks.values()];
    this.#callbacks.clear();
    for (const callback of callbacks) callback(this.now);
  }

  /** Runs one frame after `seconds`, and waits for the asynchronous work that it starts. */
  async runFrame(seconds) {
    this.frame(seconds);
    await waitForUpdates();
  }

  /**
   * Advances by `seconds` in at least two frames. Ripples and wind are functions of time, so the
   * default rate is low. A test of per-frame behavior passes its own `hertz`.
   */
  async runFrames(seconds, hertz = 5) {
    const frameCount = seconds && Math.max(Math.round(seconds * hertz), 2);
    for (let i = 0; i < frameCount; i++) await this.runFrame(seconds / frameCount);
  }
}
