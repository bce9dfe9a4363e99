import { getInnerBox, getBorderBoxSize, type Box, type Point } from '../../dom/box.js';
import { isContainingBlock, isOutOfFlow } from '../../dom/stacking.js';
import { getPathToRoot, type Pseudo } from '../../dom/tree.js';
import { UnsupportedStyleError } from '../source.js';

/**
 * Returns the border box of a pseudo-element, relative to that of `element`. No API returns its
 * rectangle, so it is computed from styles.
 */
export function getPseudoBox(element: HTMLElement, pseudo: Pseudo): Box {
  const style = getComputedStyle(element, pseudo);
  const { width, height } = getBorderBoxSize(style);
  const [x, y] = isOutOfFlow(style)
    ? getContainingBlockOrigin(element, style.position)
    : getFlowOrigin(element, pseudo, height);
  const getOffset = (inset: string, margin: string): number =>
    (style.position === 'static' ? 0 : parseFloat(inset) || 0) + parseFloat(margin);
  return [
    x + getOffset(style.left, style.marginLeft),
    y + getOffset(style.top, style.marginTop),
    width,
    height,
  ];
}

/** Maps a point through the inverse of the pseudo-element's transform. */
export function invertPseudoTransform(element: HTMLElement, pseudo: Pseudo, [x, y]: Point): Point {
  const { scale, transform, transformOrigin } = getComputedStyle(element, pseudo);
  if (scale === 'none' && transform === 'none') return [x, y];
  const [left, top] = getPseudoBox(element, pseudo);
  const [originX, originY] = transformOrigin.split(' ').map(parseFloat);
  const point = new DOMMatrix()
    .translate(left + originX, top + originY)
    .scale(...(scale === 'none' ? [] : scale.split(' ').map(Number)))
    .multiply(new DOMMatrix(transform))
    .translate(-left - originX, -top - originY)
    .inverse()
    .transformPoint({ x, y });
  return [point.x, point.y];
}

function getContainingBlockOrigin(element: HTMLElement, position: string): Point {
  const { x, y } = element.getBoundingClientRect();
  const block = getPathToRoot(element).find((box) =>
    isContainingBlock(getComputedStyle(box), position),
  );
  if (!block) {
    const { scrollX, scrollY } = element.ownerDocument.defaultView!;
    return position === 'fixed' ? [-x, -y] : [-x - scrollX, -y - scrollY];
  }
  const outer = block.getBoundingClientRect();
  // Client rectangles already include the document's scroll offset.
  const { scrollLeft = 0, scrollTop = 0 } =
    block === element.ownerDocument.scrollingElement ? {} : block;
  return [outer.x - x + block.clientLeft - scrollLeft, outer.y - y + block.clientTop - scrollTop];
}

/** An in-flow block has a known position only if it is the first content of `element`, or fills it. */
function getFlowOrigin(element: HTMLElement, pseudo: Pseudo, height: number): Point {
  const style = getComputedStyle(element);
  const pseudoStyle = getComputedStyle(element, pseudo);
  const size = getBorderBoxSize(style, element);
  const box: Box = [0, 0, size.width, size.height];
  const [x, y, width, contentHeight] = getInnerBox(box, style, 'content-box');
  const { marginLeft, marginRight, marginTop, marginBottom, display } = pseudoStyle;
  const [left, right, top, bottom] = [marginLeft, marginRight, marginTop, marginBottom].map(
    parseFloat,
  );
  const freeHeight = contentHeight - height - top - bottom;
  const spansWidth = Math.abs(width - getBorderBoxSize(pseudoStyle).width - left - right) < 1;
  const isFirst =
    pseudo === '::before' && display === 'block' && !top && !/flex|grid/.test(style.display);
  if (!spansWidth || !(isFirst || Math.abs(freeHeight) < 1)) {
    throw new UnsupportedStyleError(`a ${pseudo} that is in flow with other content`);
  }
  return [x, y];
}
