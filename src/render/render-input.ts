import { Rect } from '../kernel/rect.js';
import { Rasterizer } from '../source/rasterizer.js';
import type { Viewport } from '../source/viewport.js';
import type { RenderInput } from './renderer.js';

export function createRenderInput(viewport: Viewport, replacesSource: boolean): RenderInput {
  const { view, readable, reflectionTop } = viewport;
  // The `rings` renderer paints with its own output, and so needs the whole image.
  const top = replacesSource || !readable ? 0 : reflectionTop;
  const coveredRect = top === undefined ? new Rect() : new Rect(0, top, view.width, view.height);
  return { viewport, image: new Rasterizer(view), replacesSource, coveredRect };
}

/** Whether the canvas has to replace the source, because the source must not show through it. */
export function needsFullCover(viewport: Viewport, horizon: number | null): boolean {
  const { source, layout, readable, isTransitioning, isCropped, resolution, mask } = viewport;
  if (isTransitioning || (layout.readable && !layout.opaque)) return true;
  // An inexact copy may show a seam, which is better than land at a lower resolution.
  const wouldBlurLand = resolution < 1 && (!!mask || horizon !== null);
  return !(readable && source.isCopyExact) && !wouldBlurLand && !isCropped;
}

/** Whether a renderer for `input` can draw `viewport` too. */
export const isCompatible = (
  input: RenderInput,
  viewport: Viewport,
  replacesSource: boolean,
): boolean =>
  input.replacesSource === replacesSource && input.viewport.pixelKey === viewport.pixelKey;

/** Whether a canvas that was drawn for `input` still lines up with the source in `viewport`. */
export function isAligned({ viewport: previous }: RenderInput, { layout }: Viewport): boolean {
  return String([previous.layout.box, previous.layout.area]) === String([layout.box, layout.area]);
}
