import { getBorderBoxSize } from '../../dom/box.js';
import { isContainingBlock, isOutOfFlow } from '../../dom/stacking.js';
import { getParent, getStyle } from '../../dom/tree.js';
import type { Source } from '../../source/source.js';
import type { Styles } from '../overlay-box.js';
import type { Insertion } from '../overlay.js';

/**
 * Returns the ancestors that clip `source` but not an overlay in `parent`, outermost first. A
 * positioned box escapes the `overflow` of every ancestor below its containing block.
 */
export function getEscapedClips(source: Source, parent: HTMLElement): Insertion['clips'] {
  const { element, pseudo, kind } = source;
  const clips: HTMLElement[] = [];
  let style = kind === 'content' || pseudo ? getStyle(source) : undefined;
  let containsOverlay = false;
  let ancestor = kind === 'content' ? getParent(element) : element;
  // The body's `overflow` propagates to the viewport.
  for (; ancestor?.matches(':not(:root, body)'); ancestor = getParent(ancestor)) {
    const ancestorStyle = getComputedStyle(ancestor);
    containsOverlay ||= ancestor === parent;
    if (containsOverlay && isContainingBlock(ancestorStyle, 'absolute')) break;
    if (style && isOutOfFlow(style) && !isContainingBlock(ancestorStyle, style.position)) continue;
    style = ancestorStyle;
    if (ancestorStyle.overflow !== 'visible' && ancestor.clientWidth) clips.unshift(ancestor);
  }
  return clips.map((element) => ({ element, getStyles: () => getClipStyles(element) }));
}

/** Returns styles for an empty box that clips like `element`. Its borders include the scrollbars. */
function getClipStyles(element: HTMLElement): Styles {
  const style = getComputedStyle(element);
  const { width, height } = getBorderBoxSize(style, element);
  const { clientLeft, clientTop, clientWidth, clientHeight, offsetWidth, offsetHeight } = element;
  const borders = [
    clientTop,
    offsetWidth - clientWidth - clientLeft,
    offsetHeight - clientHeight - clientTop,
    clientLeft,
  ];
  return {
    width: `${width}px`,
    height: `${height}px`,
    borderWidth: borders.map((side) => `${Math.max(side, 0)}px`).join(' '),
    borderRadius: style.borderRadius,
    overflow: style.overflow.replace(/auto|scroll|hidden/g, 'clip'),
  };
}
