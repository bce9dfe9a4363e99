import { IS_WEBKIT } from '../../dom/css.js';
import { isStackingContext, getZIndex } from '../../dom/stacking.js';
import { getRoot, getStyle, type StyledNode } from '../../dom/tree.js';
import { hasText, isText } from '../../dom/nodes.js';
import type { Source } from '../../source/source.js';
import {
  getStackingLevels,
  getStackingOverrides,
  hasEscapingLayers,
  type Occluder,
  type StackingLevel,
} from './occluders.js';

/** Below all content of a stacking context, and directly above its background. */
const MIN_Z_INDEX = -(2 ** 31 - 1);

type Container = HTMLElement | ShadowRoot;
type Override = [node: StyledNode, declarations: string[]];

/** A DOM position from which an overlay is painted directly above the source. */
export interface InsertionPoint {
  readonly parent: Container;
  /** The next sibling, or null to append. */
  readonly before: Node | null;
  readonly slot: string;
  readonly zIndex: number;
  /** Whether it precedes the source, which is valid only while the source is not layered. */
  readonly precedesSource: boolean;
  /** Returns the style overrides that preserve the page's paint order. */
  getOverrides(): Override[];
}

/** Returns all valid insertion points, starting with those least likely to affect page selectors. */
export function getInsertionPoints(source: Source): InsertionPoint[] {
  const { element, kind, pseudo } = source;
  const container = element.shadowRoot ?? element;
  if (kind === 'page') return getPointsBelowContent(container, () => []);
  if (kind === 'content' || pseudo) {
    const zIndex = getZIndex(source) ?? 0;
    const levels = getStackingLevels(source, zIndex);
    return getPointsAboveFlow(levels, zIndex, pseudo ? container : undefined);
  }
  // WebKitGTK misplaces the background of a plain, empty box once a canvas lies on it.
  const isPlain = IS_WEBKIT && !hasText(element) && getStyle(source).borderRadius === '0px';
  const workaround: Override[] = isPlain ? [[source, ['border-top-left-radius: 0.1px']]] : [];
  if (isStackingContext(source)) return getPointsBelowContent(container, () => workaround);

  const levels = getStackingLevels(source, 0, true);
  const outerOccluders = levels.slice(1).flatMap(({ occluders }) => occluders);
  const isolatedPoints = getPointsBelowContent(container, () => [
    [source, ['isolation: isolate']],
    ...workaround,
    ...getOccluderOverrides(outerOccluders, levels[0].lastOrder, 0),
  ]);
  // A text node cannot be raised above the overlay, so it requires the isolation.
  const hasBareText = Array.from(container.childNodes).some(
    (node) => isText(node) && hasText(node),
  );
  return !hasBareText && hasEscapingLayers(element)
    ? [...getPointsAboveFlow(levels, 0, container), ...isolatedPoints]
    : isolatedPoints;
}

/** A negative `z-index` paints these below the content, regardless of tree order. */
function getPointsBelowContent(
  parent: Container,
  getOverrides: () => Override[],
): InsertionPoint[] {
  const siblings = new Set([null, parent.firstChild, parent.lastElementChild]);
  return Array.from(siblings, (before) => ({
    parent,
    before,
    slot: '',
    zIndex: MIN_Z_INDEX,
    precedesSource: false,
    getOverrides,
  }));
}

/** Returns points next to the source or its ancestors or, for a background, only inside `within`. */
function getPointsAboveFlow(
  levels: StackingLevel[],
  zIndex: number,
  within?: Container,
): InsertionPoint[] {
  const occluders = levels.flatMap((level) => level.occluders);
  const endPoints: InsertionPoint[] = [];
  // These separate adjacent siblings, which a rule such as `img:hover + a` reveals only later.
  const middlePoints: InsertionPoint[] = [];

  for (const { node, isSourceLayered, order, lastOrder } of within ? levels.slice(0, 1) : levels) {
    const { assignedSlot, slot, parentNode, nextSibling } = node.element;
    const parent = within ?? (parentNode as Container);
    const isUnslotted =
      !within && assignedSlot && (getRoot(assignedSlot) as ShadowRoot).slotAssignment === 'manual';
    if (isUnslotted) continue;
    const addPoint = (
      list: InsertionPoint[],
      before: Node | null,
      order: number,
      precedesSource = false,
    ): void => {
      // Only tree order can paint an overlay below an in-flow box.
      if (occluders.some((occluder) => !occluder.isLayered && occluder.order <= order)) return;
      const getOverrides = (): Override[] => getOccluderOverrides(occluders, order, zIndex);
      list.push({ parent, before, slot: within ? '' : slot, zIndex, precedesSource, getOverrides });
    };
    addPoint(endPoints, null, lastOrder);
    if (within || !isSourceLayered) addPoint(endPoints, parent.firstChild, order, !within);
    if (!within) addPoint(middlePoints, nextSibling, order);
  }
  return [...endPoints, ...middlePoints];
}

/**
 * Returns the overrides for an overlay directly after `order`. Raising one layer raises all that
 * overlap the source, which preserves their relative order.
 */
function getOccluderOverrides(occluders: Occluder[], order: number, zIndex: number): Override[] {
  const isBelowOverlay = (occluder: Occluder): boolean =>
    occluder.isLayered && occluder.order <= order;
  const raisesLayers = occluders.some(isBelowOverlay);
  return occluders
    .filter(
      (occluder) =>
        !occluder.isLayered || isBelowOverlay(occluder) || (raisesLayers && occluder.overlaps),
    )
    .map((occluder) => [occluder, getStackingOverrides(occluder, zIndex)]);
}
