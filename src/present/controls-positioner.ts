import { intersectBoxes, isVisible, type Box, type Point } from '../dom/box.js';
import { getZIndex } from '../dom/stacking.js';
import type { LayoutTask } from '../dom/layout-task.js';
import { getPathToRoot } from '../dom/tree.js';
import { getChildren } from '../dom/nodes.js';
import type { Viewport } from '../source/viewport.js';

/** How many of the source's children, and of its siblings, are searched for a `z-index`. */
const MAX_NEIGHBORS = 32;
/** The temporary height of the box while its scale is measured. */
const PROBE_HEIGHT_PX = 1000;

/** Positions a box, from anywhere in the DOM, over the unclipped part of a source. */
export class ControlsPositioner {
  #box?: HTMLElement;
  #viewport?: Viewport;

  *updatePosition(box: HTMLElement, viewport: Viewport): LayoutTask {
    if (box === this.#box && viewport === this.#viewport) return;
    this.#box = box;
    this.#viewport = viewport;
    const { source, layout } = viewport;
    const [, ...ancestors] = getPathToRoot(source.element);
    const [x, y, width, height] = ancestors
      .filter((ancestor) => !layout.isFixed && clipsOverflow(ancestor))
      .map(getClientBox)
      .reduce(intersectBoxes, getClientArea(viewport));
    // An absolute box scrolls with the page, but only a fixed one escapes an ancestor's clip.
    const isClipped = getPathToRoot(box)
      .slice(1)
      .some((ancestor) => !ancestors.includes(ancestor) && clipsOverflow(ancestor));
    const isFixed = layout.isFixed || source.kind === 'page' || isClipped;
    const zIndex = getZIndexAbove(source.element, ancestors);
    const isShown = isVisible(source.element) && width > 0 && height > 0;
    yield 'write';
    // The box extends upward, where it cannot cause an ancestor to show a scrollbar.
    Object.assign(box.style, {
      position: isFixed ? 'fixed' : 'absolute',
      zIndex,
      translate: '0 -100%',
      width: 0,
      height: `${PROBE_HEIGHT_PX}px`,
    });
    yield 'read';
    const { left: originX, bottom: originY, height: probeHeight } = box.getBoundingClientRect();
    const toLocalLengths = (lengths: Point): string[] =>
      lengths.map((length) => `${(length * PROBE_HEIGHT_PX) / (probeHeight || PROBE_HEIGHT_PX)}px`);
    yield 'write';
    const size = toLocalLengths(isShown ? [width, height] : [0, 0]);
    Object.assign(box.style, {
      width: size[0],
      height: size[1],
      // A change of `left` or `top` would count as a layout shift.
      translate: toLocalLengths([x - originX, y - originY]).join(' '),
      visibility: isShown ? 'visible' : '',
    });
    yield 'read';
  }

  hide(): void {
    this.#box?.removeAttribute('style');
    this.#box = this.#viewport = undefined;
  }
}

/** Returns the lowest `z-index` above the source and its content, so that page menus stay on top. */
function getZIndexAbove(element: HTMLElement, ancestors: HTMLElement[]): number {
  const outermost = [element, ...ancestors].findLast((element) => getZIndex({ element }));
  const content = [element, ...ancestors.slice(0, 1)]
    .flatMap((parent) => getChildren(parent).slice(0, MAX_NEIGHBORS))
    .filter((neighbor) => !/fixed|sticky/.test(getComputedStyle(neighbor).position));
  const layers = outermost && outermost !== element ? [outermost] : [element, ...content];
  return Math.max(...layers.map((element) => getZIndex({ element }) ?? 0), 0) + 1;
}

function getClientArea({ source, layout: { area, size } }: Viewport): Box {
  const [x, y, width] = getClientBox(source.element);
  const scale = width / size.width || 1;
  return [x + area[0] * scale, y + area[1] * scale, area[2] * scale, area[3] * scale];
}

function getClientBox(element: Element): Box {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height];
}

const clipsOverflow = (element: HTMLElement): boolean =>
  !element.matches(':root, body') &&
  element.clientWidth > 0 &&
  getComputedStyle(element).overflow !== 'visible';
