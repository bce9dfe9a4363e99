import { getShiftPerSlope } from '../../kernel/optics/snell.js';
import {
  CENTER_X,
  CENTER_Y,
  FIRST_SAMPLE,
  INNER_RADIUS,
  OUTER_RADIUS,
  RING_STRIDE,
  SAMPLES_PER_PIXEL,
  WEIGHT,
  type Field,
} from '../../kernel/field.js';
import { TAU } from '../../kernel/math.js';
import { Rect } from '../../kernel/rect.js';
import { SAMPLE_STRIDE } from '../../kernel/waves/profile.js';
import type { MaskDistanceField } from '../../kernel/mask-distance-field.js';
import { createContext, releaseCanvas, type Context } from '../../dom/canvas.js';
import { Rasterizer } from '../../source/rasterizer.js';
import type { CanvasWindow } from '../canvas-window.js';
import type { Renderer, RenderInput } from '../renderer.js';
import { LightLayer } from './light-layer.js';
import { ShiftedTiles } from './shifted-tiles.js';

/** The minimum difference in shift between adjacent strokes. */
const MIN_SHIFT_STEP_PX = 0.7;
/** The sum of a frame's stroke radii above which the shift step increases. */
const STROKE_BUDGET_PX = 11_000;
/** The oldest rings beyond this count are lit but not refracted. */
const MAX_RINGS = 48;

/**
 * Renders an image that can be drawn but not read. Each ripple is a set of thin concentric strokes,
 * filled with the image scaled about the ripple's center by the kernel's shift. Wind and
 * perspective views use `ShiftedTiles`.
 */
export class RingsRenderer implements Renderer {
  readonly canvas: HTMLCanvasElement;

  readonly #input: RenderInput;
  readonly #context: Context;
  readonly #light: LightLayer;
  readonly #tiles: ShiftedTiles;
  readonly #mask?: Rasterizer;
  /** A copy of the pixels under a ring before it is drawn, and their rectangle. */
  readonly #pattern = createContext(0, 0);
  readonly #patternRect = new Rect();
  /** The part of the image that is under water and, with a mask, the part that is not. */
  #waterImage!: Context;
  readonly #landImage?: Context;
  #imageVersion?: number;

  constructor(input: RenderInput, maskField?: MaskDistanceField) {
    const { view, mask, allowsGpu } = input.viewport;
    this.#input = input;
    this.#context = createContext(0, 0, !allowsGpu);
    this.canvas = this.#context.canvas;
    this.#light = new LightLayer(view.width, maskField);
    this.#tiles = new ShiftedTiles(view.width, maskField);
    this.#mask = mask && new Rasterizer(view, [mask]);
    if (mask && input.replacesSource) this.#landImage = createContext(view.width, view.height);
  }

  /** Draws the image, and splits it into water and land. */
  prepare(): void {
    const { image } = this.#input;
    if (image.version === this.#imageVersion && !image.fronts.length) return;
    this.#imageVersion = image.version;
    this.#waterImage = image.draw();
    const mask = this.#mask?.draw();
    if (mask && this.#landImage) {
      composite(this.#landImage, 'copy', this.#waterImage);
      composite(this.#landImage, 'destination-out', mask);
    }
    if (mask) composite(this.#waterImage, 'destination-in', mask);
  }

  dispose(): void {
    this.#light.dispose();
    this.#mask?.dispose();
    releaseCanvas(this.#pattern);
    if (this.#landImage) releaseCanvas(this.#landImage);
  }

  render(field: Field, { dirtyRect: area }: CanvasWindow): void {
    const context = this.#context;
    const top = Math.max(area.top, this.#input.replacesSource ? 0 : field.perspective.firstRow);
    this.prepare();
    context.save();
    context.beginPath();
    context.rect(area.left, top, area.width, Math.max(area.bottom - top, 0));
    context.clip();
    context.globalCompositeOperation = 'copy';
    context.drawImage(this.#waterImage.canvas, 0, 0);

    // `source-atop` keeps water off land, edges and transparent pixels.
    context.globalCompositeOperation = 'source-atop';
    const hasPerspective = field.perspective.convergence > 0;
    // Without perspective, strokes draw rings more accurately than tiles.
    if (hasPerspective || field.wind) {
      const tileField = hasPerspective ? field : { ...field, ringCount: 0 };
      this.#tiles.draw(tileField, this.#waterImage, context);
    }
    if (!hasPerspective) this.#strokeRings(field, context);
    this.#light.draw(field, context);

    context.globalCompositeOperation = 'lighter';
    if (this.#landImage) context.drawImage(this.#landImage.canvas, 0, 0);
    context.restore();
  }

  #strokeRings(field: Field, context: Context): void {
    const lastOffset = (Math.min(field.ringCount, MAX_RINGS) - 1) * RING_STRIDE;
    let length = 0;
    for (let offset = lastOffset; offset >= 0; offset -= RING_STRIDE)
      length += getStrokeLength(field, offset);
    const shiftStep = Math.max(length / STROKE_BUDGET_PX, MIN_SHIFT_STEP_PX);
    for (let offset = lastOffset; offset >= 0; offset -= RING_STRIDE)
      this.#refractRing(field, context, offset, shiftStep);
  }

  #refractRing(field: Field, context: Context, offset: number, shiftStep: number): void {
    const { rings, perspective } = field;
    const x = rings[offset + CENTER_X] + perspective.centerX;
    const y = rings[offset + CENTER_Y] + perspective.bottom;
    const outerRadius = rings[offset + OUTER_RADIUS];
    let hasPattern = false;
    let startRadius = 0;
    let shift = 0;
    for (let radius = rings[offset + INNER_RADIUS]; radius < outerRadius + 1; radius++) {
      const nextShift =
        radius < outerRadius
          ? Math.round(getShift(field, offset, radius) / shiftStep) * shiftStep
          : 0;
      if (nextShift === shift) continue;
      // Each stroke overlaps the next by one pixel, which prevents seams.
      const middleRadius = (startRadius + radius) / 2;
      const scale = middleRadius / (middleRadius + shift);
      if (shift && scale > 0 && scale < Infinity) {
        if (!hasPattern) this.#setStrokePattern(context, x, y, outerRadius);
        hasPattern = true;
        context.setTransform(scale, 0, 0, scale, x * (1 - scale), y * (1 - scale));
        context.lineWidth = (radius - startRadius + 1) / scale;
        context.beginPath();
        context.arc(x, y, middleRadius / scale, 0, TAU);
        context.stroke();
      }
      startRadius = radius;
      shift = nextShift;
    }
    context.resetTransform();
  }

  /** Uses the current canvas content, so that overlapping ripples refract each other. */
  #setStrokePattern(context: Context, x: number, y: number, radius: number): void {
    const patternContext = this.#pattern;
    const { left, top, width, height } = this.#patternRect
      .set(x | 0, y | 0, x | 0, y | 0)
      .pad(Math.ceil(radius) + 16, this.#input.viewport.view);
    // Firefox smears a pattern's outermost pixels, so those are left transparent.
    patternContext.canvas.width = width + 2;
    patternContext.canvas.height = height + 2;
    patternContext.drawImage(context.canvas, left, top, width, height, 1, 1, width, height);
    const pattern = context.createPattern(patternContext.canvas, 'no-repeat')!;
    pattern.setTransform({ e: left - 1, f: top - 1 });
    context.strokeStyle = pattern;
  }
}

function composite(target: Context, operation: GlobalCompositeOperation, source: Context): void {
  target.globalCompositeOperation = operation;
  target.drawImage(source.canvas, 0, 0);
  target.globalCompositeOperation = 'source-over';
}

/** Returns the outward displacement at `radius`, in pixels. */
function getShift(field: Field, offset: number, radius: number): number {
  const { rings, profiles, view, optics } = field;
  const position = (radius - rings[offset + INNER_RADIUS]) * rings[offset + SAMPLES_PER_PIXEL];
  const sample = SAMPLE_STRIDE * (rings[offset + FIRST_SAMPLE] + Math.round(position));
  const height = profiles[sample] * rings[offset + WEIGHT];
  const slope = profiles[sample + 1] * rings[offset + WEIGHT];
  return getShiftPerSlope(optics, height, slope * slope) * slope * view.scale;
}

/** Returns the sum of a ring's stroke radii at a shift step of one pixel. */
function getStrokeLength(field: Field, offset: number): number {
  const { rings } = field;
  let length = 0;
  let previous = 0;
  for (let radius = rings[offset + INNER_RADIUS]; radius < rings[offset + OUTER_RADIUS]; radius++) {
    const shift = getShift(field, offset, radius);
    length += Math.abs(shift - previous) * radius;
    previous = shift;
  }
  return length;
}
