// Traverses the flat tree, which browsers use for layout and painting.

export type Root = Document | ShadowRoot;

export type Pseudo = '::before' | '::after';

/** An element, or one of its pseudo-elements. */
export interface StyledNode {
  readonly element: HTMLElement;
  readonly pseudo?: Pseudo | undefined;
}

export const getStyle = ({ element, pseudo }: StyledNode): CSSStyleDeclaration =>
  getComputedStyle(element, pseudo);

export const getRoot = (node: Node): Root => node.getRootNode() as Root;

export const getParent = (element: Element): HTMLElement | undefined =>
  element.assignedSlot ??
  element.parentElement ??
  ((element.parentNode as ShadowRoot | null)?.host as HTMLElement | undefined);

/** Returns `element` and its ancestors, innermost first. */
export const getPathToRoot = (element: HTMLElement | undefined): HTMLElement[] =>
  element ? [element, ...getPathToRoot(getParent(element))] : [];

/** Returns the shadow roots of the ancestors. Their `scroll` events do not reach other trees. */
export const getAncestorShadowRoots = (element: Element): Root[] =>
  getPathToRoot(getParent(element))
    .map(getRoot)
    .filter((root) => root !== element.ownerDocument);
