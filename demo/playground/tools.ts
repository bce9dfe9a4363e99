import { html, nothing, type TemplateResult } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { Brush } from './brush.js';
import { renderButton, renderSlider } from './controls.js';
import type { Editor } from './editor.js';
import { renderHorizonTool } from './horizon-tool.js';
import { getKeys } from './objects.js';
import { ALL_LAND_STROKE } from './strokes.js';

const TOOL_LABELS = { horizon: 'Set horizon', land: 'Paint land', water: 'Paint water' };
const INITIAL_HORIZON_PERCENT = 55;

type ToolName = keyof typeof TOOL_LABELS;

/** The tools that edit the horizon and the mask directly on the image. */
export class Tools {
  activeTool?: ToolName;

  readonly #editor: Editor;
  readonly #brush: Brush;
  readonly #onChange: () => void;

  constructor(editor: Editor, onChange: () => void) {
    this.#editor = editor;
    this.#brush = new Brush(editor);
    this.#onChange = onChange;
  }

  selectTool(name: ToolName | undefined): void {
    const editor = this.#editor;
    this.activeTool = name;
    if (name === 'horizon')
      editor.updateConfig({ horizon: editor.config.horizon ?? INITIAL_HORIZON_PERCENT });
    this.#onChange();
  }

  /**
   * Covers the image exactly, as the stage shows it uncropped while a tool is active. The content is
   * keyed by the image, so that replacing the image cancels a drag.
   */
  renderOverlay(): TemplateResult | typeof nothing {
    const { image, canPaint } = this.#editor;
    if (!this.activeTool || !image) return nothing;
    const renderBrush = () =>
      canPaint ? this.#brush.render(image, this.activeTool === 'water') : nothing;
    return html`<div class="on-picture" style="--aspect-ratio: ${image.width / image.height}">
      ${keyed(image, this.activeTool === 'horizon' ? renderHorizonTool(this.#editor) : renderBrush())}
    </div>`;
  }

  renderButtons(): TemplateResult {
    const renderToggle = (name: ToolName) =>
      renderButton(
        TOOL_LABELS[name],
        () => this.selectTool(this.activeTool === name ? undefined : name),
        this.activeTool === name,
      );
    return html`<div class="row fill">${getKeys(TOOL_LABELS).map(renderToggle)}</div>
      ${this.activeTool && (this.activeTool === 'horizon' ? this.#renderHorizonOptions() : this.#renderBrushOptions())}`;
  }

  #renderHorizonOptions(): TemplateResult {
    const removeHorizon = () => {
      this.#editor.updateConfig({ horizon: null });
      this.selectTool(undefined);
    };
    return html`<p class="hint">Drag the line to the far shore. All above it stays dry.</p>
      <div class="row">
        ${renderButton('No horizon', removeHorizon)}
        ${renderButton('Done', () => this.selectTool(undefined))}
      </div>`;
  }

  #renderBrushOptions(): TemplateResult {
    const editor = this.#editor;
    const setRadius = (radius: number) => {
      this.#brush.radius = radius;
      this.#onChange();
    };
    return html`<p class="hint">
        ${editor.canPaint ? 'Land is tinted, and stays dry.' : 'This mask may not be read, so it cannot be painted on. Choose No mask to start afresh.'}
      </p>
      ${renderSlider('brush', 'brush size', { min: 3, max: 150, step: 1 }, this.#brush.radius, setRadius)}
      <div class="row">
        ${renderButton('Undo', () => editor.updateConfig({ strokes: editor.config.strokes.slice(0, -1) }))}
        ${renderButton('All land', () => editor.canPaint && editor.updateConfig({ strokes: [...editor.config.strokes, ALL_LAND_STROKE] }))}
        ${renderButton('No mask', () => editor.loadConfig({ mask: '', strokes: [] }))}
        ${renderButton('Done', () => this.selectTool(undefined))}
      </div>`;
  }
}
