import { html, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { clamp } from '../../src/kernel/math.js';
import { getContext2d, type TargetedEvent } from './dom.js';
import type { Editor } from './editor.js';
import {
  COORDINATE_MAX,
  countPoints,
  drawMask,
  drawStroke,
  MAX_POINTS,
  type Point,
  type Stroke,
} from './strokes.js';

type BrushEvent = TargetedEvent<HTMLElement, PointerEvent>;

const toCoordinate = (fraction: number): number =>
  Math.round(COORDINATE_MAX * clamp(fraction, 0, 1));

/** Paints water and land, and shows the land as a tint over the image. */
export class Brush {
  radius = 30;

  readonly #editor: Editor;
  readonly #tintCanvas = document.createElement('canvas');
  #maskContext?: CanvasRenderingContext2D;
  #activeStroke?: Stroke & { points: Point[] };

  constructor(editor: Editor) {
    this.#editor = editor;
  }

  render(image: HTMLImageElement, isWater: boolean): TemplateResult {
    const { baseMask, config } = this.#editor;
    const redrawMask = () => {
      this.#activeStroke = undefined;
      this.#maskContext = drawMask(image, baseMask?.image, config.strokes);
      return this.#drawTint(this.#maskContext.canvas);
    };
    return html`<div
      class="brush"
      style="--radius: ${this.radius / COORDINATE_MAX}"
      @pointerdown=${(event: BrushEvent) => this.#startStroke(event, isWater)}
      @pointermove=${(event: BrushEvent) => this.#onPointerMove(event)}
      @lostpointercapture=${() => this.#commitStroke()}
    >
      ${guard([image, baseMask, config.strokes], redrawMask)}
    </div>`;
  }

  #startStroke(event: BrushEvent, isWater: boolean): void {
    if (!event.isPrimary || event.button) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    this.#activeStroke = { isWater, radius: this.radius, points: [] };
    this.#onPointerMove(event);
  }

  #onPointerMove({ currentTarget, clientX, clientY, isPrimary }: BrushEvent): void {
    const { left, top, width, height } = currentTarget.getBoundingClientRect();
    const [x, y] = [clientX - left, clientY - top];
    currentTarget.style.setProperty('--pointer-position', `${x}px ${y}px`);
    if (!this.#activeStroke || !this.#maskContext || !isPrimary) return;
    const { points, radius } = this.#activeStroke;
    const point: Point = [toCoordinate(x / width), toCoordinate(y / height)];
    const [lastX, lastY] = points.at(-1) ?? [Infinity, 0];
    // Closer points would lengthen the URL without changing the shape.
    if (Math.hypot(point[0] - lastX, point[1] - lastY) < Math.max(radius / 4, 2)) return;
    points.push(point);
    drawStroke(this.#maskContext, { ...this.#activeStroke, points: points.slice(-2) });
    this.#drawTint(this.#maskContext.canvas);
  }

  #commitStroke(): void {
    const editor = this.#editor;
    if (!this.#activeStroke) return;
    const strokes = [...editor.config.strokes, this.#activeStroke];
    this.#activeStroke = undefined;
    const isWithinLimit = countPoints(strokes) <= MAX_POINTS;
    editor.updateConfig({ strokes: isWithinLimit ? strokes : strokes.slice(0, -1) });
    if (!isWithinLimit)
      editor.showNotice('An address holds no more strokes. Undo some, or use a larger brush.');
  }

  /** Tints the transparent pixels of `mask`, and returns the tint's canvas. */
  #drawTint(mask: HTMLCanvasElement): HTMLCanvasElement {
    const { width, height } = mask;
    const context = getContext2d(Object.assign(this.#tintCanvas, { width, height }));
    context.fillStyle = '#ff8a3d';
    context.fillRect(0, 0, width, height);
    context.globalCompositeOperation = 'destination-out';
    context.drawImage(mask, 0, 0);
    return this.#tintCanvas;
  }
}
