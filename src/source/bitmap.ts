import type { Box } from '../dom/box.js';
import { createContext, releaseCanvas } from '../dom/canvas.js';
import type { Bitmap, Layer, PixelAccessInfo } from './source.js';

/** The side length of the sample that is tested for transparency. */
const SAMPLE_SIZE_PX = 128;
/** Levels of noise that privacy browsers add. Firefox's `resistFingerprinting` returns only noise. */
const NOISE_TOLERANCE = 4;

/** This also decodes `image`, so that the first frame does not have to. */
export function probePixelAccess(image: CanvasImageSource): PixelAccessInfo {
  const context = createContext(SAMPLE_SIZE_PX, SAMPLE_SIZE_PX + 1, true);
  try {
    context.imageSmoothingEnabled = false;
    context.drawImage(image, 0, 0, SAMPLE_SIZE_PX, SAMPLE_SIZE_PX);
    const { data } = context.getImageData(0, 0, SAMPLE_SIZE_PX, SAMPLE_SIZE_PX + 1);
    const end = 4 * SAMPLE_SIZE_PX * SAMPLE_SIZE_PX;
    // The last row is blank, so any value in it means that the browser falsifies readback.
    const readable = data.subarray(end).every((level) => level <= NOISE_TOLERANCE);
    let opaque = readable;
    for (let alpha = 3; alpha < end; alpha += 4) opaque &&= data[alpha] >= 255 - NOISE_TOLERANCE;
    return { readable, opaque };
  } catch {
    return { readable: false, opaque: false };
  } finally {
    releaseCanvas(context);
  }
}

export const isSmooth = (style: CSSStyleDeclaration): boolean =>
  !/pixelated|crisp/.test(style.imageRendering);

const ids = new WeakMap<Bitmap, number>();
let nextId = 0;

/** Creates a layer that scales `bitmap` to `box`, with the `image-rendering` of `style`. */
export function createBitmapLayer(bitmap: Bitmap, box: Box, style: CSSStyleDeclaration): Layer {
  const isSmoothed = isSmooth(style);
  if (!ids.has(bitmap)) ids.set(bitmap, nextId++);
  return {
    id: ids.get(bitmap)!,
    box,
    naturalSize: bitmap.size,
    draw(context, box) {
      context.imageSmoothingEnabled = isSmoothed;
      context.drawImage(bitmap.image, ...box);
    },
  };
}
