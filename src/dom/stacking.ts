// Derives containing blocks and paint order from computed styles.
import { getParent, getStyle, type StyledNode } from './tree.js';

const TRANSFORM_PROPERTIES = ['transform', 'translate', 'rotate', 'scale', 'perspective'] as const;

export const isTransformed = (style: CSSStyleDeclaration): boolean =>
  TRANSFORM_PROPERTIES.some((name) => style[name] !== 'none') ||
  /transform|translate|rotate|scale/.test(style.willChange);

export const isOutOfFlow = ({ position }: CSSStyleDeclaration): boolean =>
  position === 'absolute' || position === 'fixed';

/** Whether a box is the containing block of descendants with an `absolute` or `fixed` position. */
export const isContainingBlock = (style: CSSStyleDeclaration, position: string): boolean =>
  style.display !== 'contents' &&
  ((position === 'absolute' && style.position !== 'static') ||
    isTransformed(style) ||
    /\(/.test(style.filter + style.backdropFilter) ||
    /layout|paint|strict|content/.test(style.contain) ||
    style.contentVisibility === 'auto');

/** Returns undefined if `z-index` is `auto` or does not apply to `node`. */
export function getZIndex(node: StyledNode): number | undefined {
  const { zIndex, position } = getStyle(node);
  if (zIndex === 'auto') return undefined;
  let parent = node.pseudo ? node.element : getParent(node.element);
  while (parent && getComputedStyle(parent).display === 'contents') parent = getParent(parent);
  const isFlexOrGridItem = parent && /flex|grid/.test(getComputedStyle(parent).display);
  return position !== 'static' || isFlexOrGridItem ? Number(zIndex) : undefined;
}

export function isStackingContext(node: StyledNode): boolean {
  const style = getStyle(node);
  return (
    isContainingBlock(style, 'fixed') ||
    getZIndex(node) !== undefined ||
    /fixed|sticky/.test(style.position) ||
    /opacity|filter/.test(style.willChange) ||
    style.opacity !== '1' ||
    style.isolation !== 'auto' ||
    style.mixBlendMode !== 'normal' ||
    style.clipPath !== 'none' ||
    style.maskImage !== 'none'
  );
}

/** Whether `node` is painted in a separate layer, above the normal flow. */
export const isLayered = (node: StyledNode): boolean =>
  getStyle(node).position !== 'static' || isStackingContext(node);
