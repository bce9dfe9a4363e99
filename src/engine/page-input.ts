// One set of listeners serves all targets in a tree. The browser does the hit test, so the cost of
// an event does not grow with their number.
import type { ClientPoint } from '../dom/box.js';
import { ListenerRegistry } from '../dom/listener-registry.js';
import { getRoot, type Root } from '../dom/tree.js';
import { getEventPoint, INPUT_EVENTS, isPointerClick } from './input-events.js';

export interface InputListener {
  readonly trails?: { clear(): void };
  handleInput(event: Event, point: ClientPoint): void;
}

const elementListeners = new ListenerRegistry<Element, InputListener>();

export function hitTest(root: Root, { clientX, clientY }: ClientPoint): Set<InputListener> {
  const elements = root.elementsFromPoint(clientX, clientY);
  return new Set(elements.flatMap((element) => elementListeners.get(element)));
}

export function listenOnWindow(
  root: Root,
  types: string[],
  listener: EventListener,
  signal: AbortSignal,
): void {
  const view = (root.ownerDocument ?? root).defaultView;
  // The capture phase receives events whose propagation the page stops.
  for (const type of types)
    view?.addEventListener(type, listener, {
      signal,
      capture: true,
      passive: type !== 'dragstart',
    });
}

const pressRoots = new ListenerRegistry<Root, InputListener>((root, signal) => {
  const onEvent = (event: Event): void => {
    if (isPointerClick(event)) return;
    const point = getEventPoint(event);
    for (const listener of hitTest(root, point)) listener.handleInput(event, point);
  };
  listenOnWindow(
    root,
    INPUT_EVENTS.filter((type) => type !== 'pointermove'),
    onEvent,
    signal,
  );
});

/** Passes to `listener` all input but movement whose position is on one of `elements`, whatever covers it. */
export function observeInput(
  elements: Element[],
  listener: InputListener,
  signal: AbortSignal,
): void {
  for (const element of new Set(elements)) {
    elementListeners.add(element, listener, signal);
    pressRoots.add(getRoot(element), listener, signal);
  }
}
