import {
  getInnerBox,
  intersectBoxes,
  toLocalPoint,
  getBorderBoxSize,
  type Box,
  type ClientPoint,
  type Point,
} from '../dom/box.js';
import { overrideStyles, type Cleanup } from '../dom/style-override.js';
import type { StyledNode } from '../dom/tree.js';
import type { Size } from '../kernel/rect.js';
import { createBitmapLayer, isSmooth } from './bitmap.js';
import { fitObject, getMaskSize } from './fit.js';
import type { Bitmap, Layer, SourceLayout, Snapshot, Source, SourceStatus } from './source.js';

/** Unlike `opacity` or `visibility`, a mask does not affect the page's transitions or hit testing. */
export const hideBox = (node: StyledNode): Cleanup =>
  overrideStyles(node, ['mask-image: linear-gradient(transparent, transparent)']);

/** The base of image, video and canvas sources: one bitmap, fitted to the element's content box. */
export abstract class ReplacedSource<Media extends HTMLElement> implements Source {
  readonly kind = 'content';
  readonly isCopyExact: boolean = true;
  abstract readonly status: SourceStatus;
  abstract readonly url: string;
  abstract readonly identity: string;
  abstract readonly isLive: boolean;

  constructor(readonly element: Media) {}

  abstract pollFrame(): boolean;
  abstract clearCache(): void;
  protected abstract getBitmap(): Bitmap | undefined;
  /** Like `getBitmap`, but the pixels remain valid after the element's content changes. */
  protected abstract copyBitmap(): Bitmap | undefined;

  refresh(): void {}

  dispose(): void {}

  takeSnapshot(): Snapshot | undefined {
    const bitmap = this.copyBitmap();
    return bitmap && [{ bitmap, naturalSize: bitmap.size }];
  }

  measure(mask?: Bitmap, snapshot?: Snapshot): SourceLayout | undefined {
    // No overlay can be painted over a fullscreen element.
    if (this.element.matches(':fullscreen')) return undefined;
    const bitmap = snapshot ? snapshot.findLast((paint) => paint.bitmap)?.bitmap : this.getBitmap();
    if (!bitmap) return undefined;
    const style = getComputedStyle(this.element);
    const size = getBorderBoxSize(style);
    const box: Box = [0, 0, size.width, size.height];
    const contentBox = getInnerBox(box, style, 'content-box');
    // A box with the new image's aspect ratio must not distort the snapshot.
    const fit =
      snapshot && this.#hasNaturalRatio(contentBox) && style.objectFit === 'fill'
        ? 'cover'
        : style.objectFit;
    const createLayer = (bitmap: Bitmap, size: Size): Layer =>
      createBitmapLayer(bitmap, fitObject(size, contentBox, fit, style.objectPosition), style);
    const layer = createLayer(bitmap, bitmap.size);
    const getLiveImage = isSmooth(style) ? () => bitmap.image as TexImageSource : undefined;
    const isLive =
      this.element.localName !== 'img' && bitmap.image === (this.element as HTMLElement);
    // Omitting `naturalSize` prevents caching, because the pixels of a live image change.
    const mainLayer = isLive ? { ...layer, naturalSize: undefined, getLiveImage } : layer;
    return {
      size,
      box,
      clip: contentBox,
      area: intersectBoxes(layer.box, contentBox),
      isFixed: style.position === 'fixed',
      layers: [mainLayer],
      mainLayer,
      mask: mask && createLayer(mask, getMaskSize(mask.size, bitmap.size)),
      readable: bitmap.readable,
      opaque: bitmap.opaque,
    };
  }

  toLocalPoint(point: ClientPoint): Point {
    return toLocalPoint(this.element, point);
  }

  hide(): Cleanup {
    return hideBox(this);
  }

  #hasNaturalRatio([, , width, height]: Box): boolean {
    const size = this.getBitmap()?.size;
    return !size || Math.abs((width * size.height) / size.width - height) < 1;
  }
}
