import { isVisible } from '../dom/box.js';
import { flushStyleChanges, observeStyle } from '../dom/page-changes.js';
import { observeResize } from '../dom/resizes.js';
import { getStyle, type StyledNode } from '../dom/tree.js';

/** Some style changes raise no event, so a measurement expires after this time. */
const MAX_LAYOUT_AGE_MS = 250;
const POLL_INTERVAL_MS = 500;

/** Detects when a source may have moved or been restyled, so that other frames skip measuring. */
export class LayoutObserver {
  /** Whether the source was moving or animated at the last `poll`. */
  isMoving = false;

  readonly #onChange: () => void;
  #node?: StyledNode;
  #listeners?: AbortController;
  #isDirty = true;
  #rectKey = '';
  #measuredAtMs = 0;
  #pollTimer?: number;

  /** `onChange` is called for each change but scrolling, from the first `poll` until `disconnect`. */
  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  /** Returns whether `node` has to be measured again. */
  poll(node: StyledNode, nowMs: number): boolean {
    if (node !== this.#node) this.#connect(node);
    flushStyleChanges(node.element);
    const rectKey = getRectKey(node);
    const isAnimated = hasRunningAnimation(node);
    const hasMoved = rectKey !== this.#rectKey;
    const isExpired = nowMs - this.#measuredAtMs >= MAX_LAYOUT_AGE_MS;
    const hasChanged = this.#isDirty || isAnimated || hasMoved || isExpired;
    // The frame after an animation measures its final state.
    this.#isDirty = isAnimated;
    this.isMoving = isAnimated || (hasMoved && !!this.#rectKey);
    this.#rectKey = rectKey;
    if (hasChanged) this.#measuredAtMs = nowMs;
    return hasChanged;
  }

  /** While no frames run, checks on a timer for changes that raise no event. */
  setPolling(isEnabled: boolean): void {
    const node = this.#node;
    if (!isEnabled || !node) {
      clearInterval(this.#pollTimer);
      this.#pollTimer = undefined;
    } else if (this.#pollTimer === undefined) {
      const key = getAppearanceKey(node);
      const check = (): unknown => getAppearanceKey(node) !== key && this.#onChange();
      this.#pollTimer = setInterval(check, POLL_INTERVAL_MS);
    }
  }

  disconnect(): void {
    this.#listeners?.abort();
    this.setPolling(false);
    this.#node = this.#listeners = undefined;
    this.#rectKey = '';
    this.#isDirty = true;
  }

  #connect(node: StyledNode): void {
    this.disconnect();
    this.#node = node;
    const { signal } = (this.#listeners = new AbortController());
    const { element } = node;
    const page = element.ownerDocument;
    const onChange = (): void => {
      this.#isDirty = true;
      this.#onChange();
    };
    page.addEventListener('scroll', () => (this.#isDirty = true), { signal, capture: true });
    observeStyle(element, onChange, signal);
    // Content that displaces the source usually resizes its offset parent.
    observeResize(element.offsetParent ?? page.documentElement, onChange, signal);
  }
}

function getRectKey({ element }: StyledNode): string {
  const { x, y, width, height } = element.getBoundingClientRect();
  const { offsetLeft, offsetTop, scale } = visualViewport!;
  return String([x, y, width, height, devicePixelRatio, offsetLeft, offsetTop, scale]);
}

function getAppearanceKey(node: StyledNode): string {
  const { opacity, filter, backgroundImage } = getStyle(node);
  return String([getRectKey(node), isVisible(node.element), opacity, filter, backgroundImage]);
}

const hasRunningAnimation = ({ element, pseudo }: StyledNode): boolean =>
  element
    .getAnimations({ subtree: !!pseudo })
    .some(
      ({ playState, effect }) =>
        playState === 'running' && (effect as KeyframeEffect).target === element,
    );
