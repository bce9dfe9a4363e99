import type { Box, Size } from '../kernel/rect.js';
import { measureInProbe } from './probe.js';
import { getParent } from './tree.js';

export type Point = [x: number, y: number];
export type { Box };

/** A point in client coordinates. */
export interface ClientPoint {
  readonly clientX: number;
  readonly clientY: number;
}

export function getClientCenter(element: Element): ClientPoint {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { clientX: x + width / 2, clientY: y + height / 2 };
}

export function intersectBoxes([x, y, width, height]: Box, other: Box): Box {
  const left = Math.max(x, other[0]);
  const top = Math.max(y, other[1]);
  const right = Math.min(x + width, other[0] + other[2]);
  const bottom = Math.min(y + height, other[1] + other[3]);
  return [left, top, right - left, bottom - top];
}

/** Returns the part of the border box `box` that `keyword`, such as `content-box`, selects. */
export function getInnerBox(box: Box, style: CSSStyleDeclaration, keyword: string): Box {
  const paddingBox = keyword === 'border-box' ? box : insetBox(box, style.borderWidth);
  return keyword === 'content-box' ? insetBox(paddingBox, style.padding) : paddingBox;
}

function insetBox([x, y, width, height]: Box, sides: string): Box {
  const [top, right = top, bottom = top, left = right] = sides.split(' ').map(parseFloat);
  return [x + left, y + top, width - left - right, height - top - bottom];
}

/** Returns the untransformed border box size, with subpixel precision. */
export function getBorderBoxSize(style: CSSStyleDeclaration, element?: HTMLElement): Size {
  const [, , negativeInsetX, negativeInsetY] = getInnerBox([0, 0, 0, 0], style, style.boxSizing);
  const width = parseFloat(style.width) - negativeInsetX;
  const height = parseFloat(style.height) - negativeInsetY;
  if (!element) return { width, height };
  // Computed sizes omit scrollbars and inline boxes, which fall back to the integer offset size.
  const chooseLength = (exact: number, rounded: number): number =>
    Math.abs(exact - rounded) <= 1 ? exact : rounded;
  return {
    width: chooseLength(width, element.offsetWidth),
    height: chooseLength(height, element.offsetHeight),
  };
}

/** Always false in Safari before 17.4, which also lacks `:state()` and so draws no water. */
export const isRendered = (element: Element, options?: CheckVisibilityOptions): boolean =>
  !!element.checkVisibility?.(options);

/** Also false at `opacity: 0` or `visibility: hidden`, as on an inactive carousel slide. */
export const isVisible = (element: Element): boolean =>
  isRendered(element, { opacityProperty: true, visibilityProperty: true });

/** Excludes the scrollbars. */
export function getViewportSize({ ownerDocument }: Element): Size {
  const { clientWidth, clientHeight } =
    ownerDocument.scrollingElement ?? ownerDocument.documentElement;
  return { width: clientWidth, height: clientHeight };
}

/** Returns the effective CSS `zoom`. WebKit has no `currentCSSZoom`. */
export function getZoom(element: Element | undefined): number {
  if (!element) return 1;
  return (
    element.currentCSSZoom ??
    (Number(getComputedStyle(element).zoom) || 1) * getZoom(getParent(element))
  );
}

const PROBE_EVENT_TYPE = 'water-ripple-probe';

/** Converts client to border box coordinates. The browser inverts any transforms. */
export function toLocalPoint(element: Element, point: ClientPoint): Point {
  const zoom = getZoom(element);
  const [x, y] = getEventOffsets(element, point);
  const { clientLeft, clientTop } = element;
  const borderFactor = (clientLeft || clientTop) && doOffsetsExcludeBorder() ? 1 : 0;
  return [x / zoom + borderFactor * clientLeft, y / zoom + borderFactor * clientTop];
}

function getEventOffsets(element: Element, { clientX, clientY }: ClientPoint): Point {
  let offsets: Point = [0, 0];
  // The offsets are valid only during dispatch. Afterwards, a target in a shadow tree is cleared.
  const readOffsets = (event: Event): void => {
    offsets = [(event as PointerEvent).offsetX, (event as PointerEvent).offsetY];
  };
  const view = element.ownerDocument.defaultView;
  element.addEventListener(PROBE_EVENT_TYPE, readOffsets, { once: true });
  element.dispatchEvent(new PointerEvent(PROBE_EVENT_TYPE, { clientX, clientY, view }));
  return offsets;
}

let excludesBorder: boolean | undefined;

/** Event offsets should start at the padding edge, but some WebKit versions include the border. */
function doOffsetsExcludeBorder(): boolean {
  return (excludesBorder ??= measureInProbe(
    'border:9px solid',
    (box) => getEventOffsets(box, getClientCenter(box))[0] < 4,
  ));
}
