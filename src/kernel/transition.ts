import type { View } from './field.js';
import { clamp } from './math.js';
import type { Parameters } from './parameters.js';
import { Perspective } from './optics/perspective.js';
import { blendBehindFront, type Front } from './raster/front.js';
import type { DropShape } from './waves/ripple.js';

/** The fraction of the ripple's duration in which its front reaches the farthest corner. */
const CROSSING_FRACTION = 0.6;
/** The distances behind the front, in wavelengths, at which the blend to the new image starts and ends. */
const BLEND_START = 0.5;
const BLEND_END = 2.2;
/**
 * The minimum aspect ratio of the elliptical front in perspective. A flatter one would reach the
 * sky late.
 */
const MIN_ASPECT = 0.4;

/** A transition between images that spreads behind the front of a ripple. */
export class Transition {
  /** The ripple's shape, with a speed at which it crosses the view before it fades. */
  readonly shape: DropShape;
  /** The time at which the old image is fully replaced. */
  readonly endTime: number;
  readonly #speed: number;
  readonly #wavelength: number;
  readonly #aspect: number;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly startTime: number,
    view: View,
    { speed, wavelength, duration, horizon }: Parameters,
  ) {
    const perspective = new Perspective(view, horizon);
    const column = (x - view.left) * view.scale;
    const row = (y - view.top) * view.scale;
    const perspectiveScale = clamp(perspective.getPerspectiveScale(row), MIN_ASPECT, 1);
    this.#aspect = Math.max(perspective.aspect * perspectiveScale, MIN_ASPECT);
    const cornerDistance =
      Math.hypot(
        Math.max(column, view.width - column),
        Math.max(row, view.height - row) / this.#aspect,
      ) / view.scale;
    const wavelengthScale = clamp(
      Math.sqrt(cornerDistance / (CROSSING_FRACTION * duration * speed)),
      1,
      3,
    );
    this.#wavelength = wavelengthScale * wavelength * perspectiveScale;
    const distance = cornerDistance + BLEND_END * this.#wavelength;
    this.#speed = Math.max(speed * perspectiveScale, distance / (CROSSING_FRACTION * duration));
    this.shape = { wavelengthScale, speedScale: this.#speed / (speed * perspectiveScale) };
    this.endTime = startTime + distance / this.#speed;
  }

  getFront(time: number, { left, top, scale }: View): Front {
    const radius = this.#speed * (time - this.startTime);
    return {
      x: (this.x - left) * scale,
      y: (this.y - top) * scale,
      aspect: this.#aspect,
      inner: (radius - BLEND_END * this.#wavelength) * scale,
      outer: (radius - BLEND_START * this.#wavelength) * scale,
      blend: blendBehindFront,
    };
  }
}
