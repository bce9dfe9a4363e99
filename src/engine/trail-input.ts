import type { ClientPoint } from '../dom/box.js';
import { ListenerRegistry } from '../dom/listener-registry.js';
import { getRoot, type Root } from '../dom/tree.js';
import type { Host } from '../element/host.js';
import type { DropFunction } from '../kernel/waves/ripple.js';
import { Trail } from '../kernel/waves/trail.js';
import { getEventPoint } from './input-events.js';
import { hitTest, listenOnWindow, type InputListener } from './page-input.js';
import type { SceneModel } from './scene-model.js';
import { captureHorizontalSwipes } from './swipe.js';

const movementRoots = new ListenerRegistry<Root, TrailInput>((root, signal) => {
  let hovered = new Set<InputListener>();
  // Once the browser takes a touch for scrolling, only touch events report it.
  let isPanning = false;
  const onMove = (event: Event): void => {
    if (event.type === 'touchmove' && !isPanning) return;
    const point = getEventPoint(event);
    const listeners = hitTest(root, point);
    for (const listener of hovered) if (!listeners.has(listener)) listener.trails?.clear();
    hovered = listeners;
    for (const listener of listeners) listener.handleInput(event, point);
  };
  const setPanning = ({ type }: Event): unknown => (isPanning = type === 'pointercancel');
  listenOnWindow(root, ['pointerdown', 'pointercancel'], setPanning, signal);
  listenOnWindow(root, ['pointermove', 'touchmove'], onMove, signal);
});

/** Implements the `drag` and `hover` triggers: a wake behind each pointer. */
export class TrailInput {
  readonly #host: Host;
  readonly #model: SceneModel;
  readonly #addRipple: DropFunction;
  /** By pointer ID. */
  readonly #trails = new Map<number | undefined, Trail>();

  constructor(host: Host, model: SceneModel, addRipple: DropFunction) {
    this.#host = host;
    this.#model = model;
    this.#addRipple = addRipple;
  }

  /** Adds the listeners that only movement needs, for `targets` or else for the element itself. */
  listen(targets: HTMLElement[] | undefined, signal: AbortSignal): void {
    for (const target of targets ?? []) movementRoots.add(getRoot(target), this, signal);
    if (targets) return;
    this.#host.addEventListener('pointerleave', () => this.clear(), { signal });
    captureHorizontalSwipes(this.#host, signal);
  }

  move(pointerId: number | undefined, point: ClientPoint, isPressed: boolean): void {
    const { trigger, isConnected } = this.#host;
    const { geometry, sources } = this.#model;
    const leavesTrail = trigger.includes('hover') || (trigger.includes('drag') && isPressed);
    if (!sources.source || !isConnected || !leavesTrail) return void this.#trails.delete(pointerId);
    const trail =
      this.#trails.get(pointerId) ??
      new Trail(this.#addRipple, (...points) => geometry.getDistance(...points));
    this.#trails.set(pointerId, trail);
    trail.moveTo(...sources.source.toLocalPoint(point), performance.now() / 1000, this.#host);
  }

  clear(): void {
    this.#trails.clear();
  }
}
