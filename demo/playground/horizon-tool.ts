import { html, type TemplateResult } from 'lit';
import { horizonRange } from '../../src/kernel/index.js';
import { clamp } from '../../src/kernel/math.js';
import type { TargetedEvent } from './dom.js';
import type { Editor } from './editor.js';

const STEP_PERCENT_BY_KEY: Partial<Record<string, number>> = {
  ArrowUp: -0.5,
  ArrowDown: 0.5,
  PageUp: -5,
  PageDown: 5,
};

/** Renders the horizon as a line over the image, which the pointer and the keyboard move. */
export function renderHorizonTool(editor: Editor): TemplateResult {
  const { horizon } = editor.config;
  const setHorizon = (percent: number) =>
    editor.updateConfig({ horizon: clamp(Math.round(10 * percent) / 10, 0, horizonRange.max) });
  const onPointer = (event: TargetedEvent<HTMLElement, PointerEvent>) => {
    const { type, currentTarget, pointerId, clientY } = event;
    if (type === 'pointerdown') currentTarget.setPointerCapture(pointerId);
    const { top, height } = currentTarget.getBoundingClientRect();
    if (currentTarget.hasPointerCapture(pointerId)) setHorizon((100 * (clientY - top)) / height);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const stepPercent = STEP_PERCENT_BY_KEY[event.key];
    if (!stepPercent) return;
    event.preventDefault();
    setHorizon((horizon ?? 0) + stepPercent);
  };
  const label = horizon === null ? 'no horizon' : `horizon ${horizon}%`;
  return html`<div class="horizon-tool" @pointerdown=${onPointer} @pointermove=${onPointer}>
    <div
      role="slider"
      tabindex="0"
      aria-label="The horizon"
      aria-orientation="vertical"
      aria-valuemin=${horizonRange.min}
      aria-valuemax=${horizonRange.max}
      aria-valuenow=${horizon ?? 0}
      aria-valuetext=${label}
      style="top: ${Math.max(horizon ?? 0, 0)}%"
      @keydown=${onKeyDown}
    >
      <span>↕ ${label}</span>
    </div>
  </div>`;
}
