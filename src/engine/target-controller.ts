import type { ClientPoint } from '../dom/box.js';
import { observeTree } from '../dom/page-changes.js';
import { observeResize } from '../dom/resizes.js';
import { getParent, getRoot, type StyledNode } from '../dom/tree.js';
import type { Host } from '../element/host.js';
import { findSourceNode } from '../source/find.js';
import type { Source } from '../source/source.js';
import { warn } from '../warn.js';
import { hitTest, observeInput, type InputListener } from './page-input.js';

/** Implements `target`: resolves it to a connected element, and observes that and its input. */
export class TargetController {
  element?: HTMLElement;

  readonly #host: Host;
  readonly #onChange: () => void;
  /** The element that `target` names, connected or not. */
  #match?: HTMLElement;
  #selectorListeners?: AbortController;
  #matchListeners?: AbortController;
  #emptyListeners?: AbortController;
  #sourceNode?: StyledNode;
  /** The element whose lack of a source has been reported. */
  #reportedElement?: Element;

  constructor(host: Host, onChange: () => void) {
    this.#host = host;
    this.#onChange = onChange;
    this.syncWithHost();
  }

  /** The target, while it has no source. */
  get emptyElement(): Element | undefined {
    return this.#sourceNode ? undefined : this.element;
  }

  syncWithHost(): void {
    const { target, isConnected } = this.#host;
    this.#selectorListeners?.abort();
    if (isConnected && target && typeof target === 'string') {
      this.#selectorListeners = new AbortController();
      observeTree(getRoot(this.#host), this.#resolve, this.#selectorListeners.signal);
    }
    this.#resolve();
  }

  /** Forces no layout. */
  findSourceNode(): StyledNode | undefined {
    this.#resolve();
    return (this.#sourceNode = this.element && findSourceNode(this.element));
  }

  /** While `isVisible`, warns about a target without a source, and observes the page for one. */
  observeIfEmpty(isVisible: boolean): void {
    const element = isVisible && this.emptyElement;
    if (!element) {
      this.#emptyListeners?.abort();
      this.#emptyListeners = undefined;
      return;
    }
    if (!this.#emptyListeners) {
      this.#emptyListeners = new AbortController();
      observeTree(getRoot(element), this.#onChange, this.#emptyListeners.signal);
    }
    if (element === this.#reportedElement || element.ownerDocument.readyState !== 'complete')
      return;
    this.#reportedElement = element;
    const name = [element.localName, ...Array.from(element.classList)].join('.');
    warn(`The target ${name} has no image, video, canvas or background image yet.`);
  }

  /** Passes to `listener` the input over the target or its source. Returns the elements that it hits. */
  observeInput(
    listener: InputListener,
    source: Source | undefined,
    signal: AbortSignal,
  ): HTMLElement[] {
    const elements = [this.element, source?.element].flatMap((element) =>
      element ? getHitTarget(element) : [],
    );
    observeInput(elements, listener, signal);
    return elements;
  }

  /** Whether input at `point` would reach `listener`. */
  isHit(listener: InputListener, point: ClientPoint): boolean {
    return !!this.element && hitTest(getRoot(this.element), point).has(listener);
  }

  readonly #resolve = (): void => {
    const { target, isConnected } = this.#host;
    const query = (selector: string): Element | null => getRoot(this.#host).querySelector(selector);
    const found = isConnected && target && (typeof target === 'string' ? query(target) : target);
    const match = (found || undefined) as HTMLElement | undefined;
    const element = match?.isConnected ? match : undefined;
    if (match === this.#match && element === this.element) return;
    this.#match = match;
    this.element = element;
    this.#matchListeners?.abort();
    if (match) this.#observe(match, (this.#matchListeners = new AbortController()).signal);
    this.#onChange();
  };

  #observe(match: HTMLElement, signal: AbortSignal): void {
    // A detached element gets a size when it is connected, in whichever tree.
    if (!match.isConnected) return observeResize(match, this.#resolve, signal);
    const observer = new MutationObserver((records) => {
      // Descendants matter only if the source is, or may become, one of them.
      const observesSubtree = this.#sourceNode?.element !== match;
      if (observesSubtree || records.some(({ target }) => target === match)) this.#onChange();
    });
    observer.observe(match, { attributes: true, childList: true, subtree: true });
    signal.addEventListener('abort', () => observer.disconnect());
  }
}

/** Returns `element` or, if it has `pointer-events: none`, the nearest ancestor that does not. */
function getHitTarget(element: HTMLElement): HTMLElement {
  const parent = getParent(element);
  const isTransparent = getComputedStyle(element).pointerEvents === 'none';
  return parent && isTransparent ? getHitTarget(parent) : element;
}
