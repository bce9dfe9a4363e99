import { getParent, getStyle, type StyledNode } from '../dom/tree.js';
import { getChildren, getPseudoElements, MEDIA_SELECTOR } from '../dom/nodes.js';

const hasBackgroundUrl = (node: StyledNode): boolean =>
  getStyle(node).backgroundImage.includes('url(');

/** Returns `element`, its background, or the first such source among its displayed descendants. */
export function findSourceNode(element: HTMLElement): StyledNode | undefined {
  const hasGradient = (): boolean => getComputedStyle(element).backgroundImage.includes('(');
  return searchSubtree(element) ?? (hasGradient() ? { element } : undefined);
}

function searchSubtree(element: HTMLElement): StyledNode | undefined {
  if (element.matches(MEDIA_SELECTOR)) return findSubstituteBackground(element) ?? { element };
  const background = [
    { element },
    ...getPseudoElements(element, '::before'),
    ...getPseudoElements(element, '::after'),
  ].find(hasBackgroundUrl);
  if (background) return background;
  for (const child of getChildren(element)) {
    // Skips the source and the canvas of another `<water-ripple>`.
    if (child.localName.startsWith('water-ripple') || getComputedStyle(child).display === 'none')
      continue;
    const found = searchSubtree(child);
    if (found) return found;
  }
  return undefined;
}

/** WordPress crops an image by painting it as a background, and hides the `<img>` with `clip`. */
function findSubstituteBackground(image: HTMLElement): StyledNode | undefined {
  if (!getComputedStyle(image).getPropertyValue('clip').startsWith('rect')) return undefined;
  const element = getParent(image.closest('a') ?? image);
  return element && hasBackgroundUrl({ element }) ? { element } : undefined;
}
