import type { Box, Point } from '../dom/box.js';
import type { View } from '../kernel/field.js';
import { MaskDistanceField } from '../kernel/mask-distance-field.js';
import { probePixelAccess } from './bitmap.js';
import { loadCorsImage, loadImage } from './load.js';
import { Rasterizer } from './rasterizer.js';
import type { Bitmap, Layer } from './source.js';

/** Builds the distance field of `mask`. Unless `isVector`, it reads at most the mask's pixel count. */
export function createMaskField(mask: Layer, view: View, isVector: boolean): MaskDistanceField {
  const { box, clip, period, naturalSize } = mask;
  const cellSize = MaskDistanceField.getCellSize(view);
  const density = Math.max(naturalSize!.width / box[2], naturalSize!.height / box[3]);
  const samplesPerCell = isVector ? cellSize : Math.min(Math.ceil(cellSize * density), cellSize);
  const scaleLengths = <Lengths extends Box | Point>(lengths: Lengths): Lengths =>
    lengths.map((length) => (length * samplesPerCell) / cellSize) as Lengths;
  const [width, height] = scaleLengths<Point>([view.width, view.height]).map(Math.round);
  const rasterizer = new Rasterizer({ width, height }, [
    {
      ...mask,
      box: scaleLengths(box),
      clip: clip && scaleLengths(clip),
      period: period && scaleLengths(period),
    },
  ]);
  rasterizer.willReadFrequently = true;
  const maskField = new MaskDistanceField(rasterizer.read(), view.scale, cellSize, samplesPerCell);
  rasterizer.dispose();
  return maskField;
}

/** Loads the image at `url`, through CORS if its pixels are otherwise unreadable. */
export async function loadMask(url: string): Promise<Bitmap | undefined> {
  const original = await loadImage(url);
  if (!original) return undefined;
  const image = probePixelAccess(original).readable
    ? original
    : ((await loadCorsImage(original.src)) ?? original);
  return { image, size: { width: image.width, height: image.height }, ...probePixelAccess(image) };
}
