import {
  isRendered,
  isVisible,
  getViewportSize,
  getZoom,
  type Box,
  type Point,
} from '../dom/box.js';
import { IS_WEBKIT } from '../dom/css.js';
import { getStyle } from '../dom/tree.js';
import type { View } from '../kernel/field.js';
import { countRowsAboveHorizon } from '../kernel/optics/perspective.js';
import { chooseCrop } from './crop.js';
import { createPixelGrid, getGridOrigin, type GridOrigin } from './pixel-grid.js';
import type { Bitmap, Layer, SourceLayout, Snapshot, Source } from './source.js';

/** A reflection below `horizon`, which is in percent of the image's height. */
export interface Mirror {
  readonly horizon: number;
  readonly createLayer: (layer: Layer, horizon: number, mask: Layer | undefined) => Layer;
}

export interface MeasureOptions {
  /** Bottom first: the snapshots that a transition still shows, and undefined for the current image. */
  readonly snapshots: (Snapshot | undefined)[];
  readonly mask: Bitmap | undefined;
  readonly mirror: Mirror | undefined;
  /** A fraction of the screen's resolution. */
  readonly resolution: number;
}

/** One image's layers, in view pixels. */
export interface LayeredImage {
  readonly layers: Layer[];
  /** Whether it covers the entire view with opaque pixels. */
  readonly opaque: boolean;
}

/** A source's layout in view pixels, which are those of the water's canvas. */
export interface Viewport {
  readonly source: Source;
  readonly layout: SourceLayout;
  /** The part of `layout.area` that is drawn, and whether an off-screen part is omitted. */
  readonly crop: Box;
  readonly isCropped: boolean;
  /** `crop` in view pixels. Ripples use the coordinates of `layout`. */
  readonly view: View;
  /** A fraction of the screen's resolution. */
  readonly resolution: number;
  /** The origin of the view in `layout.box`. */
  readonly offset: Point;
  readonly images: LayeredImage[];
  /** Whether `images[0]` is a snapshot of a previous image. */
  readonly isTransitioning: boolean;
  /** In view pixels. */
  readonly mask: Layer | undefined;
  /** The first row of a mirror's reflection, which the page does not show. */
  readonly reflectionTop: number | undefined;
  /** Whether the pixels of both the source and the mask may be read. */
  readonly readable: boolean;
  readonly isOnScreen: boolean;
  /** Device pixels per CSS pixel of the source, excluding transforms. */
  readonly pixelRatio: number;
  readonly origin: GridOrigin;
  /** WebKitGTK applies neither blend modes nor SVG filters to a GPU-backed canvas. */
  readonly allowsGpu: boolean;
  /** Equal for viewports whose pixels have the same size, position and mask. */
  readonly pixelKey: string;
}

const hasNormalCompositing = ({ mixBlendMode, filter }: CSSStyleDeclaration): boolean =>
  mixBlendMode === 'normal' && !filter.includes('url(');

/** Returns undefined if no part of `source` is rendered. */
export function measureViewport(
  source: Source,
  { snapshots, mask, mirror, resolution }: MeasureOptions,
  previous?: Viewport,
): Viewport | undefined {
  const { element } = source;
  if (!isRendered(element)) return undefined;
  const layouts = snapshots.map((snapshot) => source.measure(mask, snapshot));
  if (!layouts.every((layout) => !!layout)) return undefined;
  const lastLayout = layouts.at(-1)!;
  const isTransitioning = !!snapshots[0];
  // During a transition, the page's new image must not show around or through the old one.
  const layout = isTransitioning
    ? { ...lastLayout, area: lastLayout.clip, opaque: false }
    : lastLayout;
  const [, , areaWidth, areaHeight] = layout.area;
  if (!(areaWidth > 0 && areaHeight > 0)) return undefined;

  const rect = element.getBoundingClientRect();
  const zoom = getZoom(element);
  const { scrollX, scrollY, devicePixelRatio } = element.ownerDocument.defaultView!;
  const pixelRatio = devicePixelRatio * zoom;
  const transformScale = rect.width / zoom / layout.size.width;
  const { crop, isCropped, fullScale } = chooseCrop(
    source,
    layout.area,
    zoom,
    transformScale,
    previous?.crop,
  );
  const scale = resolution * fullScale;
  const isTransformed = Math.abs(rect.width / zoom - layout.size.width) > 0.02;
  const origin = getGridOrigin(
    element,
    isTransformed ? undefined : [(rect.x + scrollX) / zoom, (rect.y + scrollY) / zoom],
    pixelRatio,
    scale === pixelRatio,
    previous?.source === source ? previous.origin : undefined,
  );
  const grid = createPixelGrid(layout.box, crop, scale, pixelRatio, origin);

  const [insetX, insetY] = grid.inset;
  const [, , pixelWidth, pixelHeight] = grid.snap(crop);
  const [boxX, boxY] = grid.snap(layout.box);
  const uncroppedArea = grid.snap(layout.area);
  const imageBox = grid.snap(layout.mainLayer?.box ?? layout.area);
  const toImage = ({ layers, mainLayer, mask, opaque, area }: SourceLayout): LayeredImage => ({
    layers: layers.map((layer) =>
      grid.snapLayer(
        mirror && layer === mainLayer ? mirror.createLayer(layer, mirror.horizon, mask) : layer,
      ),
    ),
    opaque: opaque && String(grid.snap(area)) === String(uncroppedArea),
  });
  const screenSize = getViewportSize(element);
  const isInViewport =
    rect.right >= 0 &&
    rect.bottom >= 0 &&
    rect.x <= screenSize.width * zoom &&
    rect.y <= screenSize.height * zoom;
  const viewport: Omit<Viewport, 'pixelKey'> = {
    source,
    layout,
    crop,
    isCropped,
    resolution,
    view: {
      width: Math.max(pixelWidth - Math.ceil(insetX), 1),
      height: Math.max(pixelHeight - Math.ceil(insetY), 1),
      scale,
      left: layout.box[0] - boxX / scale,
      top: layout.box[1] - boxY / scale,
      imageBox,
      area: uncroppedArea,
    },
    offset: [insetX - boxX, insetY - boxY],
    images: layouts.map(toImage),
    isTransitioning,
    mask: layout.mask && grid.snapLayer(layout.mask),
    reflectionTop:
      mirror && Math.max(imageBox[1] + countRowsAboveHorizon(mirror.horizon, imageBox[3]), 0),
    readable: layouts.every(({ readable }) => readable) && (mask?.readable ?? true),
    isOnScreen: isVisible(element) && (source.kind === 'page' || layout.isFixed || isInViewport),
    pixelRatio,
    origin,
    allowsGpu: !IS_WEBKIT || hasNormalCompositing(getStyle(source)),
  };
  const { view, offset, readable, reflectionTop } = viewport;
  const pixels = [view.width, view.height, scale, offset, readable, viewport.mask, reflectionTop];
  return { ...viewport, pixelKey: JSON.stringify(pixels) };
}
