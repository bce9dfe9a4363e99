import { observeResize } from '../dom/resizes.js';
import { getAncestorShadowRoots } from '../dom/tree.js';

let reducedMotionQuery: MediaQueryList | undefined;
const getMotionQuery = (): MediaQueryList =>
  (reducedMotionQuery ??= matchMedia('(prefers-reduced-motion: reduce)'));

export const prefersReducedMotion = (): boolean => getMotionQuery().matches;

/**
 * Tracks whether an element is on screen. It should observe only while that matters, because
 * browsers check every observed element in every frame that they render.
 */
export class VisibilityObserver {
  readonly #onChange: () => void;
  #element?: Element;
  #listeners?: AbortController;
  #layoutListeners?: AbortController;
  /** Undefined until the first intersection entry. */
  #isIntersecting?: boolean;
  #isPrinting = false;

  /** `onChange` is also called when the element may have moved, or the motion preference changed. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get isVisible(): boolean {
    return !!this.#isIntersecting && !this.isHidden;
  }

  /** Until the first intersection entry, both this and `isVisible` are false. */
  get isHidden(): boolean {
    return this.#isIntersecting === false || this.#isPrinting || document.hidden;
  }

  /** Replaces the observed element. `includesLayout` also reports its resizing and scrolling. */
  observe(element: Element | undefined, includesLayout: boolean): void {
    if (element !== this.#element || !includesLayout) {
      this.#layoutListeners?.abort();
      this.#layoutListeners = undefined;
    }
    if (element !== this.#element) {
      this.#listeners?.abort();
      this.#element = element;
      this.#isIntersecting = this.#listeners = undefined;
      this.#isPrinting = false;
      if (element) this.#connect(element);
    }
    if (!element || !includesLayout) return;
    if (!this.#layoutListeners)
      observeResize(
        element,
        this.#onChange,
        (this.#layoutListeners = new AbortController()).signal,
      );
    // On every call, because an ancestor may attach its shadow root late.
    for (const root of getAncestorShadowRoots(element)) this.#listen(root, 'scroll');
  }

  handleEvent({ type }: Event): void {
    if (type.endsWith('print')) this.#isPrinting = type === 'beforeprint';
    if (this.#isIntersecting !== false && (type !== 'scroll' || this.#layoutListeners))
      this.#onChange();
  }

  #connect(element: Element): void {
    const observer = new IntersectionObserver((entries) => {
      // The page's background is visible wherever its box has scrolled to.
      this.#isIntersecting = entries.at(-1)!.isIntersecting || element.matches(':root, body');
      this.#onChange();
    });
    observer.observe(element);
    this.#listeners = new AbortController();
    this.#listeners.signal.addEventListener('abort', () => observer.disconnect());

    const view = element.ownerDocument.defaultView;
    this.#listen(getMotionQuery(), 'change');
    this.#listen(view, 'visibilitychange', 'beforeprint', 'afterprint', 'resize', 'scroll');
    // Only the visual viewport reports a pinch zoom.
    this.#listen(view?.visualViewport, 'resize', 'scroll');
  }

  #listen(target: EventTarget | null | undefined, ...types: string[]): void {
    const options = { signal: this.#listeners!.signal, capture: true, passive: true };
    for (const type of types) target?.addEventListener(type, this, options);
  }
}
