import type { Field } from '../kernel/field.js';
import type { MaskDistanceField } from '../kernel/mask-distance-field.js';
import type { Rect } from '../kernel/rect.js';
import type { Rasterizer } from '../source/rasterizer.js';
import type { Viewport } from '../source/viewport.js';
import type { CanvasWindow } from './canvas-window.js';

export type RendererName = 'webgl' | 'canvas' | 'rings';

/** What a renderer draws from. When any of it changes, the renderer is replaced. */
export interface RenderInput {
  readonly viewport: Viewport;
  readonly image: Rasterizer;
  /** Whether the canvas is shown instead of the source, rather than on top of it. */
  readonly replacesSource: boolean;
  /** The part of the view that is drawn even where the water is still. */
  readonly coveredRect: Rect;
}

export interface Renderer {
  readonly canvas: HTMLCanvasElement;
  /** Compiles what `field` needs without blocking. If this is skipped, `render` blocks instead. */
  compile?(field: Field): Promise<void>;
  /** Rasterizes and uploads the image for a first frame like `field`. */
  prepare(field: Field): void;
  /** Replaces every pixel of `window.dirtyRect`, synchronously. */
  render(field: Field, window: CanvasWindow, isImageChanged: boolean): void;
  /** Frees everything but the canvas. */
  dispose?(): void;
}

export type RendererFactory = (input: RenderInput, mask?: MaskDistanceField) => Renderer;
