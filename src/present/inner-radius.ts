import type { Box } from '../dom/box.js';
import { resolveLength, splitValue } from '../dom/css.js';

const CORNERS = ['TopLeft', 'TopRight', 'BottomRight', 'BottomLeft'] as const;

/** Returns the `border-radius` of `innerBox`: that of the border box `box`, minus the insets. */
export function getInnerRadius(style: CSSStyleDeclaration, box: Box, innerBox: Box): string {
  if (style.borderRadius === '0px') return '';
  const getRadii = (axis: number): string[] =>
    CORNERS.map((corner) => {
      const [radiusX, radiusY = radiusX] = splitValue(style[`border${corner}Radius`], ' ');
      const startInset = innerBox[axis] - box[axis];
      const inset = corner.includes(axis ? 'Top' : 'Left')
        ? startInset
        : box[axis + 2] - innerBox[axis + 2] - startInset;
      return `${Math.max(resolveLength(axis ? radiusY : radiusX, box[axis + 2]) - inset, 0)}px`;
    });
  return [...getRadii(0), '/', ...getRadii(1)].join(' ');
}
