import type { Box } from '../dom/box.js';
import { createContext, releaseCanvas, drawWithSavedState, type Context } from '../dom/canvas.js';
import type { Size } from '../kernel/rect.js';
import { MAX_PIXELS } from './crop.js';
import type { Layer } from './source.js';

/** Draws layers, and caches as tiles those that are expensive to redraw. */
export class LayerPainter {
  /** Whether the layers are drawn again in every frame, as they are in a transition. */
  isTransitioning = false;

  readonly #size: Size;
  /** Layers that are prerendered at their displayed size, by `getTileKey`. */
  readonly #tiles = new Map<string, Context>();
  #keys: string[] = [];
  /** Whether only the positions changed at the last `setLayers`, as for a fixed background. */
  #isScrolling = false;

  constructor(size: Size) {
    this.#size = size;
  }

  /** Declares the layers that will be drawn, and frees the tiles of all others. */
  setLayers(layers: Layer[]): void {
    const keys = layers.map(getTileKey);
    for (const [key, tile] of this.#tiles) {
      if (keys.includes(key)) continue;
      releaseCanvas(tile);
      this.#tiles.delete(key);
    }
    this.#isScrolling = String(keys) === String(this.#keys);
    this.#keys = keys;
  }

  draw(context: Context, layer: Layer): void {
    const { box, blend = 'normal' } = layer;
    const viewBox: Box = [0, 0, this.#size.width, this.#size.height];
    context.beginPath();
    context.rect(...(layer.clip ?? viewBox));
    context.clip();
    if (blend !== 'normal') context.globalCompositeOperation = blend as GlobalCompositeOperation;

    if (isCacheable(layer) && this.#shouldCache(layer)) this.#drawTile(layer);
    const tile = this.#tiles.get(getTileKey(layer))?.canvas;
    if (hasMultipleTiles(layer, this.#size)) return layer.drawRepeated!(context, viewBox, tile);
    if (!tile) return drawSmooth(context, layer, box);
    const [x, y] = getSubpixelOffset(layer);
    context.drawImage(tile, box[0] - x, box[1] - y);
  }

  dispose(): void {
    this.#tiles.forEach(releaseCanvas);
    this.#tiles.clear();
  }

  #shouldCache(layer: Layer): boolean {
    const isRedrawn = this.#isScrolling && layer.period;
    const isTransitioning = this.isTransitioning && layer.naturalSize;
    if (isRedrawn || isTransitioning) return true;
    return hasMultipleTiles(layer, this.#size) || getInitialScale(layer) > 1;
  }

  /** Caches one tile, including the gap to the next, unless it is already cached. */
  #drawTile(layer: Layer): void {
    if (this.#tiles.has(getTileKey(layer))) return;
    const [, , width, height] = layer.box;
    const [x, y] = getSubpixelOffset(layer);
    const [tileWidth, tileHeight] = [width, height].map((length, axis) => {
      const period = layer.period?.[axis] ?? 0;
      return period > length + 1 ? Math.round(period) : length + Math.ceil([x, y][axis]);
    });
    let scale = getInitialScale(layer);
    let tile = createContext(tileWidth * scale, tileHeight * scale, true);
    const box: Box = [x * scale, y * scale, width * scale, height * scale];
    drawSmooth(tile, layer, box);
    while ((scale /= 2) >= 1) {
      const halfTile = createContext(tileWidth * scale, tileHeight * scale, true);
      halfTile.drawImage(tile.canvas, 0, 0, tileWidth * scale, tileHeight * scale);
      releaseCanvas(tile);
      tile = halfTile;
    }
    this.#tiles.set(getTileKey(layer), tile);
  }
}

const isCacheable = ({ box }: Layer): boolean => box[2] * box[3] <= MAX_PIXELS;

/** Whether more than one of a layer's tiles is in view. */
const hasMultipleTiles = ({ box, period }: Layer, { width, height }: Size): boolean =>
  [width, height].some(
    (length, axis) => period?.[axis] && (box[axis] > 0 || box[axis] + box[axis + 2] < length),
  );

/** The fractional part of a layer's position. It is drawn into the tile, which avoids blurring. */
export const getSubpixelOffset = ({ box, period }: Layer): number[] =>
  [0, 1].map((axis) => (period?.[axis] ? 0 : box[axis] - Math.floor(box[axis])));

const getTileKey = (layer: Layer): string =>
  String([layer.id, layer.box.slice(2), layer.period, getSubpixelOffset(layer)]);

/** A large downscale aliases in Firefox and WebKit, so images are halved in steps from this scale. */
function getInitialScale({ naturalSize, box: [, , width, height] }: Layer): number {
  if (!naturalSize) return 1;
  const reduction = Math.min(naturalSize.width / width, naturalSize.height / height);
  // The limit keeps the memory in proportion to the displayed size.
  const limit = Math.min(reduction, Math.sqrt(MAX_PIXELS / (width * height)));
  return limit < 2 ? 1 : limit < 4 ? 2 : 4;
}

export function drawSmooth(context: Context, layer: Layer, box: Box): void {
  // Matches the quality of an `<img>`. For video, the cost would recur in every frame.
  if (layer.naturalSize) context.imageSmoothingQuality = 'medium';
  drawWithSavedState(context, () => layer.draw(context, box));
}
