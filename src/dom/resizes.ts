import { IS_WEBKIT } from './css.js';
import { ListenerRegistry } from './listener-registry.js';

let observer: ResizeObserver | undefined;

const registry = new ListenerRegistry<Element>((element, signal) => {
  (observer ??= createObserver()).observe(element);
  signal.addEventListener('abort', () => observer!.unobserve(element));
});

/** Calls `listener` in the task after `element` resizes, where it may change the layout again. */
export function observeResize(element: Element, listener: () => void, signal: AbortSignal): void {
  registry.add(element, listener, signal);
}

function createObserver(): ResizeObserver {
  if (IS_WEBKIT) flushWhileParsing();
  // A resize from inside the callback would raise a "ResizeObserver loop" error on the page.
  return new ResizeObserver((entries) =>
    setTimeout(() => entries.forEach(({ target }) => registry.notify(target))),
  );
}

/**
 * WebKit may start a frame with the parser's mutation records still pending, and delivers them after
 * the frame's first callback. That must not be the resize callback, because new children resize.
 */
function flushWhileParsing(): void {
  if (document.readyState === 'loading') requestAnimationFrame(flushWhileParsing);
}
