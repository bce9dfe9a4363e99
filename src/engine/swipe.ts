import { isElement } from '../dom/nodes.js';

/**
 * Prevents a touch that starts horizontally from scrolling the page, so that it can draw a wake,
 * unless something under it scrolls that way. `touch-action` would have to be set before the touch.
 */
export function captureHorizontalSwipes(element: HTMLElement, signal: AbortSignal): void {
  let start: Touch;
  /** Undefined until the touch has moved. */
  let isCaptured: boolean | undefined = false;
  const onStart = ({ touches }: TouchEvent): void => {
    start = touches[0];
    // A second touch is a pinch zoom.
    isCaptured = touches.length > 1 ? false : undefined;
  };
  const onMove = (event: TouchEvent): void => {
    const [{ clientX, clientY }] = Array.from(event.touches);
    isCaptured ??=
      Math.abs(clientX - start.clientX) > Math.abs(clientY - start.clientY) &&
      visualViewport!.scale <= 1 &&
      !(event.composedPath() as Node[]).some(handlesHorizontalSwipes);
    if (isCaptured && event.cancelable) event.preventDefault();
  };
  element.addEventListener('touchstart', onStart, { signal, capture: true, passive: true });
  element.addEventListener('touchmove', onMove, { signal, capture: true, passive: false });
}

function handlesHorizontalSwipes(node: Node): boolean {
  if (!node.nodeType || !isElement(node)) return false;
  if (node.matches('input, video[controls], audio')) return true;
  if (node.scrollWidth <= node.clientWidth) return false;
  const { overflowX } = getComputedStyle(node);
  return /auto|scroll/.test(overflowX) || (overflowX === 'visible' && node.matches(':root'));
}
