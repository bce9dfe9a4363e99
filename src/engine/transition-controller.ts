import type { ClientPoint } from '../dom/box.js';
import { observeStyle } from '../dom/page-changes.js';
import type { Host } from '../element/host.js';
import type { View } from '../kernel/field.js';
import { Transition } from '../kernel/transition.js';
import { toDrawableFront, type DrawableFront } from '../source/front.js';
import type { Snapshot, Source } from '../source/source.js';
import type { SceneModel } from './scene-model.js';

/** A change of source within this time of a press starts at that press. */
const PRESS_MAX_AGE_MS = 1000;
/** Beyond this many replaced images, the oldest is discarded. By then it is mostly covered. */
const MAX_OUTGOING_IMAGES = 4;

/** An image that the page has replaced. */
interface OutgoingImage {
  readonly snapshot: Snapshot;
  readonly press: ClientPoint | undefined;
  /** Undefined until the next image has loaded. */
  transition?: Transition;
}

/** Implements `transition`: retains a snapshot of the source, to show after the page replaces it. */
export class TransitionController {
  readonly #host: Host;
  readonly #model: SceneModel;
  readonly #onStyleChange: () => void;
  #current?: { source: Source; identity: string; snapshot: Snapshot | undefined };
  /** Oldest first. */
  #outgoing: OutgoingImage[] = [];
  #lastPress?: ClientPoint & { timeMs: number };
  #background?: Source;
  #backgroundListeners?: AbortController;

  constructor(host: Host, model: SceneModel, onStyleChange: () => void) {
    this.#host = host;
    this.#model = model;
    this.#onStyleChange = onStyleChange;
  }

  get isActive(): boolean {
    return this.#outgoing.length > 0;
  }

  /** Whether the last outgoing image is shown in place of one that is still loading. */
  get isWaiting(): boolean {
    return this.isActive && !this.#outgoing.at(-1)!.transition;
  }

  get isRunning(): boolean {
    return !!this.#outgoing[0]?.transition;
  }

  /** The images to draw, bottom first. Undefined stands for the source's current image. */
  get snapshots(): (Snapshot | undefined)[] {
    const snapshots = this.#outgoing.map(({ snapshot }) => snapshot);
    return this.isWaiting ? snapshots : [...snapshots, undefined];
  }

  getFronts(time: number, view: View): DrawableFront[] {
    return this.#outgoing.flatMap(({ transition }) =>
      transition ? toDrawableFront(transition.getFront(time, view)) : [],
    );
  }

  recordPress({ clientX, clientY }: ClientPoint): void {
    this.#lastPress = { clientX, clientY, timeMs: performance.now() };
  }

  /** Returns whether the source has changed. Unless `canAnimate`, a loaded one appears at once. */
  update(canAnimate: boolean): boolean {
    const hasChanged = this.#detectChange();
    if (!canAnimate && this.isRunning) this.finish();
    if (this.isWaiting && this.#model.sources.status === 'ready') {
      if (canAnimate && this.#model.geometry.measure()?.isOnScreen) this.#start();
      else this.finish();
    }
    return hasChanged;
  }

  /** Discards the images that are fully covered at `time`. Returns whether there were any. */
  advance(time: number): boolean {
    const lastEnded = this.#outgoing.findLastIndex(
      ({ transition }) => transition && transition.endTime <= time,
    );
    this.#outgoing.splice(0, lastEnded + 1);
    return lastEnded >= 0;
  }

  /** Skips to the source's current image. */
  finish(): void {
    this.#outgoing = [];
  }

  reset(): void {
    this.#observeBackground(undefined);
    this.#current = undefined;
    this.finish();
  }

  #detectChange(): boolean {
    const { sources } = this.#model;
    const source = this.#host.transition && this.#host.isConnected ? sources.source : undefined;
    this.#observeBackground(source?.kind === 'content' ? undefined : source);
    if (this.#background) finishCrossFade(this.#background);
    const { status } = sources;
    if (!source || !(status === 'ready' || (status === 'loading' && source.identity))) {
      this.#current = undefined;
      this.finish();
      return false;
    }

    const previous = this.#current;
    const { identity } = source;
    const isSame = previous?.source === source && previous.identity === identity;
    if (status === 'ready') this.#current = { source, identity, snapshot: source.takeSnapshot() };
    else if (!isSame) this.#current = undefined;
    if (isSame || !previous?.snapshot) return false;
    const pressAgeMs = performance.now() - (this.#lastPress?.timeMs ?? -Infinity);
    const press = pressAgeMs < PRESS_MAX_AGE_MS ? this.#lastPress : undefined;
    this.#outgoing.push({ snapshot: previous.snapshot, press });
    this.#outgoing = this.#outgoing.slice(-MAX_OUTGOING_IMAGES);
    return true;
  }

  #start(): void {
    const { geometry, clock, water, startRipple } = this.#model;
    const { source, view } = geometry.viewport!;
    const image = this.#outgoing.at(-1)!;
    const [x, y] = image.press ? source.toLocalPoint(image.press) : geometry.toSourcePoint();
    image.transition = new Transition(x, y, clock.getTime(), view, water.parameters);
    startRipple(x, y, image.transition.shape, 0);
  }

  /** An ancestor's class or `:hover` can change a background without any event on its element. */
  #observeBackground(background: Source | undefined): void {
    if (background === this.#background) return;
    this.#backgroundListeners?.abort();
    this.#background = background;
    if (!background) return;
    this.#backgroundListeners = new AbortController();
    observeStyle(background.element, this.#onStyleChange, this.#backgroundListeners.signal);
  }
}

/** With `transition: all`, the browser cross-fades the background itself, which would delay ours. */
function finishCrossFade(background: Source): void {
  for (const animation of background.element.getAnimations({ subtree: !!background.pseudo })) {
    if ((animation as Partial<CSSTransition>).transitionProperty !== 'background-image') continue;
    animation.finish();
    background.refresh();
  }
}
