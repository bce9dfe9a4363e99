import { isVisible, type ClientPoint } from '../dom/box.js';
import { isPauseButton, type Host, type HostContext } from '../element/host.js';
import { LazyModule } from '../lazy-module.js';
import { getEventPoint, INPUT_EVENTS, isPointerClick } from './input-events.js';
import type { InputListener } from './page-input.js';
import type { SceneModel } from './scene-model.js';
import type { Scene } from './scene.js';
import type { TrailInput } from './trail-input.js';

const trailModule = new LazyModule(() => import('./trail-input.js'));

/** How long a press waits for a source that is still loading. */
const PRESS_TIMEOUT_MS = 500;

/** Turns pointer and key events into ripples. It never stops an event's propagation. */
export class InputController implements InputListener {
  /** Undefined unless `trigger` has `drag` or `hover`, and its chunk has loaded. */
  trails?: TrailInput;

  readonly #context: HostContext;
  readonly #host: Host;
  readonly #scene: Scene;
  readonly #model: SceneModel;
  /** The values that the current listeners depend on. */
  #dependencies: unknown[] = [];
  #listeners?: AbortController;

  constructor(context: HostContext, scene: Scene, model: SceneModel) {
    this.#context = context;
    this.#host = context.host;
    this.#scene = scene;
    this.#model = model;
  }

  handleInput(event: Event, point: ClientPoint): void {
    if (isPauseButton(event)) return;
    // A press that starts no ripple may still be what changes the source.
    if (event.type === 'pointerdown' || event.type === 'click')
      this.#model.features.transitions?.recordPress(point);
    if (!this.#isEnabled) return;
    const { trigger } = this.#host;
    const { pointerId, button, buttons } = event as PointerEvent;
    const [origin] = event.composedPath() as Element[];

    switch (event.type) {
      case 'pointerdown':
        if (trigger.includes('press') && button === 0) this.#handlePress(point);
        return this.trails?.move(pointerId, point, button === 0);
      case 'pointermove':
        return this.trails?.move(pointerId, point, (buttons & 1) > 0);
      case 'touchmove':
        return this.trails?.move(undefined, point, true);
      case 'pointerover':
        // A touch enters as it presses, when a warm-up would only delay the ripple.
        if (!buttons) this.#scene.warmUp();
        return;
      case 'dragstart':
        // A native drag of the source would end the trail.
        if (
          trigger.includes('drag') &&
          origin.contains(this.#model.sources.source?.element ?? null)
        )
          event.preventDefault();
        return;
      case 'keydown':
        if (origin === this.#host) this.#handleKey(event as KeyboardEvent);
        return;
      case 'click':
        if (origin !== this.#host && origin.matches(':focus')) this.#handlePress(point);
    }
  }

  #handlePress({ clientX, clientY }: ClientPoint): void {
    const view = this.#host.ownerDocument.defaultView!;
    // The page may scroll while the press waits.
    const [pageX, pageY] = [clientX + view.scrollX, clientY + view.scrollY];
    this.#scene.whenReady(() => {
      const point = { clientX: pageX - view.scrollX, clientY: pageY - view.scrollY };
      const [x, y] = this.#model.sources.source!.toLocalPoint(point);
      this.#scene.addRipple(x, y, {}, 0);
    }, PRESS_TIMEOUT_MS);
  }

  #handleKey(event: KeyboardEvent): void {
    if (event.key !== 'Enter' && event.key !== ' ') return;
    // Space would scroll the page.
    if (event.key === ' ') event.preventDefault();
    if (!event.repeat) this.#scene.drop(undefined, undefined, {});
  }

  /** Listens on the element itself or, if it has a target, over the target and its source. */
  update(): void {
    const host = this.#host;
    const { modules, sources } = this.#model;
    const TrailInput = /drag|hover/.test(host.trigger) && modules.require(trailModule)?.TrailInput;
    const target = host.target ? sources.target : null;
    const dependencies = [
      host.isConnected,
      TrailInput,
      target,
      target?.element,
      target && sources.source,
    ];
    if (dependencies.every((value, index) => value === this.#dependencies[index])) return;
    this.#dependencies = dependencies;
    this.#listeners?.abort();
    if (!host.isConnected) return;

    const { signal } = (this.#listeners = new AbortController());
    if (target === undefined) return this.#context.earlyPresses.record(signal);
    const targets = target?.observeInput(this, sources.source, signal);
    this.trails = TrailInput ? new TrailInput(host, this.#model, this.#scene.addRipple) : undefined;
    this.trails?.listen(targets, signal);
    const onEvent = (event: Event): unknown =>
      isPointerClick(event) || this.handleInput(event, getEventPoint(event));
    // The capture phase receives events whose propagation the content stops.
    for (const type of target ? [] : [...INPUT_EVENTS, 'keydown'])
      host.addEventListener(type, onEvent, { signal, capture: true });

    for (const point of this.#context.earlyPresses.take()) {
      const isHit = target?.isHit(this, point) ?? true;
      if (isHit && this.#isEnabled && host.trigger.includes('press')) this.#handlePress(point);
    }
  }

  get #isEnabled(): boolean {
    const { trigger, paused } = this.#host;
    const { sources, allowsMotion } = this.#model;
    if (trigger === 'none' || paused || !allowsMotion) return false;
    return !sources.source || isVisible(sources.source.element);
  }
}
