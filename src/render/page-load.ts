/** The time that all scenes together should spend on rendering one frame. */
const TARGET_FRAME_MS = 22;

/** Divides the frame time of a page among the scenes that are rendering. */
export class PageLoad {
  readonly #loads = new Map<object, { area: number; frameMs: number }>();
  #totalArea = 0;
  #totalMs = 0;

  /** Sets the on-screen `area` of `scene` and, if given, the time of its last frame. */
  set(scene: object, area: number, frameMs = this.#loads.get(scene)?.frameMs ?? 0): void {
    this.delete(scene);
    this.#loads.set(scene, { area, frameMs });
    this.#totalArea += area;
    this.#totalMs += frameMs;
  }

  delete(scene: object): void {
    const { area = 0, frameMs = 0 } = this.#loads.get(scene) ?? {};
    this.#loads.delete(scene);
    this.#totalArea -= area;
    this.#totalMs -= frameMs;
  }

  /** The fraction of the total area that `scene` has. */
  getAreaFraction(scene: object): number {
    return this.#loads.get(scene)!.area / this.#totalArea;
  }

  /** The time that the other scenes leave, and at least a fraction in proportion to its area. */
  getBudgetMs(scene: object): number {
    const otherMs = this.#totalMs - this.#loads.get(scene)!.frameMs;
    return Math.max(TARGET_FRAME_MS - otherMs, TARGET_FRAME_MS * this.getAreaFraction(scene));
  }
}
