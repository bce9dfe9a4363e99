import {
  getChildren,
  hasText,
  isElement,
  isText,
  MEDIA_SELECTOR,
  OVERLAY_TAG,
} from '../dom/nodes.js';

export interface ChildPartition {
  /** The source's wrappers, outermost first, followed by the source. */
  readonly sourcePath: HTMLElement[];
  /** The child that is or contains the source, if it can be slotted separately from the content. */
  readonly sourceChild: HTMLElement | undefined;
  /** The nodes that are painted over the source. */
  readonly content: (Element | Text)[];
}

/** Partitions the children into source and content, ignoring blank nodes from rich text editors. */
export function partitionChildren(host: Element, hasImageAttribute: boolean): ChildPartition {
  const path = hasImageAttribute ? [] : findSourcePath(Array.from(host.children) as HTMLElement[]);
  const sourcePath = path.filter(({ localName }) => localName !== 'slot');
  // A slot that forwards both the source and content cannot be split.
  const isMixed = path.some(
    (node) => getAssignedNodes(node).filter((child) => !isBlank(child)).length > 1,
  );
  const sourceChild = isMixed ? undefined : path.at(0);

  const nodes = Array.from(host.childNodes).filter(
    (node): node is Element | Text =>
      isText(node) ||
      (isElement(node) && node !== sourceChild && !(node.localName === 'p' && isBlank(node))),
  );
  // Whitespace and line breaks between content nodes are significant.
  const isContent = (node: Node): boolean => !isBlank(node);
  const content = nodes.slice(nodes.findIndex(isContent), nodes.findLastIndex(isContent) + 1);
  return { sourcePath, sourceChild, content };
}

function findSourcePath(elements: HTMLElement[]): HTMLElement[] {
  for (const element of elements) {
    if (element.matches(MEDIA_SELECTOR)) return [element];
    if (element.localName === 'noscript') continue;
    // Styles cannot reach a source in a child's shadow tree.
    const children = element.shadowRoot
      ? (Array.from(element.children) as HTMLElement[])
      : getChildren(element);
    const path = findSourcePath(children);
    if (path.length) return [element, ...path];
  }
  return [];
}

const getAssignedNodes = (node: Element): Node[] =>
  (node as Partial<HTMLSlotElement>).assignedNodes?.() ?? [];

function isBlank(node: Node): boolean {
  if (!isElement(node)) return !isText(node) || !hasText(node);
  return (
    node.matches(`br, p:not([id], [class]), ${OVERLAY_TAG}`) &&
    Array.from(node.childNodes).every(isBlank)
  );
}
