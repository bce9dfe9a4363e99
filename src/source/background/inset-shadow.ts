import { getInnerBox, type Box } from '../../dom/box.js';
import { resolveLength, splitValue } from '../../dom/css.js';
import type { Layer } from '../source.js';

/** Returns the inset shadows, bottom first. Pages use them to darken background images. */
export function createInsetShadowLayers(style: CSSStyleDeclaration, borderBox: Box): Layer[] {
  const paddingBox = getInnerBox(borderBox, style, 'padding-box');
  const [, , width, height] = paddingBox;
  const shadows = splitValue(style.boxShadow, ',').filter((shadow) => shadow.includes('inset'));
  return shadows.reverse().map((shadow) => {
    const [color, ...lengths] = splitValue(shadow, ' ');
    const [dx, dy, blur, spread] = lengths.map(parseFloat);
    const outerRadius = resolveLength(splitValue(style.borderTopLeftRadius, ' ')[0], width);
    const radius = Math.max(outerRadius - parseFloat(style.borderTopWidth) - spread, 0);
    return {
      id: shadow + radius,
      box: paddingBox,
      draw(context, [x, y, pixelWidth]) {
        const scale = pixelWidth / width;
        const margin = 2 * blur + Math.abs(dx) + Math.abs(dy) + Math.abs(spread);
        // The shape is drawn outside the canvas, and only its offset shadow is visible.
        const distance = (width + 2 * margin) * scale + x;
        const hole: Box = [dx + spread, dy + spread, width - 2 * spread, height - 2 * spread];
        context.transform(scale, 0, 0, scale, x - distance, y);
        context.beginPath();
        context.rect(-margin, -margin, width + 2 * margin, height + 2 * margin);
        if (hole[2] > 0 && hole[3] > 0) context.roundRect(...hole, radius);
        Object.assign(context, {
          shadowColor: color,
          shadowBlur: blur * scale,
          shadowOffsetX: distance,
        });
        context.fill('evenodd');
      },
    };
  });
}
