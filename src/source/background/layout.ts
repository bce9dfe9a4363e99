import {
  getInnerBox,
  intersectBoxes,
  getBorderBoxSize,
  getViewportSize,
  type Box,
} from '../../dom/box.js';
import { splitValue } from '../../dom/css.js';
import { isTransformed } from '../../dom/stacking.js';
import { getPathToRoot } from '../../dom/tree.js';
import type { Size } from '../../kernel/rect.js';
import { drawRepeated } from './repeat.js';
import { getTiledExtent, snapTile, layOutTile } from './tile.js';
import { createBitmapLayer } from '../bitmap.js';
import { getMaskSize } from '../fit.js';
import { createInsetShadowLayers } from './inset-shadow.js';
import { getPseudoBox } from './pseudo-box.js';
import {
  UnsupportedStyleError,
  type Bitmap,
  type Layer,
  type SourceLayout,
  type Paint,
  type Snapshot,
  type Source,
} from '../source.js';

export const isTransparent = (color: string): boolean => /^rgba.*, 0\)/.test(color);

/** Lays out a background as CSS does. `paints` and `clips` have one entry per layer, top first. */
export function layOutBackground(
  { element, pseudo, kind }: Source,
  style: CSSStyleDeclaration,
  paints: Snapshot,
  clips: string,
  mask: Bitmap | undefined,
): SourceLayout {
  const elementStyle = getComputedStyle(element);
  const size = getBorderBoxSize(elementStyle, element);
  const box: Box = pseudo ? getPseudoBox(element, pseudo) : [0, 0, size.width, size.height];
  const { x, y } = element.getBoundingClientRect();
  const { width, height } = getViewportSize(element);
  const viewport: Box = [-x, -y, width, height];
  const isPage = kind === 'page';
  if (element.getClientRects().length > 1)
    throw new UnsupportedStyleError('a box that is fragmented across lines');

  const getLayerValue = (list: string, index: number): string => {
    const values = splitValue(list, ',');
    return values[index % values.length];
  };
  const getClip = (index: number): Box => {
    const keyword = getLayerValue(clips, index);
    if (isPage) return viewport;
    if (!keyword.endsWith('-box')) throw new UnsupportedStyleError(`background-clip: ${keyword}`);
    // The border is painted over the background, so the water is clipped to the padding box.
    return getInnerBox(box, style, keyword.replace('border', 'padding'));
  };
  const getPositioningArea = (index: number): Box => {
    const attachment = getLayerValue(style.backgroundAttachment, index);
    const origin = getLayerValue(style.backgroundOrigin, index);
    const area = getInnerBox(box, isPage ? elementStyle : style, origin);
    if (attachment === 'fixed' && (isPage || !isInsideTransform(element)))
      return getFixedArea(element, viewport);
    if (attachment !== 'local' || pseudo || isPage || style.overflowY === 'visible') return area;
    const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = element;
    return [
      area[0] - scrollLeft,
      area[1] - scrollTop,
      area[2] + scrollWidth - clientWidth,
      area[3] + scrollHeight - clientHeight,
    ];
  };
  const createLayer = (
    index: number,
    { bitmap, naturalSize, isSvg, isSizeless, gradient }: Paint,
  ): Layer | undefined => {
    const size = getLayerValue(style.backgroundSize, index);
    const tiling = {
      size: isSizeless && /^auto( auto)?$/.test(size) ? 'contain' : size,
      position: getLayerValue(style.backgroundPosition, index),
      repeat: getLayerValue(style.backgroundRepeat, index),
    };
    const clip = getClip(index);
    const tile = layOutTile(naturalSize, getPositioningArea(index), tiling);
    const { box, period } = snapTile(tile, clip);
    if (!(box[2] > 0 && box[3] > 0)) return undefined;
    if (isSvg) assertSvgSupported(bitmap!.size, box, tiling.size);
    const layer = bitmap ? createBitmapLayer(bitmap, box, style) : gradient?.(box);
    const blend = getLayerValue(style.backgroundBlendMode, index);
    return layer && { ...layer, period, drawRepeated, clip, blend };
  };

  const visiblePaints = paints.flatMap((paint, index) => {
    const layer = createLayer(index, paint);
    if (!layer) return [];
    const extent = intersectBoxes(getTiledExtent(layer, layer.clip!), layer.clip!);
    return { ...paint, index, layer, extent };
  });
  const imagePaints = visiblePaints.filter(({ bitmap }) => bitmap);
  const extents = (imagePaints.length ? imagePaints : visiblePaints).map(({ extent }) => extent);
  const area = extents.reduce(uniteBoxes, extents[0] ?? [0, 0, 0, 0]);
  // The main image is the bottom one, because textures and logos are layered over it.
  const mainPaint = imagePaints.at(-1);
  const colorLayer = createColorLayer(style.backgroundColor, getClip(paints.length - 1));
  const coversArea = (part: Box): boolean =>
    intersectBoxes(part, area).every((length, i) => Math.abs(length - area[i]) < 0.01);
  const hasGaps = ({ box, period }: Layer): boolean => period![0] > box[2] || period![1] > box[3];
  const readable = imagePaints.every(({ bitmap }) => bitmap!.readable);
  const opaque =
    (!/rgba|\//.test(style.backgroundColor) && coversArea(colorLayer.box)) ||
    imagePaints.some(
      ({ bitmap, layer, extent }) => bitmap!.opaque && coversArea(extent) && !hasGaps(layer),
    );
  const shadows = isPage ? [] : createInsetShadowLayers(style, box);
  // The original shadow would show through the copy.
  if (shadows.length && readable && !opaque)
    throw new UnsupportedStyleError('transparency and an inset shadow');

  return {
    size,
    box: isPage ? viewport : box,
    clip: getClip(mainPaint?.index ?? 0),
    area,
    isFixed: isPage
      ? !/scroll|local/.test(style.backgroundAttachment)
      : !!pseudo && style.position === 'fixed',
    layers: [
      ...(isTransparent(style.backgroundColor) ? [] : [colorLayer]),
      ...visiblePaints.map(({ layer }) => layer).reverse(),
      ...shadows,
    ],
    mainLayer: (mainPaint ?? visiblePaints.at(-1))?.layer,
    mask:
      mask &&
      (mainPaint
        ? createLayer(mainPaint.index, {
            bitmap: mask,
            naturalSize: getMaskSize(mask.size, mainPaint.naturalSize!),
            isSizeless: mainPaint.isSizeless,
          })
        : createBitmapLayer(mask, area, style)),
    readable,
    opaque,
  };
}

/** CSS lays an SVG out at the tile size, but a canvas can only scale it from its natural size. */
function assertSvgSupported({ width, height }: Size, tile: Box, size: string): void {
  // Browsers report this size for an SVG without an intrinsic aspect ratio.
  const hasDefaultSize = width === 300 && height === 150;
  const isStretched = Math.abs((tile[2] * height) / (tile[3] * width) - 1) > 0.02;
  if (hasDefaultSize || isStretched)
    throw new UnsupportedStyleError(`an SVG at background-size: ${size}`);
}

const createColorLayer = (color: string, box: Box): Layer => ({
  id: color,
  box,
  draw(context, box) {
    context.fillStyle = color;
    context.fillRect(...box);
  },
});

function uniteBoxes(a: Box, b: Box): Box {
  const [x, y] = [Math.min(a[0], b[0]), Math.min(a[1], b[1])];
  return [x, y, Math.max(a[0] + a[2], b[0] + b[2]) - x, Math.max(a[1] + a[3], b[1] + b[3]) - y];
}

/** Inside a transform, `background-attachment: fixed` behaves as `scroll`. */
const isInsideTransform = (element: HTMLElement): boolean =>
  getPathToRoot(element).some((box) => isTransformed(getComputedStyle(box)));

/** WebKit on iOS fixes a background to the document: `FixedBackgroundsPaintRelativeToDocument`. */
function getFixedArea({ ownerDocument }: Element, viewport: Box): Box {
  if (!CSS.supports('-webkit-touch-callout', 'none')) return viewport;
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight } = ownerDocument.scrollingElement!;
  return [viewport[0] - scrollLeft, viewport[1] - scrollTop, scrollWidth, scrollHeight];
}
