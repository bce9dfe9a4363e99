import { getContext2d } from './dom.js';

export type Point = readonly [x: number, y: number];

/** A brush stroke. Its numbers are integers, so that it serializes compactly in a URL. */
export interface Stroke {
  readonly isWater: boolean;
  /** In units of 1 / `COORDINATE_MAX` of the image's longer side. */
  readonly radius: number;
  /** From 0 to `COORDINATE_MAX` over the image's width and height. */
  readonly points: readonly Point[];
}

export const COORDINATE_MAX = 1000;
export const MAX_POINTS = 8000;
/** The length of a painted mask's longer side. */
const MASK_SIZE_PX = 1200;

export const ALL_LAND_STROKE: Stroke = {
  isWater: false,
  radius: COORDINATE_MAX,
  points: [[COORDINATE_MAX / 2, COORDINATE_MAX / 2]],
};

export const countPoints = (strokes: readonly Stroke[]): number =>
  strokes.reduce((sum, { points }) => sum + points.length, 0);

export function drawStroke(
  context: CanvasRenderingContext2D,
  { isWater, radius, points }: Stroke,
): void {
  const { width, height } = context.canvas;
  context.globalCompositeOperation = isWater ? 'source-over' : 'destination-out';
  context.lineCap = context.lineJoin = 'round';
  context.lineWidth = (2 * radius * MASK_SIZE_PX) / COORDINATE_MAX;
  const path = points.map(([x, y]): Point => [
    (x * width) / COORDINATE_MAX,
    (y * height) / COORDINATE_MAX,
  ]);
  context.beginPath();
  // The offset makes a single point visible: a zero-length line is not drawn.
  context.moveTo(path[0][0] - 0.01, path[0][1]);
  for (const point of path) context.lineTo(...point);
  context.stroke();
}

/** Returns the context of a new canvas with the aspect ratio of `image`, opaque over water. */
export function drawMask(
  image: HTMLImageElement,
  baseMask: HTMLImageElement | undefined,
  strokes: readonly Stroke[],
): CanvasRenderingContext2D {
  const scale = MASK_SIZE_PX / Math.max(image.width, image.height);
  const [width, height] = [image.width, image.height].map((length) => Math.ceil(length * scale));
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const context = getContext2d(canvas, { willReadFrequently: true });
  if (baseMask) context.drawImage(baseMask, 0, 0, width, height);
  else context.fillRect(0, 0, width, height);
  for (const stroke of strokes) drawStroke(context, stroke);
  return context;
}
