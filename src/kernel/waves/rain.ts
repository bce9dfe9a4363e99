import type { View } from '../field.js';
import { mix } from '../math.js';
import { Perspective } from '../optics/perspective.js';
import type { DropFunction, DropShape } from './ripple.js';

/** Caps the elapsed time per frame, so that a stalled page gets no burst of drops. */
const MAX_ELAPSED_SECONDS = 0.25;
/** Positions tried per drop. Enough to maintain the rate when water covers 5% of the view. */
const MAX_ATTEMPTS = 100;

/** With a horizon, the fraction of water rows that are too distant to show a drop. */
const DISTANT_ROW_FRACTION = 0.33;

/** Generates independent random drops as a Poisson process. */
export class Rain {
  readonly #drop: DropFunction;
  #time?: number;
  /** The delay until the next drop, in mean intervals. */
  #nextDropDelay = sampleExponential();

  constructor(drop: DropFunction) {
    this.#drop = drop;
  }

  advance(time: number, rate: number, view: View, horizon: number | null): void {
    this.#nextDropDelay -= rate * Math.min(time - (this.#time ?? time), MAX_ELAPSED_SECONDS);
    this.#time = time;
    for (; this.#nextDropDelay < 0; this.#nextDropDelay += sampleExponential()) {
      // Squared, because small drops outnumber large ones.
      const weight = Math.random() ** 2;
      const shape = {
        wavelengthScale: 0.55 + 0.45 * weight,
        strengthScale: 0.7 + 0.3 * weight,
        durationScale: 0.4 + 0.5 * weight,
      };
      this.dropAtRandomPoint(view, horizon, shape, -this.#nextDropDelay / rate);
    }
  }

  stop(): void {
    this.#time = undefined;
  }

  /** Starts a ripple at a random point on the water. */
  dropAtRandomPoint(view: View, horizon: number | null, shape: DropShape, age: number): void {
    // Uniform in screen space, because uniform on the plane would put almost all drops at the
    // horizon.
    const horizonY = new Perspective(view, horizon).horizon;
    const top =
      horizon === null ? 0 : Math.max(mix(horizonY, view.height, DISTANT_ROW_FRACTION), 0);
    for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
      const x = view.left + (Math.random() * view.width) / view.scale;
      const y = view.top + mix(top, view.height, Math.random()) / view.scale;
      if (this.#drop(x, y, shape, age)) return;
    }
  }
}

function sampleExponential(): number {
  return -Math.log(1 - Math.random());
}
