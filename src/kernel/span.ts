import { MAX_BOUNCES, Edges } from './waves/edges.js';
import type { View } from './field.js';
import type { Parameters } from './parameters.js';
import { Perspective } from './optics/perspective.js';
import { getProjectedState, type Ripple, type RippleState } from './waves/ripple.js';
import { getWave } from './waves/waves.js';

const SAMPLES_PER_WAVELENGTH = 64;

/** A cursor that computes each ripple's extent in a view, without evaluating its waves. */
export class Span {
  readonly perspective: Perspective;
  state!: RippleState;
  /** The ripple's center, in view pixels. */
  column = 0;
  row = 0;
  /** The radial range that the ripple displaces, in CSS pixels, and its profile's interval count. */
  start = 0;
  length = 0;
  intervalCount = 0;

  readonly #view: View;
  readonly #parameters: Parameters;
  readonly #edges: Edges | undefined;

  constructor(view: View, parameters: Parameters) {
    this.perspective = new Perspective(view, parameters.horizon);
    this.#view = view;
    this.#parameters = parameters;
    this.#edges = parameters.bounce ? new Edges(view, this.perspective) : undefined;
  }

  /** Selects `ripple`. Returns false if no part of it can be visible. */
  moveTo(ripple: Ripple): boolean {
    const { perspective } = this;
    const { left, top, scale, area } = this.#view;
    const column = (this.column = (ripple.x - left) * scale);
    const row = (this.row = (ripple.y - top) * scale);
    if (row <= perspective.horizon || !(ripple.strength > 0)) return false;
    const wave = getWave(ripple, this.#parameters);
    const state = (this.state = getProjectedState(perspective, ripple, column, row, scale));
    // Excluding radii that cannot intersect the view bounds the profile's length.
    const maxRadius =
      (Math.abs(column) +
        Math.abs(row) +
        (this.#edges ? MAX_BOUNCES + 1 : 1) * (area[2] + area[3])) /
      (perspective.aspect * perspective.getPerspectiveScale(perspective.farthestRow));
    this.start = wave.getInnerRadius(state);
    this.length = Math.min(wave.getOuterRadius(state), maxRadius / scale) - this.start;
    const spacing = Math.max(state.wavelength / SAMPLES_PER_WAVELENGTH, 0.25 / scale);
    this.intervalCount = Math.ceil(this.length / spacing);
    return this.length > 0;
  }

  /** Visits the center of the ripple and of each of its reflections, in water plane coordinates. */
  forEachCenter(visit: (x: number, y: number, weight: number) => void): void {
    const x = this.perspective.getPlaneX(this.column, this.row);
    const y = this.perspective.getPlaneY(this.row);
    if (this.#edges) this.#edges.forEachImage(x, y, visit);
    else visit(x, y, 1);
  }
}
