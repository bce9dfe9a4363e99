import { css, html, type TemplateResult } from 'lit';
import type { Settings } from './settings.js';

export const hasControls = ({ controls, rain, wind }: Readonly<Settings>): boolean =>
  controls && (rain > 0 || wind > 0);

export function renderControls(host: Settings): TemplateResult {
  const onClick = (event: Event): void => {
    // The element may be inside a link, or have a click handler that changes its source.
    event.preventDefault();
    event.stopPropagation();
    host.paused = !host.paused;
  };
  return html`<div class="controls ${host.motion}">
    <button
      part="pause"
      aria-label=${host.pauseLabel}
      aria-pressed=${host.paused}
      @click=${onClick}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d=${host.paused ? 'M3 1l8 5-8 5z' : 'M2 1h3v10H2zm5 0h3v10H7z'} />
      </svg>
    </button>
  </div>`;
}

export const controlsStyles = css`
  :host(:state(has-controls):state(contains-source)) .frame {
    position: relative;
  }

  .controls {
    position: absolute;
    z-index: 2147483647;
    inset: 0;
    pointer-events: none;
  }

  /* With a target, it stays hidden until it has been positioned. */
  :host > .controls {
    width: 0;
    height: 0;
    inset: 0 auto auto 0;
    visibility: hidden;
  }

  :host(:state(targeting):state(has-controls):not([hidden])) {
    display: contents !important;
  }

  :host(:state(targeting)) > :not(.controls) {
    display: none !important;
  }

  button {
    position: absolute;
    inset-block: auto 12px;
    inset-inline: auto 12px;
    box-sizing: border-box;
    width: 44px;
    height: 44px;
    padding: 13px;
    border: 1px solid #fff6;
    border-radius: 50%;
    background: #0009;
    color: #fff;
    cursor: pointer;
    pointer-events: auto;
  }

  :host(:state(has-caption)) button {
    inset-block: 12px auto;
  }

  /* Two colors, for contrast on any image. */
  button:focus-visible {
    outline: 2px solid #fff;
    box-shadow: 0 0 0 4px #000;
  }

  svg {
    display: block;
    fill: currentcolor;
    pointer-events: none;
  }

  @media (prefers-reduced-motion: reduce) {
    .controls.auto {
      display: none;
    }
  }

  @media print {
    .controls {
      display: none;
    }
  }
`;
