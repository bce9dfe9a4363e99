import { css, unsafeCSS } from 'lit';
import { slottedSourceStyles } from './child-styles.js';

export const styles = css`
  :host {
    display: inline-block;
    grid-auto-columns: minmax(0, 1fr);
    grid-auto-rows: minmax(0, 1fr);
    max-width: 100%;
    object-fit: cover;
    -webkit-tap-highlight-color: transparent;
  }

  :host([hidden]) {
    display: none;
  }

  :host(:state(targeting)) {
    display: none !important;
  }

  .frame,
  .source,
  .content,
  slot,
  img {
    border-radius: inherit;
    object-fit: inherit;
    object-position: inherit;
  }

  .frame,
  .source,
  .source slot,
  img {
    max-height: inherit;
  }

  /* The source and the content overlap, so the taller one sets the height. */
  .frame {
    isolation: isolate;
    display: flex;
    flex: auto;
    grid-area: 1 / 1 / -1 / -1;
    min-width: 100%;
    max-width: 100%;
    height: 100%;
    min-height: inherit;
  }

  .source,
  .content {
    box-sizing: border-box;
    grid-area: 1 / 1;
    place-self: stretch;
    width: 100%;
    min-width: 0;
  }

  .source {
    isolation: isolate;
    display: flex;
    flex-direction: column;
    min-height: 0;
  }

  :host(:state(contains-source)) .source {
    contain: layout;
  }

  img {
    flex: auto;
    min-width: 100%;
    max-width: 100%;
    min-height: 0;
  }

  /* Only with a set height. Otherwise WebKit derives width and height from each other. */
  :host(:state(has-height)) img {
    height: 100%;
  }

  /* Without a separate box, Chromium repaints the source when an overlay is added or removed. */
  .overlay {
    position: absolute;
    top: 0;
    left: 0;
  }

  /* Pointer events between its children reach the source. */
  .content {
    position: relative;
    margin-inline-start: -100%;
    pointer-events: none;
  }

  /* A selection that is dragged past the end of a heading must not extend to the source. */
  .content:active,
  .content slot {
    pointer-events: auto;
  }

  :host(:state(ignores-pointer)) .content slot {
    pointer-events: inherit;
  }

  :host(
      :state(has-source):not(:state(has-error)):state(contains-source):not(
          :state(source-in-content)
        )
    )
    .content {
    contain: inline-size;
  }

  /* A height from aspect-ratio has to grow for taller content. */
  :host(:state(has-ratio)) .frame {
    height: auto;
    min-height: 100%;
  }

  :host(:state(has-ratio)) img {
    flex-basis: 0;
  }

  /*
   * The content inherits the element's flex or grid properties through the frame. The frame uses
   * the other layout mode, which ignores them.
   */
  :host(:state(flex)) :is(.frame, .content) {
    flex-flow: inherit;
  }

  :host(:state(grid)) :is(.frame, .content) {
    grid-template: inherit;
    grid-auto-flow: inherit;
  }

  :host(:is(:state(flex), :state(grid))) :is(.frame, .content) {
    place-items: inherit;
    place-content: inherit;
    gap: inherit;
  }

  :host(:state(flex)) .frame {
    display: grid;
    grid-template: minmax(0, 1fr) / minmax(0, 1fr);
  }

  :host(:state(flex)) .content {
    display: flex;
    margin: 0;
  }

  /* The source and the content occupy no width in the row, and a spacer absorbs the gaps. */
  :host(:state(grid)) .source {
    order: -1;
    margin-inline-end: -100%;
  }

  :host(:state(grid)) .frame::before {
    content: '';
    flex: auto;
  }

  :host(:state(grid)) .content {
    display: grid;
  }

  /* A slot that forwards the source and the content together. */
  :host(:state(source-in-content)) ::slotted(*) {
    position: relative;
  }

  :host(:state(source-in-content)) ::slotted(:is(img, picture, video, canvas):first-child) {
    z-index: -1;
    float: inline-start;
    width: 100%;
    height: 100%;
    margin-inline-end: -100%;
    object-fit: inherit;
    border-radius: inherit;
  }

  .size-probe {
    display: none;
    width: inherit;
    height: inherit;
    min-height: inherit;
  }

  .display-probe {
    position: fixed;
    top: 0;
    left: 0;
    display: inherit;
    grid-auto-flow: column;
    column-gap: 1px;
    grid-template-columns: 2px;
    visibility: hidden;
  }

  .display-probe::before,
  .display-probe::after {
    content: '';
    display: block;
    width: 1px;
    height: 1px;
  }

  ${unsafeCSS(slottedSourceStyles)}
`;
