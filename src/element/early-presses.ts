import type { ClientPoint } from '../dom/box.js';
import { ListenerRegistry } from '../dom/listener-registry.js';
import { isPauseButton, type Host } from './host.js';

const pageListeners = new ListenerRegistry<Document, (event: PointerEvent) => void>(
  (page, signal) => {
    const notify = (event: PointerEvent): void =>
      pageListeners.get(page).forEach((listener) => listener(event));
    page.addEventListener('pointerdown', notify, { signal, capture: true });
  },
);

/** Presses that come before the script chunk that handles them. */
export class EarlyPresses {
  readonly #host: Host;
  readonly #presses: { pageX: number; pageY: number }[] = [];

  constructor(host: Host) {
    this.#host = host;
  }

  /** Records presses on the element or, if it has a target, anywhere, until `signal` aborts. */
  record(signal: AbortSignal): void {
    const host = this.#host;
    const onPress = (event: PointerEvent): void => {
      const { button, pageX, pageY } = event;
      if (button === 0 && !isPauseButton(event)) this.#presses.push({ pageX, pageY });
    };
    host.addEventListener('pointerdown', onPress, { signal, capture: true });
    pageListeners.add(host.ownerDocument, (event) => host.target && onPress(event), signal);
  }

  /** Removes the presses, and returns their positions at the current scroll offset. */
  take(): ClientPoint[] {
    return this.#presses.splice(0).map(({ pageX, pageY }) => {
      const { scrollX, scrollY } = this.#host.ownerDocument.defaultView!;
      return { clientX: pageX - scrollX, clientY: pageY - scrollY };
    });
  }
}
