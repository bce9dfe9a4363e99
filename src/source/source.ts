import type { Box, ClientPoint, Point } from '../dom/box.js';
import type { Context } from '../dom/canvas.js';
import type { Cleanup } from '../dom/style-override.js';
import type { StyledNode } from '../dom/tree.js';
import type { Size } from '../kernel/rect.js';

export type SourceStatus = 'loading' | 'ready' | 'error';

/** An image, a video, a canvas or a CSS background on the page. */
export interface Source extends StyledNode {
  /** `content` is that of a replaced element. A `page` background covers the entire page. */
  readonly kind: 'content' | 'background' | 'page';
  readonly status: SourceStatus;
  /** The URL that has loaded or failed. */
  readonly url: string;
  /** Identifies the image, regardless of its resolution. Empty if no URL is set. */
  readonly identity: string;
  /** Whether its pixels change continuously. */
  readonly isLive: boolean;
  /** Whether a canvas copy has exactly the colors that the page shows at the same time. */
  readonly isCopyExact: boolean;
  /** False if `measure` would have to decode an image. Only sources with `decode` have it. */
  readonly isDecoded?: boolean;
  /** Decodes synchronously. `img.decode()` is insufficient: Chromium decodes again for a canvas. */
  decode?(): void;
  /** Detects changes that fire no event. It forces no layout, but may start a request. */
  refresh(): void;
  /** Computes the layout of the current image, or of `snapshot`, and the position of `mask` on it. */
  measure(mask?: Bitmap, snapshot?: Snapshot): SourceLayout | undefined;
  /** Returns the current content in a form that remains valid after the source changes. */
  takeSnapshot(): Snapshot | undefined;
  /** Converts client coordinates to those of `SourceLayout`. */
  toLocalPoint(point: ClientPoint): Point;
  /** Returns whether there is a new frame since the last call. */
  pollFrame(): boolean;
  /** Stops the page from painting it, while a canvas replaces it. */
  hide(): Cleanup;
  /** Discards the cached bitmap and its `PixelAccessInfo`. */
  clearCache(): void;
  dispose(): void;
}

export interface PixelAccessInfo {
  /** Whether the browser lets this page read the pixels. */
  readonly readable: boolean;
  /** Whether every pixel is known to be opaque. */
  readonly opaque: boolean;
}

/** Pixels that a canvas can draw. */
export interface Bitmap extends PixelAccessInfo {
  readonly image: CanvasImageSource;
  /** In CSS pixels. */
  readonly size: Size;
}

/** The content of one layer: a loaded file, a gradient, or nothing. */
export interface Paint {
  readonly bitmap?: Bitmap | undefined;
  readonly naturalSize?: Size | undefined;
  readonly isSvg?: boolean;
  /** Whether it has an aspect ratio but no size, like an SVG with only a `viewBox`. */
  readonly isSizeless?: boolean;
  readonly gradient?: (box: Box) => Layer;
}

/** A source's layers, top first, before they are laid out. */
export type Snapshot = readonly Paint[];

/** One of the layers that are composited to form the source. */
export interface Layer {
  /** Identifies the content. */
  readonly id: string | number;
  /** The destination box or, for a repeating layer, that of one tile. */
  readonly box: Box;
  /** The distance between tile origins, or 0 on an axis without repetition. */
  readonly period?: Point;
  readonly clip?: Box;
  readonly blend?: string;
  /** The size of the unscaled bitmap. Undefined if its pixels can change. */
  readonly naturalSize?: Size;
  /** Returns the video or canvas, if `draw` only scales it smoothly to `box`. */
  readonly getLiveImage?: (() => TexImageSource) | undefined;
  draw(context: Context, box: Box): void;
  /** For a layer with a `period`: covers `view` with copies of it, from a cached `tile` if there is one. */
  drawRepeated?(this: Layer, context: Context, view: Box, tile?: HTMLCanvasElement): void;
}

/** The geometry of a source, in CSS pixels from the origin of its element's border box. */
export interface SourceLayout extends PixelAccessInfo {
  /** The size of that border box. */
  readonly size: Size;
  /** The border box of the element or pseudo-element that paints the source. */
  readonly box: Box;
  /** The part of `box` whose rounded corners clip the source. */
  readonly clip: Box;
  /** The part in which the source is painted. */
  readonly area: Box;
  /** Whether `area` is fixed to the viewport during scrolling. */
  readonly isFixed: boolean;
  /** Bottom first. */
  readonly layers: Layer[];
  /** The layer that the horizon and the mask are relative to. */
  readonly mainLayer: Layer | undefined;
  readonly mask?: Layer | undefined;
}

/** Thrown for a style that a canvas cannot reproduce. The message names the style. */
export class UnsupportedStyleError extends Error {}
