import { createContext, releaseCanvas } from '../dom/canvas.js';
import { runInTimeSlice, waitForNextTask } from '../dom/time-slice.js';
import type { Host } from '../element/host.js';
import { FieldBuilder } from '../kernel/field-builder.js';
import type { Field } from '../kernel/field.js';
import type { MaskDistanceField } from '../kernel/mask-distance-field.js';
import type { Water } from '../kernel/waves/water.js';
import type { DrawableFront } from '../source/front.js';
import type { Viewport } from '../source/viewport.js';
import type { TaskTracker } from '../task-tracker.js';
import { CanvasWindow } from './canvas-window.js';
import { FrameLimiter } from './frame-limiter.js';
import { createRenderInput, isAligned, isCompatible, needsFullCover } from './render-input.js';
import { RendererSelector } from './renderer-selector.js';
import type { Renderer, RendererName, RenderInput } from './renderer.js';
import type { Gpu } from './webgl/gpu.js';

/** Longer than the gaps between the small drops of light rain, which need a finer grid. */
const GRID_HOLD_SECONDS = 3;
/** The time for which the urgent preparations of all scenes together may delay a paint. */
const URGENT_SLICE_MS = 200;

/** What a surface reads from its scene. */
export interface WaterModel {
  readonly water: Water;
  /** Increases whenever the water may look different. */
  readonly version: number;
  /** Whether no further frame is expected. */
  readonly isStatic: boolean;
  getFronts(time: number, viewport: Viewport): DrawableFront[];
  getMaskField(viewport: Viewport): MaskDistanceField | undefined;
}

export interface SurfaceCallbacks {
  /** Asks for another frame before the next paint. */
  onInvalidate(): void;
  /** Without an `error`, the failure has already been reported. */
  onError(error?: unknown): void;
}

/** A canvas that holds a complete frame. */
export interface Output {
  readonly canvas: HTMLCanvasElement;
  readonly input: RenderInput;
}

/** Renders one scene's frames to a canvas, and prepares the renderer that they need. */
export class Surface {
  /** The last complete frame. It stays while the next renderer is prepared. */
  output?: Output;

  readonly #host: Host;
  readonly #model: WaterModel;
  readonly #preparations: TaskTracker;
  readonly #callbacks: SurfaceCallbacks;
  readonly #selector: RendererSelector;
  readonly #limiter = new FrameLimiter();
  #input?: RenderInput;
  #fieldBuilder?: FieldBuilder;
  #gpu?: Gpu;
  #session?: { renderer: Renderer; window: CanvasWindow; preparation?: AbortController };
  /** What `output` shows. Undefined if it has to be drawn again. */
  #drawn?: { field: Field; waterVersion: number; imageVersion: number; isFinal: boolean };
  /** Whether a canvas has been shown since `dispose`, so that a gap would be seen as a flicker. */
  #hasShownOutput = false;

  constructor(
    host: Host,
    model: WaterModel,
    preparations: TaskTracker,
    callbacks: SurfaceCallbacks,
  ) {
    this.#host = host;
    this.#model = model;
    this.#preparations = preparations;
    this.#callbacks = callbacks;
    this.#selector = new RendererSelector(host, preparations);
  }

  get rendererName(): RendererName | null {
    const { isGpuPending, name } = this.#selector;
    return isGpuPending && this.#host.renderer === 'webgl' && !this.#session ? 'webgl' : name;
  }

  /** The resolution at which the next viewport has to be measured. */
  get resolution(): number {
    return this.#limiter.resolution;
  }

  /** Updates `output` with a whole frame, or leaves it as it is and starts to prepare for one. */
  render(viewport: Viewport, requiresFullCover: boolean, time: number): void {
    const startMs = performance.now();
    const model = this.#model;
    const input = this.#updateInput(viewport, requiresFullCover, time);
    if (!input) return;
    this.selectRenderer(viewport);
    if (this.#session?.preparation || this.#isUpToDate(input) || this.#waitsForGpu(viewport))
      return;

    const limiter = this.#limiter;
    limiter.begin(viewport, this.#selector, model.isStatic ? model.version : undefined);
    this.#fieldBuilder ??= new FieldBuilder(model.water, GRID_HOLD_SECONDS);
    const field = this.#fieldBuilder.build(viewport.view, limiter.ringLimits);
    limiter.limitResolution(field, viewport);
    if (limiter.resolution !== viewport.resolution) return this.#callbacks.onInvalidate();
    if (!this.#session) return this.#startSession(input, field, viewport);

    try {
      this.#draw(input, field);
    } catch (error) {
      return this.#handleError(error);
    }
    if (!model.isStatic) limiter.end(performance.now() - startMs);
    const isGpuTooSlow = this.#gpu?.lagProbe.takeOverrun() && !limiter.stepDown();
    if (isGpuTooSlow && this.#host.renderer !== 'webgl') this.#handleError();
  }

  selectRenderer(viewport: Viewport): void {
    this.#selector.select(viewport, this.#model.water.hasWaves);
    this.#useSelectedGpu();
  }

  warmUp(): void {
    this.#selector.warmUp();
  }

  /** Frees everything but `output`, for as long as the scene is static. */
  freeze(): void {
    const [session, drawn, input] = [this.#session, this.#drawn, this.#input];
    if (this.#gpu?.gl.isContextLost()) return this.#handleError();
    if (this.#gpu && session && drawn && input && this.output) {
      // A WebGL canvas is cleared once it has been presented, so the frame is drawn again to copy it.
      const { renderer, window } = session;
      const copy = createContext(0, 0);
      if (!window.dirtyRect.isEmpty) renderer.render(drawn.field, window, false);
      window.applyTo(copy.canvas);
      copy.drawImage(renderer.canvas, 0, 0);
      this.#setOutput({ canvas: copy.canvas, input });
    }
    this.#releaseResources();
  }

  dispose(): void {
    this.#setOutput(undefined);
    this.#releaseResources();
    this.#limiter.reset();
    this.#input = undefined;
    this.#hasShownOutput = false;
  }

  #draw(input: RenderInput, field: Field): void {
    const { renderer, window } = this.#session!;
    const { image, coveredRect } = input;
    const isImageChanged = window.bounds.isEmpty || image.version !== this.#drawn?.imageVersion;
    // A WebGL canvas keeps no pixels from one frame to the next.
    const repaintsAll = isImageChanged || image.fronts.length > 0 || !!this.#gpu;
    window.update(field.bounds, repaintsAll && !coveredRect.isEmpty ? coveredRect : field.bounds);
    if (!window.dirtyRect.isEmpty) renderer.render(field, window, isImageChanged);
    this.#setOutput(window.bounds.isEmpty ? undefined : { canvas: renderer.canvas, input });
    const { version: waterVersion, isStatic } = this.#model;
    const isFinal = isStatic || this.resolution === 1;
    this.#drawn = { field, waterVersion, imageVersion: image.version, isFinal };
  }

  /** Returns undefined if a new input is needed, but the source has nothing to draw from yet. */
  #updateInput(
    viewport: Viewport,
    requiresFullCover: boolean,
    time: number,
  ): RenderInput | undefined {
    const { source, isTransitioning, isOnScreen } = viewport;
    const replacesSource = requiresFullCover || needsFullCover(viewport, this.#host.horizon);
    if (!this.#input || !isCompatible(this.#input, viewport, replacesSource)) {
      if (source.status !== 'ready' && !isTransitioning) return void this.dispose();
      this.#endSession();
      if (this.output && !isAligned(this.output.input, viewport)) this.#setOutput(undefined);
      this.#input = createRenderInput(viewport, replacesSource);
      this.#drawn = this.#fieldBuilder = undefined;
    }
    const { image } = this.#input;
    image.update(viewport.images, this.#model.getFronts(time, viewport));
    if (isOnScreen && source.pollFrame()) image.version++;
    return this.#input;
  }

  /** An unchanged frame is skipped, because drawing it would trigger another invalidation. */
  #isUpToDate({ image }: RenderInput): boolean {
    const { version, isStatic } = this.#model;
    const drawn = this.#drawn;
    const isSame = drawn?.waterVersion === version && drawn.imageVersion === image.version;
    return isSame && !image.fronts.length && (drawn.isFinal || !isStatic);
  }

  /** The CPU bridges the wait for a press or a transition. Wind starts slowly enough to wait. */
  #waitsForGpu({ isTransitioning }: Viewport): boolean {
    const { renderer, wind } = this.#host;
    const canWait = !isTransitioning && !this.#session && (renderer === 'webgl' || wind > 0);
    return this.#selector.isGpuPending && canWait;
  }

  #startSession(input: RenderInput, field: Field, viewport: Viewport): void {
    // A new ripple has no bounds yet, but will have in the next frame.
    const isEmpty = field.bounds.isEmpty && input.coveredRect.isEmpty;
    if (isEmpty && !this.#model.water.ripples.length) return this.#setOutput(undefined);
    const { factory } = this.#selector;
    if (!factory) return this.#preparations.isBusy ? undefined : this.#callbacks.onError();
    const renderer = factory(input, this.#model.getMaskField(viewport));
    const preparation = new AbortController();
    this.#session = { renderer, window: new CanvasWindow(renderer.canvas, viewport), preparation };
    const hasGap = viewport.isTransitioning
      ? !this.output?.input.replacesSource
      : this.#hasShownOutput && !this.output;
    const isUrgent = hasGap && viewport.isOnScreen;
    this.#preparations.add(this.#prepare(renderer, field, isUrgent, preparation.signal));
  }

  /** If `isUrgent`, it delays the next paint. Otherwise it yields to the page between steps. */
  async #prepare(
    renderer: Renderer,
    field: Field,
    isUrgent: boolean,
    signal: AbortSignal,
  ): Promise<void> {
    const prepareRenderer = (): void => {
      signal.throwIfAborted();
      renderer.prepare(field);
      this.#session!.preparation = undefined;
    };
    try {
      if (isUrgent) return await runInTimeSlice(prepareRenderer, URGENT_SLICE_MS);
      // The task that starts a transition has already decoded its new image.
      if (this.#input?.image.fronts.length) await waitForNextTask();
      signal.throwIfAborted();
      await renderer.compile?.(field);
      await runInTimeSlice(prepareRenderer);
      // After a slow step, the first frame gets a task of its own.
      await runInTimeSlice();
    } catch (error) {
      if (!signal.aborted) this.#handleError(error);
    }
  }

  /** The CPU takes over from a GPU that has failed. */
  #handleError(error?: unknown): void {
    if (!this.#gpu) return this.#callbacks.onError(error);
    this.#selector.reportFailure(error);
    this.#useSelectedGpu();
    this.#callbacks.onInvalidate();
  }

  #useSelectedGpu(): void {
    const { gpu } = this.#selector;
    if (gpu === this.#gpu) return;
    if (this.#session) this.#drawn = undefined;
    // The pool may hand the context and its canvas to another scene.
    if (this.output?.canvas === this.#gpu?.canvas) this.#setOutput(undefined);
    this.#endSession();
    this.#gpu = gpu;
  }

  #releaseResources(): void {
    this.#endSession();
    this.#selector.release();
    this.#useSelectedGpu();
    this.#limiter.release();
    this.#fieldBuilder = undefined;
  }

  #endSession(): void {
    this.#session?.preparation?.abort();
    this.#session?.renderer.dispose?.();
    this.#input?.image.dispose();
    this.#session = undefined;
  }

  #setOutput(output: Output | undefined): void {
    const previous = this.output?.canvas;
    this.output = output;
    this.#hasShownOutput ||= !!output;
    if (!previous || previous === output?.canvas) return;
    previous.remove();
    releaseCanvas({ canvas: previous });
    if (!output) this.#drawn = undefined;
  }
}
