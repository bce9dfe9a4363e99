import type { Point } from '../dom/box.js';

export type Styles = Record<string, string>;

const BASE_STYLES =
  'position:absolute;left:0;top:0;box-sizing:border-box;border:0 solid transparent;';

/** An absolutely positioned element of an overlay. It writes only the styles that have changed. */
export class OverlayBox {
  readonly element: HTMLElement;
  readonly #styles: Styles = {};
  #offset: Point = [0, 0];

  constructor(parent: OverlayBox | undefined, cssText = '') {
    this.element = document.createElement('div');
    this.element.style.cssText = BASE_STYLES + cssText;
    parent?.element.append(this.element);
  }

  setStyles(styles: Styles): void {
    for (const [name, value] of Object.entries(styles)) {
      if (value === this.#styles[name]) continue;
      this.#styles[name] = value;
      Object.assign(this.element.style, { [name]: value });
    }
  }

  moveBy([x, y]: Point, pixelRatio: number): void {
    this.moveTo([this.#offset[0] + x, this.#offset[1] + y], pixelRatio);
  }

  /**
   * The integer part goes in `translate`, which causes no layout shift. The fraction goes in `left`
   * and `top`, which browsers snap as they snap the source. A fractional transform would blur.
   */
  moveTo(offset: Point, pixelRatio: number): void {
    // Prefers integer CSS pixels too, to which Chromium snaps when it emulates a pixel ratio.
    const unit = [1, 2].find((length) => Number.isInteger(length * pixelRatio)) ?? 1 / pixelRatio;
    const [x, y] = offset.map((length) => unit * Math.floor(length / unit + 0.01));
    this.#offset = offset;
    this.setStyles({
      left: `${offset[0] - x}px`,
      top: `${offset[1] - y}px`,
      translate: `${x}px ${y}px`,
    });
  }
}
