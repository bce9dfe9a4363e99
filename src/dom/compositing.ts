import { createContext, drawWithSavedState, releaseCanvas, type Context } from './canvas.js';

/** Draws through a temporary canvas, so that compositing in `draw` affects nothing else. */
export function drawIsolated(context: Context, draw: (localContext: Context) => void): void {
  const { width, height } = context.canvas;
  const { willReadFrequently } = context.getContextAttributes();
  const localContext = createContext(width, height, willReadFrequently);
  localContext.setTransform(context.getTransform());
  localContext.imageSmoothingQuality = context.imageSmoothingQuality;
  draw(localContext);
  drawWithSavedState(context, () => {
    context.resetTransform();
    context.drawImage(localContext.canvas, 0, 0);
  });
  releaseCanvas(localContext);
}

/**
 * Replaces the content of `context` with the output of `draw`, weighted by the mask's alpha.
 * `drawMask` must make one draw call. `isOpaque` means that the output is opaque, which skips the
 * erase pass.
 */
export function replaceMasked(
  context: Context,
  drawMask: (context: Context) => void,
  draw: (context: Context) => void,
  isOpaque = false,
): void {
  drawWithSavedState(context, () => {
    if (!isOpaque) {
      context.globalCompositeOperation = 'destination-out';
      drawMask(context);
      context.globalCompositeOperation = 'lighter';
    }
    drawIsolated(context, (localContext) => {
      draw(localContext);
      localContext.globalCompositeOperation = 'destination-in';
      drawMask(localContext);
    });
  });
}
