import { overrideStyles } from '../../dom/style-override.js';
import type { LayoutTask } from '../../dom/layout-task.js';
import { adoptSheet } from '../../dom/sheet.js';
import { isLayered } from '../../dom/stacking.js';
import { isElement, OVERLAY_TAG } from '../../dom/nodes.js';
import type { Source } from '../../source/source.js';
import { getInsertionPoints, type InsertionPoint } from './insertion-points.js';
import type { Insertion } from '../overlay.js';
import { getEscapedClips } from './escaped-clips.js';
import { createDefinitionCopier } from './svg-definitions.js';

/** Properties that rules with selectors such as `:last-child` and `a + b` are likely to set. */
const WATCHED_PROPERTIES =
  'display position width height inset margin padding float order opacity visibility transform filter color background-color border-width border-radius box-shadow font-size'.split(
    ' ',
  );
/** How many siblings are watched at each end of the parent, and on each side of the overlay. */
const NEIGHBOR_COUNT = 3;
/** Important `:host` rules outrank all page rules, such as `.card > *`. */
const SHELL_STYLES = `:host { all: unset !important; display: contents !important }
  :host::before, :host::after { display: none !important }`;

/**
 * Tries insertion points in order until one leaves the page's computed styles unchanged.
 * `localContainer` is in the element's shadow tree, where page selectors cannot match it.
 */
export function* insertOverlay(source: Source, localContainer: HTMLElement): LayoutTask<Insertion> {
  const points = getInsertionPoints(source);
  const localPoint = points.find(
    ({ parent, before }) => parent === localContainer.parentNode && !before,
  );
  for (const point of localPoint ? [localPoint] : points) {
    const overrides = point.getOverrides();
    const watched = localPoint ? [] : [source.element, ...getNeighbors(point)];
    const originalStyles = serializeStyles(watched);
    yield 'write';
    const shell = localPoint ? undefined : insertShell(point);
    yield 'read';
    const isUnchanged = serializeStyles(watched) === originalStyles;
    yield 'write';
    const cleanups = isUnchanged ? overrides.map((override) => overrideStyles(...override)) : [];
    if (!isUnchanged) shell?.remove();
    yield 'read';
    if (!isUnchanged) continue;
    const { parent, zIndex, precedesSource } = point;
    return {
      zIndex,
      clips: getEscapedClips(source, isElement(parent) ? parent : (parent.host as HTMLElement)),
      isBelowSource: () => precedesSource && isLayered(source),
      container: shell?.shadowRoot ?? localContainer,
      copyDefinitions: createDefinitionCopier(source.element),
      remove() {
        shell?.remove();
        for (const cleanup of cleanups) cleanup();
      },
    };
  }
  throw new Error(
    `Cannot insert the overlay for <${source.element.localName}>: all ${points.length} insertion points change computed styles.`,
  );
}

/** Inserts the only node that an overlay adds to the page's DOM. It generates no box. */
function insertShell({ parent, before, slot }: InsertionPoint): HTMLElement {
  const shell = parent.ownerDocument.createElement(OVERLAY_TAG);
  // Keeps a clone out of the layout, if the page clones the source's parent.
  shell.hidden = true;
  shell.ariaHidden = 'true';
  adoptSheet(shell.attachShadow({ mode: 'open' }), SHELL_STYLES);
  if (slot) shell.slot = slot;
  // `before` may be another overlay that has since been removed.
  return parent.insertBefore(shell, before?.parentNode === parent ? before : null);
}

function getNeighbors({ parent, before }: InsertionPoint): Element[] {
  const children = Array.from(parent.children).filter(({ localName }) => localName !== OVERLAY_TAG);
  const nextIndex = children.findIndex(
    (child) =>
      before && !(before.compareDocumentPosition(child) & Node.DOCUMENT_POSITION_PRECEDING),
  );
  const start = Math.max(nextIndex - NEIGHBOR_COUNT, 0);
  const adjacent = nextIndex > 0 ? children.slice(start, nextIndex + NEIGHBOR_COUNT) : [];
  const ends = [...children.slice(0, NEIGHBOR_COUNT), ...children.slice(-NEIGHBOR_COUNT)];
  return [...new Set([parent, ...adjacent, ...ends].filter(isElement))];
}

function serializeStyles(elements: Element[]): string {
  const describe = (element: Element): unknown[] => {
    const style = getComputedStyle(element);
    return [
      WATCHED_PROPERTIES.map((name) => style.getPropertyValue(name)),
      ['::before', '::after'].map((pseudo) => getComputedStyle(element, pseudo).content),
      // A property whose transition has just started still computes to its old value.
      element.getAnimations().length,
    ];
  };
  return String(elements.map(describe));
}
