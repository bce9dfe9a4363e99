import type { Box } from '../dom/box.js';
import { clamp } from '../kernel/math.js';
import type { Source } from './source.js';

/** The length of a crop, and the minimum distance from the visible part to its edge. */
const CROP_LENGTH_SCREENS = 1.5;
const MIN_MARGIN_SCREENS = 0.08;
/** A shorter source is not cropped, which avoids redrawing it during scrolling. */
const MAX_UNCROPPED_SCREENS = 2;
/** The maximum pixel count and side length of a view. */
export const MAX_PIXELS = 3840 * 2160;
const MAX_SIDE = 8192;

/** Quantizes a scale factor, so that an animated one rarely changes. */
const roundUpToQuarter = (factor: number): number =>
  Math.max(Math.ceil(4 * factor - 0.1) / 4 || 1, 1);

/** Returns the part of `area` to draw, and its view pixels per CSS pixel at full resolution. */
export function chooseCrop(
  source: Source,
  area: Box,
  zoom: number,
  transformScale: number,
  previous: Box | undefined,
): { crop: Box; isCropped: boolean; fullScale: number } {
  const { devicePixelRatio, visualViewport } = source.element.ownerDocument.defaultView!;
  const screen = visualViewport!;
  const [, , areaWidth, areaHeight] = area;
  const magnification = roundUpToQuarter(transformScale);
  const maxScale = devicePixelRatio * zoom * magnification * roundUpToQuarter(screen.scale);
  const screenCount =
    zoom * magnification * Math.max(areaWidth / screen.width, areaHeight / screen.height);
  const isTooLarge =
    screenCount > MAX_UNCROPPED_SCREENS || areaWidth * areaHeight * maxScale ** 2 > MAX_PIXELS;
  const crop = isTooLarge ? cropToScreen(source, area, previous) : area;
  const [, , width, height] = crop;
  const isCropped = width < areaWidth || height < areaHeight;
  // A crop gets a larger limit, so that its off-screen margin does not reduce the resolution.
  const maxPixels = (isCropped ? 2 : 1) * MAX_PIXELS;
  const limits = [Math.sqrt(maxPixels / (width * height)), MAX_SIDE / Math.max(width, height)];
  return { crop, isCropped, fullScale: Math.min(maxScale, ...limits) };
}

/** Returns the visible part of `area` plus a scroll margin. Reuses `previous` while it suffices. */
function cropToScreen(source: Source, area: Box, previous: Box | undefined): Box {
  const { visualViewport, scrollX, scrollY } = source.element.ownerDocument.defaultView!;
  const { pageLeft, pageTop, width, height } = visualViewport!;
  // Not `offsetLeft`: under pinch zoom, Safari's client points already use the visual viewport.
  const corners = [0, 1, 2, 3].map((corner) =>
    source.toLocalPoint({
      clientX: pageLeft - scrollX + width * (corner & 1),
      clientY: pageTop - scrollY + height * (corner >> 1),
    }),
  );
  const [rangeX, rangeY] = [0, 1].map((axis) => {
    const coordinates = corners.map((corner) => corner[axis]);
    const screen = Math.max(...coordinates) - Math.min(...coordinates);
    const [areaStart, length] = [area[axis], area[axis + 2]];
    const cropLength = Math.min(Math.ceil(CROP_LENGTH_SCREENS * screen), length);
    const getCropStart = (margin: number): number =>
      clamp(Math.min(...coordinates) - margin * screen, areaStart, areaStart + length - cropLength);
    if (!(cropLength > 0)) return [areaStart, length];
    const canReuse =
      previous &&
      Math.abs(previous[axis + 2] - cropLength) <= 2 &&
      previous[axis] <= getCropStart(MIN_MARGIN_SCREENS) &&
      previous[axis] >= getCropStart(CROP_LENGTH_SCREENS - 1 - MIN_MARGIN_SCREENS) - 2;
    return canReuse
      ? [previous[axis], previous[axis + 2]]
      : [getCropStart((CROP_LENGTH_SCREENS - 1) / 2), cropLength];
  });
  return [rangeX[0], rangeY[0], rangeX[1], rangeY[1]];
}
