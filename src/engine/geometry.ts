import type { Box, Point } from '../dom/box.js';
import type { Host } from '../element/host.js';
import { clamp } from '../kernel/math.js';
import { Perspective } from '../kernel/optics/perspective.js';
import { measureViewport, type Viewport } from '../source/viewport.js';
import { LayoutObserver } from './layout-observer.js';
import type { SceneModel } from './scene-model.js';

/** Holds the latest measurement of the source, and converts and hit-tests points against it. */
export class Geometry {
  viewport?: Viewport;

  readonly #host: Host;
  readonly #model: SceneModel;
  readonly #observer: LayoutObserver;
  #hostOffset?: Point;
  #resolution = 1;
  #isMeasuredInThisTask = false;

  /** `onLayoutChange` is called from the first frame until `release`. */
  constructor(host: Host, model: SceneModel, onLayoutChange: () => void) {
    this.#host = host;
    this.#model = model;
    this.#observer = new LayoutObserver(onLayoutChange);
  }

  /** Whether the source was moving or animated at the last frame. */
  get isSourceMoving(): boolean {
    return this.#observer.isMoving;
  }

  isOutdated(nowMs: number): boolean {
    const { source } = this.#model.sources;
    return !source || this.#observer.poll(source, nowMs);
  }

  measure(resolution = this.#resolution): Viewport | undefined {
    const { source } = this.#model.sources;
    const { isReady, mask, mirror, transitions } = this.#model.features;
    const snapshots = transitions?.snapshots ?? [undefined];
    const options = { snapshots, mask: mask?.bitmap, mirror, resolution };
    this.#hostOffset = undefined;
    this.#resolution = resolution;
    this.viewport = source && isReady ? measureViewport(source, options, this.viewport) : undefined;
    return this.viewport;
  }

  /** Measures at most once until the next microtask, so that a loop of drops forces one layout. */
  measureOnce(): Viewport | undefined {
    const { viewport } = this;
    if (this.#isMeasuredInThisTask && viewport && viewport.source === this.#model.sources.source)
      return viewport;
    this.#isMeasuredInThisTask = true;
    queueMicrotask(() => (this.#isMeasuredInThisTask = false));
    return this.measure();
  }

  /** Converts from the source's coordinates to those of `drop()` and the `ripple` event. */
  toHostPoint(x: number, y: number): Point {
    const [offsetX, offsetY] = (this.#hostOffset ??= this.#model.sources.getHostOffset());
    return [x + offsetX, y + offsetY];
  }

  /** The inverse of `toHostPoint`. A missing coordinate is that of the visible water's center. */
  toSourcePoint(x?: number, y?: number): Point {
    const { left, top, scale, area } = this.viewport!.view;
    const [areaX, areaY, width, height] = area;
    const [offsetX, offsetY] = this.toHostPoint(0, 0);
    const firstRow = clamp(Math.ceil(this.#perspective.horizon), areaY, areaY + height);
    return [
      x === undefined ? left + (areaX + width / 2) / scale : x - offsetX,
      y === undefined ? top + (firstRow + areaY + height) / scale / 2 : y - offsetY,
    ];
  }

  isOnWater(x: number, y: number): boolean {
    if (!this.viewport) return false;
    const { view } = this.viewport;
    const [column, row] = this.#toViewPoint(x, y);
    const isInside = ([left, top, width, height]: Readonly<Box>): boolean =>
      column >= left - 1 && row >= top - 1 && column <= left + width + 1 && row <= top + height + 1;
    if (!isInside(view.area) || row <= this.#perspective.horizon) return false;
    // The mask is read only within the view.
    const mask = isInside([0, 0, view.width, view.height]) ? this.#model.features.mask : undefined;
    return mask?.isOnWater(this.viewport, x, y) ?? true;
  }

  /** The distance on the water's plane between two points of the source. */
  getDistance(x: number, y: number, toX: number, toY: number): number {
    const viewport = this.#host.horizon !== null && (this.viewport ?? this.measureOnce());
    if (!viewport) return Math.hypot(toX - x, toY - y);
    const [from, to] = [this.#toViewPoint(x, y), this.#toViewPoint(toX, toY)];
    return this.#perspective.getPlaneDistance(...from, ...to) / viewport.view.scale;
  }

  setPolling(isEnabled: boolean): void {
    this.#observer.setPolling(isEnabled);
  }

  release(): void {
    this.viewport = undefined;
    this.#resolution = 1;
    this.#observer.disconnect();
    this.#model.features.mask?.release();
  }

  get #perspective(): Perspective {
    return new Perspective(this.viewport!.view, this.#host.horizon);
  }

  #toViewPoint(x: number, y: number): Point {
    const { left, top, scale } = this.viewport!.view;
    return [(x - left) * scale, (y - top) * scale];
  }
}
