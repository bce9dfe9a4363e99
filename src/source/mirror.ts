import type { Box } from '../dom/box.js';
import { createContext, drawWithSavedState, releaseCanvas, type Context } from '../dom/canvas.js';
import { drawIsolated, replaceMasked } from '../dom/compositing.js';
import { getReflectionBands, REFLECTION_FADE_STOPS, WATER_COLOR } from '../kernel/optics/mirror.js';
import { countRowsAboveHorizon } from '../kernel/optics/perspective.js';
import type { Layer } from './source.js';

/** Exceeds the gradient's number of distinct levels, and is within canvas size limits. */
const MAX_FADE_ROWS = 4096;

/**
 * Adds a reflection below `horizon` to `layer`, where `mask` is opaque. It reflects the entire
 * image, including cropped parts. The canvas equivalent of the kernel's `reflect`.
 */
export function createMirrorLayer(layer: Layer, horizon: number, mask: Layer | undefined): Layer {
  const drawWithReflection = (context: Context, box: Box): void =>
    drawReflected(context, layer, horizon, box);
  return {
    ...layer,
    id: String([layer.id, horizon, mask?.id]),
    getLiveImage: undefined,
    draw(context, box) {
      if (!mask) return drawWithReflection(context, box);
      const maskBox = mapBox(mask.box, layer.box, box);
      drawIsolated(context, (localContext) => {
        layer.draw(localContext, box);
        replaceMasked(
          localContext,
          (target) => mask.draw(target, maskBox),
          (target) => drawWithReflection(target, box),
        );
      });
    },
  };
}

function drawReflected(context: Context, layer: Layer, horizon: number, box: Box): void {
  const [x, y, width, height] = box;
  const rowsAbove = countRowsAboveHorizon(horizon, height);
  const rowsBelow = height - rowsAbove;
  const horizonY = y + rowsAbove;
  const drawInRows = (from: number, to: number, draw: () => void): void =>
    drawWithSavedState(context, () => {
      context.beginPath();
      context.rect(x, horizonY + from, width, to - from);
      context.clip();
      draw();
    });

  drawInRows(-rowsAbove, 0, () => layer.draw(context, box));
  for (const { from, to, sourceFrom, sourceTo } of getReflectionBands(rowsAbove, rowsBelow)) {
    const scaleY = (to - from) / (sourceTo - sourceFrom);
    drawInRows(from, to, () => {
      context.transform(1, 0, 0, -scaleY, 0, horizonY + from + scaleY * (horizonY - sourceFrom));
      layer.draw(context, box);
    });
  }
  drawInRows(0, rowsBelow, () => {
    const fade = createFadeGradient(Math.min(rowsBelow, MAX_FADE_ROWS));
    context.globalCompositeOperation = 'source-atop';
    context.imageSmoothingEnabled = false;
    context.drawImage(fade.canvas, x, horizonY, width, rowsBelow);
    releaseCanvas(fade);
  });
}

/** One pixel wide, because browsers dither gradients by position and partial redraws would differ. */
function createFadeGradient(rowCount: number): Context {
  const context = createContext(1, Math.max(rowCount, 1), true);
  const gradient = context.createLinearGradient(0, 0, 0, rowCount);
  REFLECTION_FADE_STOPS.forEach((alpha, index) =>
    gradient.addColorStop(
      index / (REFLECTION_FADE_STOPS.length - 1),
      `rgb(${WATER_COLOR.join(' ')} / ${alpha})`,
    ),
  );
  context.fillStyle = gradient;
  context.fillRect(0, 0, 1, rowCount);
  return context;
}

/** Applies to a box the scale and translation that map `from` to `to`. */
function mapBox([x, y, width, height]: Box, from: Box, to: Box): Box {
  const [scaleX, scaleY] = [to[2] / from[2], to[3] / from[3]];
  const [left, top] = [to[0] + (x - from[0]) * scaleX, to[1] + (y - from[1]) * scaleY];
  return [left, top, width * scaleX, height * scaleY];
}
