import type { RingLimits } from '../kernel/field-builder.js';
import type { Field } from '../kernel/field.js';
import type { Viewport } from '../source/viewport.js';
import { PageLoad } from './page-load.js';
import type { RendererSelector } from './renderer-selector.js';
import { ResolutionController } from './resolution-controller.js';

/** For a whole page, at full resolution. Without them, 300 bouncing drops would stall one frame. */
const MAX_RING_NODES = 16e6;
const MAX_PROFILE_SAMPLES = 3e6;
const MAX_RING_NODES_ON_GPU = 256e6;
/** The `rings` renderer copies the rectangle around each ring. */
const MAX_RING_BOUNDS_AREA = 48e6;

const pageLoad = new PageLoad();

/** Connects one scene's frames to its `ResolutionController` and to its part of the page's limits. */
export class FrameLimiter {
  ringLimits?: RingLimits;

  #controller = new ResolutionController();
  #rendererName: string | null = null;
  #hasHardwareGpu = false;
  #staticVersion?: number;
  #area = 0;
  #sampleCount = 0;

  get resolution(): number {
    return this.#controller.resolution;
  }

  /** `staticVersion` identifies a frame that no other is expected to follow. */
  begin(
    { view, resolution }: Viewport,
    { name, gpu }: RendererSelector,
    staticVersion?: number,
  ): void {
    if (name !== this.#rendererName) this.reset();
    if (staticVersion !== undefined && staticVersion !== this.#staticVersion)
      this.#controller.restoreFullResolution();
    this.#rendererName = name;
    this.#staticVersion = staticVersion;
    this.#hasHardwareGpu = !!gpu && !gpu.isSoftware;
    this.#area = Math.ceil((view.width * view.height) / view.scale ** 2);
    pageLoad.set(this, this.#area);

    const fraction = pageLoad.getAreaFraction(this);
    // These shrink with the resolution, or a step down would only make room for more rings.
    const pixelFraction = fraction * resolution ** 2;
    this.ringLimits = {
      nodeCount: pixelFraction * (this.#hasHardwareGpu ? MAX_RING_NODES_ON_GPU : MAX_RING_NODES),
      sampleCount: fraction * MAX_PROFILE_SAMPLES,
      boundsArea: name === 'rings' ? pixelFraction * MAX_RING_BOUNDS_AREA : Infinity,
    };
  }

  limitResolution(field: Field, { view, resolution, isTransitioning }: Viewport): void {
    const waveSamples = field.movingPixelCount * ((field.taps?.length ?? 2) / 2);
    // A transition redraws every pixel, but only copies most of them.
    const transitionSamples = isTransitioning ? (view.width * view.height) / 4 : 0;
    this.#sampleCount = Math.max(waveSamples, transitionSamples) / resolution ** 2;
    if (!this.#hasHardwareGpu)
      this.#controller.limit(this.#sampleCount / pageLoad.getAreaFraction(this));
  }

  end(frameMs: number): void {
    pageLoad.set(this, this.#area, frameMs);
    this.#controller.record(frameMs, pageLoad.getBudgetMs(this), this.#sampleCount);
  }

  stepDown(): boolean {
    return this.#controller.stepDown();
  }

  /** Leaves its part of the page's limits to the other scenes. */
  release(): void {
    pageLoad.delete(this);
  }

  reset(): void {
    this.#controller = new ResolutionController();
  }
}
