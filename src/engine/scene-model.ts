import type { LayoutTask } from '../dom/layout-task.js';
import type { Host, HostContext } from '../element/host.js';
import { setStates } from '../element/states.js';
import type { MaskDistanceField } from '../kernel/mask-distance-field.js';
import type { DropFunction } from '../kernel/waves/ripple.js';
import { Water } from '../kernel/waves/water.js';
import type { WaterModel } from '../render/surface.js';
import type { DrawableFront } from '../source/front.js';
import type { Viewport } from '../source/viewport.js';
import { TaskTracker } from '../task-tracker.js';
import { Clock } from './clock.js';
import { RippleEvent, SettleEvent } from './events.js';
import { Features } from './features.js';
import { Geometry } from './geometry.js';
import type { InvalidationReason } from './scene.js';
import { SourceController } from './source-controller.js';
import { prefersReducedMotion, VisibilityObserver } from './visibility-observer.js';

/**
 * - `idle`: nothing is shown, or it is off screen. No frames run and no pixels are held.
 * - `running`: a frame runs at every animation frame.
 * - `frozen`: something static is shown, such as paused waves or a mirror. Only its canvas is held.
 */
export type SceneState = 'idle' | 'running' | 'frozen';

/** The data of a scene, and the conditions that follow from it. */
export class SceneModel implements WaterModel {
  readonly clock = new Clock();
  readonly water: Water;
  /** The script chunks that are loading. */
  readonly modules: TaskTracker;
  readonly sources: SourceController;
  readonly features: Features;
  readonly geometry: Geometry;
  readonly visibility: VisibilityObserver;

  readonly #context: HostContext;
  readonly #host: Host;
  /** Dispatched only when the state is consistent, because a listener may call any method. */
  readonly #pendingEvents: Event[] = [];
  #waveVersion = 0;
  /** The time of the last `update`, if there were waves then. */
  #waveTime?: number;

  constructor(context: HostContext, invalidate: (reason: InvalidationReason) => void) {
    const onChange = (): void => invalidate('content');
    this.#context = context;
    this.#host = context.host;
    this.water = new Water(context.settings.values);
    this.modules = new TaskTracker(onChange);
    this.sources = new SourceController(context, this.modules, onChange);
    this.features = new Features(context, this, onChange);
    this.geometry = new Geometry(context.host, this, () => invalidate('layout'));
    this.visibility = new VisibilityObserver(onChange);
  }

  get version(): number {
    return this.#waveVersion + this.#context.settings.version;
  }

  get allowsMotion(): boolean {
    return this.#host.motion === 'always' || !prefersReducedMotion();
  }

  /** Whether ripples can start. */
  get isReady(): boolean {
    const hasImage = this.sources.status === 'ready' || !!this.features.transitions?.isWaiting;
    return this.#host.isConnected && hasImage && this.features.isReady;
  }

  get isHidden(): boolean {
    return !this.#host.isConnected || this.visibility.isHidden;
  }

  /** Whether rain or wind is running. */
  get hasContinuousAnimation(): boolean {
    return this.#requestsContinuousAnimation && !this.#isConcealed;
  }

  get hasMirror(): boolean {
    return !!this.features.mirror && !!this.sources.source && this.sources.status !== 'error';
  }

  get isStatic(): boolean {
    return !this.#isAnimating && !this.hasContinuousAnimation && !this.sources.source?.isLive;
  }

  /** The viewport, if there is anything to draw in it. */
  get drawableViewport(): Viewport | undefined {
    const { viewport } = this.geometry;
    if (!viewport?.isOnScreen && !this.hasMirror) return undefined;
    // Between raindrops, a canvas that holds only waves is kept, to avoid setting it up again.
    const isTransparent = viewport?.layout.opaque && viewport.source.isCopyExact;
    const isRetained = this.hasContinuousAnimation && isTransparent && viewport.readable;
    return this.#needsCanvas || isRetained ? viewport : undefined;
  }

  /** Starts a ripple in the source's coordinates, if that point is on water. It requires a viewport. */
  readonly startRipple: DropFunction = (x, y, shape, age) => {
    if (!this.geometry.isOnWater(x, y)) return false;
    this.clock.setPaused(this.#host.paused);
    if (!this.water.drop(x, y, this.clock.getTime() - age, shape)) return true;
    this.#waveVersion++;
    setStates(this.#context.states, { rippling: true });
    this.#pendingEvents.push(new RippleEvent(...this.geometry.toHostPoint(x, y)));
    return true;
  };

  /** Advances the rain, the wind and the ripples to `time`, in seconds. */
  update(time: number): void {
    const { water, hasContinuousAnimation } = this;
    const { rain, horizon } = this.#host;
    const view = this.geometry.viewport?.view;
    if (view && rain && hasContinuousAnimation)
      this.features.rain?.advance(time, rain, view, horizon);
    const isEasingOut = water.wind?.level && (this.#host.paused || !this.#isConcealed);
    if (view && (hasContinuousAnimation || isEasingOut)) water.wind?.advance(time);
    else water.wind?.stop();
    water.advance(time);
    const waveTime = water.hasWaves ? time : undefined;
    if (waveTime !== this.#waveTime) this.#waveVersion++;
    this.#waveTime = waveTime;
  }

  getFronts(time: number, { view }: Viewport): DrawableFront[] {
    return this.features.transitions?.getFronts(time, view) ?? [];
  }

  getMaskField(viewport: Viewport): MaskDistanceField | undefined {
    return this.features.mask?.getField(viewport);
  }

  *positionControls(): LayoutTask {
    const { viewport } = this.geometry;
    const box = this.#targetControls;
    if (viewport && box && this.features.controls)
      yield* this.features.controls.updatePosition(box, viewport);
  }

  clear(): void {
    this.water.clear();
    this.features.transitions?.finish();
  }

  syncWithHost(): void {
    this.clock.setPaused(this.#host.paused);
    this.sources.target?.syncWithHost();
    this.features.update();
  }

  /** Frees the source of a disconnected element. */
  release(): void {
    this.clear();
    this.sources.release();
    this.features.transitions?.reset();
  }

  /** Observes the source while its visibility matters, and stops what must not run while hidden. */
  updateVisibility(hasPendingRipple: boolean): void {
    const { isConnected, paused, rain, wind } = this.#host;
    const { sources, visibility } = this;
    const isRelevant = rain + wind > 0 || hasPendingRipple || this.#needsCanvas;
    const element =
      sources.target?.emptyElement ?? (isRelevant ? sources.source?.element : undefined);
    const hasFrames = (this.#isAnimating || this.hasContinuousAnimation) && this.geometry.viewport;
    // Frames poll the layout themselves.
    visibility.observe(isConnected ? element : undefined, !hasFrames);
    sources.target?.observeIfEmpty(visibility.isVisible);
    if (this.isHidden) this.features.transitions?.finish();
    if (!this.hasContinuousAnimation) this.features.rain?.stop();
    if (paused ? !wind : this.isHidden) this.water.wind?.stop();
  }

  getState(isDirty: boolean): SceneState {
    const { viewport, isSourceMoving } = this.geometry;
    const { isHidden } = this;
    // Without a viewport, rain and wind wait for the next invalidation.
    if (this.hasContinuousAnimation && (isDirty || viewport)) return 'running';
    if (this.#isAnimating && !isHidden) return 'running';
    // Off screen, a mirror stays so that it does not scroll in late, and a button for keyboard focus.
    const isShown =
      this.hasMirror ||
      this.#targetControls ||
      (!isHidden && this.#needsCanvas) ||
      (this.#requestsContinuousAnimation && viewport);
    if (!isShown || !this.#host.isConnected) return 'idle';
    const isSourceChanging = isSourceMoving || (this.#needsCanvas && viewport?.source.isLive);
    return isDirty || (viewport && !isHidden && isSourceChanging) ? 'running' : 'frozen';
  }

  enterState(state: SceneState): void {
    const { geometry } = this;
    if (state === 'idle') geometry.release();
    if (!geometry.viewport) this.features.controls?.hide();
    const canChangeUnobserved = !!this.#host.target || this.#isConcealed;
    geometry.setPolling(state === 'frozen' && !this.isHidden && canChangeUnobserved);
  }

  dispatchEvents(): void {
    const { states } = this.#context;
    if (!this.water.ripples.length && states.has('rippling')) {
      setStates(states, { rippling: false });
      this.#pendingEvents.push(new SettleEvent());
    }
    for (const event of this.#pendingEvents.splice(0)) this.#host.dispatchEvent(event);
  }

  /** Whether the source intersects the screen but is not visible, like a carousel's next slide. */
  get #isConcealed(): boolean {
    return this.geometry.viewport?.isOnScreen === false;
  }

  get #requestsContinuousAnimation(): boolean {
    const { rain, wind, paused } = this.#host;
    const isSet = (rain > 0 && !!this.features.rain) || (wind > 0 && !!this.water.wind);
    return isSet && !paused && this.visibility.isVisible && this.allowsMotion && this.isReady;
  }

  /** Whether waves or a transition are moving on screen. */
  get #isAnimating(): boolean {
    const hasMotion = this.water.hasWaves || !!this.features.transitions?.isRunning;
    return hasMotion && !this.#host.paused && !this.visibility.isHidden;
  }

  /** Whether the water differs from what the page itself paints. */
  get #needsCanvas(): boolean {
    return this.water.hasWaves || !!this.features.transitions?.isActive || this.hasMirror;
  }

  /** The rendered box of a pause button that has to be positioned over a target. */
  get #targetControls(): HTMLElement | null {
    return this.#host.target ? this.#context.parts!.controls : null;
  }
}
