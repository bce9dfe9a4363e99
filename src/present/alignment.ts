import { getClientCenter, type Point } from '../dom/box.js';
import type { LayoutTask } from '../dom/layout-task.js';
import { OverlayBox } from './overlay-box.js';

/** Slightly more than the layout unit of browsers. */
const TOLERANCE_PX = 0.02;
/** One correction is exact, except under a perspective transform. */
const MAX_CORRECTIONS = 3;
const PROBE_DISTANCE_PX = 100;

/** `copy` has to coincide with the page's `original`, and is positioned by moving `container`. */
export interface AlignmentPair {
  readonly original: Element;
  readonly copy: OverlayBox;
  readonly container: OverlayBox;
}

/** Aligns overlay boxes with page elements by their client rectangles, under any ancestor transform. */
export class Alignment {
  /** The overlay's origin, and a point on each of its axes. */
  readonly #probes: Element[];

  constructor(root: OverlayBox) {
    const origin = new OverlayBox(root, 'overflow:clip');
    const axes = ['left', 'top'].map(
      (side) => new OverlayBox(origin, `${side}:${PROBE_DISTANCE_PX}px`),
    );
    this.#probes = [origin, ...axes].map(({ element }) => element);
  }

  /** Each of `pairs` is nested in the previous one. */
  *align(pairs: AlignmentPair[], pixelRatio: number): LayoutTask {
    for (let i = 0; i < MAX_CORRECTIONS; i++) {
      yield 'read';
      const errors = pairs.map(({ original, copy }) => getCenterOffset(copy.element, original));
      if (errors.flat().every((error) => Math.abs(error) < TOLERANCE_PX)) return;
      const [origin, ...axes] = this.#probes;
      const [[a, b], [c, d]] = axes.map((probe) => getCenterOffset(origin, probe));
      const factor = PROBE_DISTANCE_PX / (a * d - b * c);
      // The transform is singular, or the overlay is not rendered.
      if (!isFinite(factor)) return;
      yield 'write';
      pairs.forEach(({ container }, index) => {
        const [x, y] = errors[index].map((error, axis) => error - (errors[index - 1]?.[axis] ?? 0));
        container.moveBy([(d * x - c * y) * factor, (a * y - b * x) * factor], pixelRatio);
      });
    }
  }
}

function getCenterOffset(from: Element, to: Element): Point {
  const [start, end] = [getClientCenter(from), getClientCenter(to)];
  return [end.clientX - start.clientX, end.clientY - start.clientY];
}
