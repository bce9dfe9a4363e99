import type { Box, Point } from '../dom/box.js';
import { getSubpixelOffset } from '../dom/subpixel.js';
import type { Layer } from './source.js';

/** An element's position relative to the device pixel grid. */
export interface GridOrigin {
  /** The current page position, and the last one at which it was stationary. */
  readonly position: Point;
  readonly stablePosition: Point;
  /** The subpixel offset at `stablePosition`. The view is aligned to the device pixel grid. */
  readonly offset: Point;
}

/** `position` is undefined under a transform. `isExact` means one view pixel per device pixel. */
export function getGridOrigin(
  element: HTMLElement,
  position: Point | undefined,
  pixelRatio: number,
  isExact: boolean,
  previous: GridOrigin | undefined,
): GridOrigin {
  // Browsers snap each edge of a source to a pixel of the page, or of a transformed box.
  const current = position ?? [0, 0];
  // Tracking that while the source moves would resize the view in every other frame.
  const stable = previous && String(previous.position) !== String(current) ? previous : undefined;
  return {
    position: current,
    stablePosition: stable?.stablePosition ?? current,
    offset:
      position && isExact ? (stable?.offset ?? getSubpixelOffset(element, pixelRatio)) : [0, 0],
  };
}

/** Converts a layout's CSS pixels to view pixels from the crop's origin, snapping as browsers do. */
interface PixelGrid {
  /** The fraction of a pixel that the view omits, because the source only partly covers it. */
  readonly inset: Point;
  readonly snap: (box: Box) => Box;
  readonly snapLayer: (layer: Layer) => Layer;
}

export function createPixelGrid(
  borderBox: Box,
  crop: Box,
  scale: number,
  pixelRatio: number,
  { stablePosition, offset }: GridOrigin,
): PixelGrid {
  const inset = offset.map((fraction) => Math.ceil(fraction) - fraction) as Point;
  const snapEdge = (axis: number, coordinate: number): number => {
    const [corner, edge] = [borderBox[axis], coordinate].map((length) =>
      Math.round((stablePosition[axis] + length) * pixelRatio - offset[axis]),
    );
    return Math.round(((edge - corner) * scale) / pixelRatio);
  };
  const snap = ([x, y, width, height]: Box): Box => [
    snapEdge(0, x) - snapEdge(0, crop[0]),
    snapEdge(1, y) - snapEdge(1, crop[1]),
    Math.max(snapEdge(0, x + width) - snapEdge(0, x), 1),
    Math.max(snapEdge(1, y + height) - snapEdge(1, y), 1),
  ];
  const snapLayer = (layer: Layer): Layer => {
    const [x, y, width, height] = snap(layer.box);
    return {
      ...layer,
      box: [x - inset[0], y - inset[1], width, height],
      clip: layer.clip && snap(layer.clip),
      period: layer.period && [layer.period[0] * scale, layer.period[1] * scale],
    };
  };
  return { inset, snap, snapLayer };
}
