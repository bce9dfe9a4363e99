// An overlay is a layer, so it would cover some boxes that the page paints over the source. This
// module finds these occluders, and the styles that keep them on top.
import { isLayered, isOutOfFlow, isStackingContext, getZIndex } from '../../dom/stacking.js';
import { getParent, getStyle, type StyledNode } from '../../dom/tree.js';
import { getChildren, getPseudoElements, OVERLAY_TAG } from '../../dom/nodes.js';

/** How many siblings are examined on each side, which bounds the cost in a long gallery. */
const MAX_NEIGHBORS = 32;

/** A box that is painted over the source because of tree order, not `z-index`. */
export interface Occluder extends StyledNode {
  readonly isLayered: boolean;
  /** False for a box that may appear or move over the source later. */
  readonly overlaps: boolean;
  /** Increases in tree order from 1. It is 0 for a box that precedes every insertion point. */
  readonly order: number;
}

/** One ancestor level between the source and its stacking context. */
export interface StackingLevel {
  /** The source, or its ancestor at this level. */
  readonly node: StyledNode;
  /** Whether the source is in a separate layer, which the overlay has to follow in tree order. */
  readonly isSourceLayered: boolean;
  /** The `order` of the node, and of its last sibling. */
  readonly order: number;
  readonly lastOrder: number;
  readonly occluders: Occluder[];
}

/** Collects the occluders of `source`. With `isBackground`, its children are candidates too. */
export function getStackingLevels(
  source: StyledNode,
  zIndex: number,
  isBackground = false,
): StackingLevel[] {
  const rect = source.element.getBoundingClientRect();
  const levels: StackingLevel[] = [];
  let isSourceLayered = false;
  let isFloated = false;
  let order = 0;

  function findOccluders(node: StyledNode, isLater: boolean, isNear: boolean): Occluder[] {
    const style = getStyle(node);
    if (node.element.localName === OVERLAY_TAG || (style.display === 'none' && !isNear)) return [];
    const nodeRect = node.element.getBoundingClientRect();
    const overlaps =
      Math.min(nodeRect.right, rect.right) - Math.max(nodeRect.left, rect.left) > 1 &&
      Math.min(nodeRect.bottom, rect.bottom) - Math.max(nodeRect.top, rect.top) > 1;
    const occluder = { ...node, overlaps, order: isLater ? order : 0 };
    const isBox = style.display !== 'contents';
    if (isBox && isLayered(node)) {
      const mayOverlap =
        overlaps || (isNear && isOutOfFlow(style)) || /fixed|sticky/.test(style.position);
      return mayOverlap && (getZIndex(node) ?? 0) === zIndex
        ? [{ ...occluder, isLayered: true }]
        : [];
    }
    // An in-flow box covers an precedingSiblings in-flow source, unless it wraps around that source's float.
    const isAbove = isLater && !isSourceLayered && !isFloated && !zIndex;
    if (isBox && isAbove && (node.pseudo ? isBackground && isNear : overlaps))
      return [{ ...occluder, isLayered: false }];
    if (node.pseudo || (!overlaps && nodeRect.width && nodeRect.height)) return [];
    return getChildBoxes(node.element)
      .slice(0, MAX_NEIGHBORS)
      .flatMap((child) => findOccluders(child, isLater, false));
  }

  let node = source;
  let parent = isBackground || node.pseudo ? node.element : getParent(node.element);
  while (parent) {
    const isFirst = !levels.length;
    const siblings = getChildBoxes(parent);
    const index =
      isBackground && isFirst
        ? -1
        : siblings.findIndex(
            ({ element, pseudo }) => element === node.element && pseudo === node.pseudo,
          );
    if (index >= 0) {
      isSourceLayered ||= isLayered(node);
      isFloated ||= getStyle(node).float !== 'none';
    }
    const nodeOrder = order;
    const precedingSiblings = isSourceLayered
      ? []
      : siblings.slice(Math.max(index - MAX_NEIGHBORS, 0), Math.max(index, 0));
    const occluders = precedingSiblings.flatMap((sibling) =>
      findOccluders(sibling, false, isFirst),
    );
    for (const sibling of siblings.slice(index + 1, index + 1 + MAX_NEIGHBORS)) {
      // An overlay that is the first child still follows `::before`.
      if (sibling.pseudo !== '::before') order++;
      occluders.push(...findOccluders(sibling, true, isFirst));
    }
    levels.push({ node, isSourceLayered, order: nodeOrder, lastOrder: order, occluders });
    node = { element: parent };
    parent = isStackingContext(node) ? undefined : getParent(parent);
  }
  return levels;
}

const getChildBoxes = (element: HTMLElement): StyledNode[] => [
  ...getPseudoElements(element, '::before'),
  ...getChildren(element).map((child) => ({ element: child })),
  ...getPseudoElements(element, '::after'),
];

/** Whether a descendant stacks or blends with the page, which isolating `element` would prevent. */
export function hasEscapingLayers(element: HTMLElement): boolean {
  const escapes = (node: StyledNode): boolean => {
    const { zIndex, mixBlendMode } = getStyle(node);
    return zIndex !== 'auto' || mixBlendMode !== 'normal';
  };
  return (
    getChildBoxes(element).some(escapes) ||
    Array.from(element.querySelectorAll<HTMLElement>('*')).some((descendant) =>
      escapes({ element: descendant }),
    )
  );
}

const POSITIONED_STYLES = ['position: relative', 'inset: auto'];

/** Returns declarations that keep `occluder` above an overlay, without moving it. */
export function getStackingOverrides(occluder: Occluder, zIndex: number): string[] {
  const isStatic = getStyle(occluder).position === 'static';
  if (occluder.isLayered) return [`z-index: ${zIndex + 1}`, ...(isStatic ? POSITIONED_STYLES : [])];
  return !occluder.pseudo && hasEscapingLayers(occluder.element)
    ? [...POSITIONED_STYLES, 'z-index: auto']
    : ['isolation: isolate'];
}
