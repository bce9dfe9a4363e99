// Classifies nodes, and lists the children of the flat tree.
import type { Pseudo, StyledNode } from './tree.js';

/** The replaced elements that can be a source. */
export const MEDIA_SELECTOR = 'img, video, canvas';

/** The element that hosts an overlay in the page's DOM. */
export const OVERLAY_TAG = 'water-ripple-overlay';

export function getChildren(element: Element): HTMLElement[] {
  const slotted = (element as Partial<HTMLSlotElement>).assignedElements?.();
  const children = slotted?.length ? slotted : (element.shadowRoot ?? element).children;
  return Array.from(children) as HTMLElement[];
}

/** Returns an array with the pseudo-element, or an empty one if it generates no box. */
export function getPseudoElements(element: HTMLElement, pseudo: Pseudo): StyledNode[] {
  const { content, display } = getComputedStyle(element, pseudo);
  return /^(none|normal|)$/.test(content) || display === 'none' ? [] : [{ element, pseudo }];
}

/** Avoids `instanceof`, which fails for a node from another window. */
export const isElement = (node: Node): node is HTMLElement => node.nodeType === node.ELEMENT_NODE;

export const isText = (node: Node): node is Text => node.nodeType === node.TEXT_NODE;

export const hasText = (node: Node): boolean => /[^\s\u200b]/.test(node.textContent!);
