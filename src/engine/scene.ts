import { scheduleLayoutTask, type LayoutTask } from '../dom/layout-task.js';
import type { HostContext } from '../element/host.js';
import type { DropFunction, DropShape } from '../kernel/waves/ripple.js';
import { Presenter } from '../present/presenter.js';
import type { RendererName } from '../render/renderer.js';
import { Surface } from '../render/surface.js';
import { TaskTracker } from '../task-tracker.js';
import { warn } from '../warn.js';
import { setRunning, type FrameClient } from './frame-scheduler.js';
import { InputController } from './input.js';
import { SceneModel, type SceneState } from './scene-model.js';

/**
 * - `content`: the source, a setting or the visibility. The source is looked up again.
 * - `layout`: something else on the page. The next frame measures it.
 * - `renderer`: a renderer is ready or has failed. A frame runs before the next paint.
 */
export type InvalidationReason = 'content' | 'layout' | 'renderer';

/** One element's water. It starts ripples, and runs frames: measure, update, render, commit. */
export class Scene implements FrameClient {
  readonly #input: InputController;

  readonly #context: HostContext;
  readonly #model: SceneModel;
  readonly #surface: Surface;
  readonly #presenter: Presenter;
  readonly #preparations = new TaskTracker(() => this.invalidate('renderer'));
  #state: SceneState = 'idle';
  /** Whether anything but the time has changed since the last frame. */
  #isDirty = false;
  #needsImmediateFrame = false;
  #hasAutoplayed = false;
  /** Ends the ripples while no frames run. */
  #expiryTimer?: number;
  #lastError = '';

  constructor(context: HostContext) {
    this.#context = context;
    this.#model = new SceneModel(context, (reason) => this.invalidate(reason));
    this.#surface = new Surface(context.host, this.#model, this.#preparations, {
      onInvalidate: () => this.invalidate('renderer'),
      onError: (error) => this.#recover(error),
    });
    this.#presenter = new Presenter(context.parts!.overlayContainer, () => {
      this.#hide();
      this.invalidate('renderer');
    });
    this.#input = new InputController(context, this, this.#model);
  }

  get rendererName(): RendererName | null {
    return this.#surface.rendererName;
  }

  // Ripples

  /** Calls `action` now, or once the source has loaded, unless that takes over `timeoutMs`. */
  whenReady(action: () => void, timeoutMs = Infinity): void {
    const model = this.#model;
    if (!model.allowsMotion) return;
    this.#refreshSource();
    if (model.isReady) return action();
    const deadlineMs = model.modules.isBusy ? Infinity : performance.now() + timeoutMs;
    this.#context.pendingDrops.add(() => performance.now() <= deadlineMs && action());
    this.#updateState();
  }

  /** Starts a ripple in the source's coordinates. Returns false if the point is not on water. */
  readonly addRipple: DropFunction = (...drop) =>
    this.#runOnViewport(() => this.#model.startRipple(...drop));

  /** Starts a ripple in the box of the element or its target, by default at the water's center. */
  drop(x: number | undefined, y: number | undefined, shape: DropShape): void {
    const start = (): boolean =>
      this.#model.startRipple(...this.#model.geometry.toSourcePoint(x, y), shape, 0);
    this.whenReady(() => this.#runOnViewport(start));
  }

  clear(): void {
    this.#model.clear();
    if (!this.#model.hasMirror) this.#hide();
    this.#markDirty();
  }

  /** Decodes the source and prepares the GPU ahead of a likely ripple. */
  warmUp(): void {
    this.#refreshSource();
    const { isReady, sources } = this.#model;
    if (isReady && sources.source?.measure()?.readable) this.#surface.warmUp();
  }

  #runOnViewport(start: () => boolean): boolean {
    const { isReady, geometry, water } = this.#model;
    const viewport = isReady && geometry.measureOnce();
    const isFirst = !water.ripples.length;
    const isStarted = !!viewport && start();
    if (isStarted && isFirst) this.#surface.selectRenderer(viewport);
    this.#markDirty();
    return isStarted;
  }

  // The frame pipeline

  *runFrame(nowMs: number): LayoutTask {
    try {
      const time = this.#model.clock.getTime(nowMs);
      this.#measure(nowMs, time);
      this.#model.update(time);
      yield* this.#model.positionControls();
      const viewport = this.#model.drawableViewport;
      if (viewport) yield* this.#presenter.attach(viewport);
      yield 'write';
      if (!viewport) return this.#hide();
      this.#surface.render(viewport, this.#presenter.requiresFullCover, time);
      yield* this.#presenter.commit(this.#surface.output, viewport);
    } catch (error) {
      this.#recover(error);
    }
  }

  finishFrame(): void {
    this.#updateState();
  }

  #measure(nowMs: number, time: number): void {
    const { geometry, features } = this.#model;
    const hasTransitionEnded = features.transitions?.advance(time);
    const isOutdated = geometry.isOutdated(nowMs) || hasTransitionEnded || this.#isDirty;
    this.#isDirty = false;
    if (!isOutdated) return;
    this.#refreshSource();
    this.#updateTransitions();
    if (geometry.viewport || this.#requireDecodedSource())
      geometry.measure(this.#surface.resolution);
  }

  #hide(): void {
    this.#surface.dispose();
    this.#presenter.dispose();
  }

  /** Without an `error`, the failure has already been reported. */
  #recover(error: unknown): void {
    const { geometry, sources } = this.#model;
    this.#hide();
    // A canvas source may become tainted at any time, and then needs another renderer.
    sources.source?.clearCache();
    this.#isDirty = !!geometry.viewport?.readable && sources.source?.measure()?.readable === false;
    if (this.#isDirty) return;
    const message = error instanceof Error ? String(error) : '';
    if (message && message !== this.#lastError)
      warn(`Rendering failed, so no water is drawn. ${message}`);
    this.#lastError = message;
    this.#model.clear();
    geometry.release();
  }

  // Invalidation

  /** Called after each update, connection and disconnection of the element. */
  syncWithHost(): void {
    const { host } = this.#context;
    this.#model.syncWithHost();
    if (host.isConnected) return this.invalidate('content');
    this.#input.update();
    this.#updateState();
    // An element that is reconnected within the task was only moved, and keeps its ripples.
    setTimeout(() => {
      if (host.isConnected) return;
      this.#model.release();
      this.#updateState();
    });
  }

  invalidate(reason: InvalidationReason): void {
    if (reason === 'layout') {
      // Running frames poll the layout. The element's own canvas moves with it while off screen.
      const canWait = !this.#context.host.target && this.#model.visibility.isHidden;
      if (this.#state !== 'frozen' || canWait) return;
    }
    this.#needsImmediateFrame ||= reason === 'renderer';
    scheduleLayoutTask(this.#createChangeTask);
  }

  /** Resolves once no script chunk is loading and no renderer is being prepared. */
  async waitUntilPrepared(): Promise<void> {
    const trackers = [this.#model.modules, this.#preparations];
    do await Promise.all(trackers.map((tracker) => tracker.waitForPending()));
    while (trackers.some(({ isBusy }) => isBusy));
  }

  readonly #createChangeTask = (): LayoutTask => this.#applyChanges();

  *#applyChanges(): LayoutTask {
    const model = this.#model;
    const { pendingDrops } = this.#context;
    this.#refreshSource();
    // The next animation frame may come after the page has painted a new source, or a gap.
    const needsFrame = this.#updateTransitions() || this.#needsImmediateFrame;
    this.#needsImmediateFrame = false;
    yield 'write';
    if (!model.allowsMotion) pendingDrops.clear();
    if (!model.allowsMotion || model.sources.status === 'error') model.water.clear();
    this.#markDirty();
    yield 'read';
    this.#autoplay();
    if (model.isReady) pendingDrops.startAll(this);
    if (!needsFrame || this.#state !== 'running') return;
    yield* this.runFrame(performance.now());
    yield 'write';
    this.#updateState();
  }

  /** Looks up the source again, and updates the features and listeners that depend on it. */
  #refreshSource(): void {
    this.#model.sources.refresh();
    this.#model.features.update();
    this.#input.update();
  }

  /** Returns whether the source has changed, so that a transition has an image to show. */
  #updateTransitions(): boolean {
    const canAnimate = this.#model.allowsMotion && !this.#context.host.paused;
    return !!this.#model.features.transitions?.update(canAnimate);
  }

  /** Returns whether the source is decoded. If not, it is decoded outside the frame. */
  #requireDecodedSource(): boolean {
    const decoding = this.#model.sources.prepare();
    if (decoding) this.#preparations.add(decoding);
    return !decoding;
  }

  #autoplay(): void {
    const { autoplay, paused, horizon } = this.#context.host;
    const { visibility, geometry, features, allowsMotion } = this.#model;
    const isDue = autoplay && !this.#hasAutoplayed && !paused && visibility.isVisible;
    if (!isDue || !allowsMotion || !features.rain || !this.#requireDecodedSource()) return;
    this.#runOnViewport(() => {
      if (!this.#model.startRipple(...geometry.toSourcePoint(), {}, 0))
        features.rain!.dropAtRandomPoint(geometry.viewport!.view, horizon, {}, 0);
      return (this.#hasAutoplayed = true);
    });
  }

  // State

  #markDirty(): void {
    this.#isDirty = true;
    this.#updateState();
  }

  /** Enters the state that the current conditions call for, and dispatches pending events. */
  #updateState(): void {
    const model = this.#model;
    const { host, pendingDrops } = this.#context;
    if (model.sources.source?.status === 'loading') pendingDrops.keepLatestBurst();
    model.updateVisibility((host.autoplay && !this.#hasAutoplayed) || !pendingDrops.isEmpty);

    this.#state = model.getState(this.#isDirty);
    setRunning(this, this.#state === 'running');
    if (this.#state === 'idle') this.#hide();
    if (this.#state === 'frozen' && !this.#preparations.isBusy) {
      this.#surface.freeze();
      this.#presenter.show(this.#surface.output);
    }
    model.enterState(this.#state);
    this.#setExpiryTimer(model.isHidden && !host.paused && model.water.ripples.length > 0);
    model.dispatchEvents();
  }

  #setExpiryTimer(isNeeded: boolean): void {
    if (isNeeded) {
      this.#expiryTimer ??= setTimeout(() => {
        this.#expiryTimer = undefined;
        this.#model.water.advance(this.#model.clock.getTime());
        this.#markDirty();
      }, 1000 * this.#context.host.duration);
    } else if (this.#expiryTimer !== undefined) {
      clearTimeout(this.#expiryTimer);
      this.#expiryTimer = undefined;
    }
  }
}
