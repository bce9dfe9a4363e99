import { getGridRowStep, getGridStep, getTaps } from './detail.js';
import {
  CENTER_X,
  CENTER_Y,
  FIRST_SAMPLE,
  INNER_RADIUS,
  OUTER_RADIUS,
  PROFILE_ROW_LENGTH,
  RING_STRIDE,
  RING_ROWS,
  SAMPLES_PER_PIXEL,
  createView,
  WEIGHT,
  type Field,
  type View,
} from './field.js';
import { getFocusFactor } from './optics/light.js';
import { smoothstep } from './math.js';
import { Perspective } from './optics/perspective.js';
import { SAMPLE_STRIDE, type Profile } from './waves/profile.js';
import { Rect } from './rect.js';
import { computeRingBounds } from './ring-bounds.js';
import type { Ripple } from './waves/ripple.js';
import { getShiftPerSlope } from './optics/snell.js';
import { Span } from './span.js';
import type { Water } from './waves/water.js';
import { getWave, waves } from './waves/waves.js';

/** Samples are culled if they shift by less than this many pixels and change white by about one level. */
const MIN_VISIBLE_SHIFT = 1 / 16;
const MIN_VISIBLE_DIFFUSE = 0.007;

/** The last fraction of a ring limit, over which the oldest ripples fade out. */
const LIMIT_FADE_FRACTION = 0.15;

/** Caps on the rings of one field. The fractions of them that are used add up to about 1 at most. */
export interface RingLimits {
  /** The grid nodes under each ring, summed over all rings. */
  readonly nodeCount: number;
  /** The samples of all profiles. */
  readonly sampleCount: number;
  /** The pixels of each ring's bounding rectangle, summed over all rings. */
  readonly boundsArea: number;
}

/** Tabulates the water as a `Field`. Every frame reuses the same memory. */
export class FieldBuilder {
  readonly #water: Water;
  readonly #field: Field;
  readonly #profile: Profile;
  readonly #ringBounds = new Rect();
  readonly #stepHoldSeconds: number;
  /** The last time at which the waves required the current grid step. */
  #stepRequiredTime = -Infinity;
  /** In pixels, summed over the rings that have been added. */
  #ringArea = 0;
  #boundsArea = 0;

  /**
   * A finer grid is kept for `stepHoldSeconds` after it was last required, because alternating
   * steps flicker.
   */
  constructor(water: Water, stepHoldSeconds = 0) {
    const samples = new Float32Array(0);
    const view = createView({ width: 0, height: 0 }, 1);
    this.#water = water;
    this.#stepHoldSeconds = stepHoldSeconds;
    this.#profile = { samples, offset: 0, count: 0, start: 0, spacing: 0 };
    this.#field = {
      view,
      optics: water.parameters,
      perspective: new Perspective(view, null),
      rings: new Float32Array(0),
      ringCount: 0,
      profiles: samples,
      sampleCount: 0,
      wind: undefined,
      step: 1,
      rowStep: 1,
      inset: 0,
      taps: undefined,
      bounds: new Rect(),
      movingPixelCount: 0,
    };
  }

  /** Returns the field at the water's last `advance`. Beyond `limits`, old ripples are omitted. */
  build(view: View, limits?: RingLimits): Field {
    const field = this.#field;
    const { parameters, ripples, wind } = this.#water;
    const { depth, refractiveIndex, light, wavelength } = parameters;
    const span = new Span(view, parameters);
    const { perspective } = span;
    field.view = view;
    field.optics = { depth, refractiveIndex, light, wavelength };
    field.perspective = perspective;
    field.ringCount = field.sampleCount = field.movingPixelCount = 0;
    this.#ringArea = this.#boundsArea = 0;
    field.wind = undefined;
    field.inset = waves[parameters.wave].isSmooth ? 0.5 : 0;
    field.taps = getTaps(this.#water, view.scale);
    this.#chooseStep();
    const bounds = field.bounds.set(0, 0, 0, 0);
    if (perspective.horizon >= view.height) return field;

    field.rowStep = getGridRowStep(perspective, field.step, view.scale);
    for (let index = ripples.length, weight = 1; index-- && weight > 0;) {
      if (span.moveTo(ripples[index])) this.#addRipple(ripples[index], span, weight);
      if (limits) weight = smoothstep((1 - this.#getUsedFraction(limits)) / LIMIT_FADE_FRACTION);
    }
    if (wind?.level) {
      field.wind = wind.tabulate(field);
      bounds.set(0, 0, view.width, view.height);
    }
    if (!bounds.isEmpty) bounds.pad(field.step + 1, view);
    bounds.top = Math.max(bounds.top, perspective.firstRow);
    const boundsArea = bounds.isEmpty ? 0 : bounds.width * bounds.height;
    field.movingPixelCount = field.wind ? boundsArea : Math.min(boundsArea, this.#ringArea);
    return field;
  }

  #getUsedFraction({ nodeCount, sampleCount, boundsArea }: RingLimits): number {
    const field = this.#field;
    return (
      this.#ringArea / (field.step * field.rowStep) / nodeCount +
      field.sampleCount / sampleCount +
      this.#boundsArea / boundsArea
    );
  }

  #chooseStep(): void {
    const field = this.#field;
    const { time } = this.#water;
    const step = getGridStep(this.#water, field.view.scale);
    if (step > field.step && Math.abs(time - this.#stepRequiredTime) < this.#stepHoldSeconds)
      return;
    field.step = step;
    this.#stepRequiredTime = time;
  }

  #addRipple(ripple: Ripple, span: Span, rippleWeight: number): void {
    const field = this.#field;
    const { view, perspective } = field;
    const { scale } = view;
    const { parameters } = this.#water;
    const { state, column, start, length, intervalCount } = span;
    const profile = this.#profile;
    profile.offset = field.sampleCount;
    // An extra sample past the outer radius lets renderers interpolate without a bounds check.
    profile.count = intervalCount + 2;
    profile.start = start;
    profile.spacing = length / intervalCount;
    field.sampleCount += profile.count;
    profile.samples = field.profiles = ensureCapacity(
      field.profiles,
      field.sampleCount * SAMPLE_STRIDE,
    );
    getWave(ripple, parameters).fill(profile, state, parameters);

    let first = 0;
    let last = intervalCount;
    while (first < last && !this.#isSampleVisible(first + 1)) first++;
    while (first < last && !this.#isSampleVisible(last - 1)) last--;
    if (first === last) return;
    const inner = (start + first * profile.spacing) * scale;
    const outer = (start + last * profile.spacing) * scale;

    const rows = perspective.getWaveRows(state.wavelength * scale, column);
    span.forEachCenter((x, y, weight) => {
      if (!computeRingBounds(this.#ringBounds, view, perspective, x, y, inner, outer)) return;
      field.bounds.include(this.#ringBounds);
      const { width, height, isEmpty } = this.#ringBounds.pad(0, view);
      const boundsArea = isEmpty ? 0 : width * height;
      // The visible part of a large ring is no longer than the perimeter of its bounds.
      const arcLength = Math.min(Math.PI * (inner + outer), isEmpty ? 0 : 2 * (width + height));
      this.#ringArea += Math.min(arcLength * (outer - inner), boundsArea);
      this.#boundsArea += boundsArea;
      const offset = RING_STRIDE * field.ringCount++;
      const rings = (field.rings = ensureCapacity(field.rings, offset + RING_STRIDE));
      rings[offset + CENTER_X] = x;
      rings[offset + CENTER_Y] = y;
      rings[offset + INNER_RADIUS] = inner;
      rings[offset + OUTER_RADIUS] = outer;
      rings[offset + FIRST_SAMPLE] = profile.offset + first;
      rings[offset + SAMPLES_PER_PIXEL] = 1 / (profile.spacing * scale);
      rings[offset + WEIGHT] = weight * rippleWeight;
      rings[offset + RING_ROWS] = rows;
    });
  }

  /** Whether sample `index` of the current profile exceeds the visibility thresholds. */
  #isSampleVisible(index: number): boolean {
    const { optics, profiles, view } = this.#field;
    const offset = (this.#profile.offset + index) * SAMPLE_STRIDE;
    const slope = Math.abs(profiles[offset + 1]);
    const diffuse = slope + Math.abs(profiles[offset + 2]) * getFocusFactor(optics);
    const shift = slope * getShiftPerSlope(optics, profiles[offset], 0) * view.scale;
    return shift > MIN_VISIBLE_SHIFT || diffuse * optics.light > MIN_VISIBLE_DIFFUSE;
  }
}

function ensureCapacity(
  array: Float32Array<ArrayBuffer>,
  length: number,
): Float32Array<ArrayBuffer> {
  if (length <= array.length) return array;
  const rowLength = PROFILE_ROW_LENGTH * SAMPLE_STRIDE;
  const resized = new Float32Array(Math.ceil((1.5 * length) / rowLength) * rowLength);
  resized.set(array);
  return resized;
}
