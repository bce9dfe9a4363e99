import { WaterRipple } from './element/water-ripple.js';

export * from './element/water-ripple.js';
export { wrap } from './wrap/wrap.js';

declare global {
  interface HTMLElementTagNameMap {
    'water-ripple': WaterRipple;
  }
}

// A second copy of the package on one page must not throw.
if (!customElements.get('water-ripple')) customElements.define('water-ripple', WaterRipple);
