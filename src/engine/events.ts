/** A ripple started at `x`, `y`: CSS pixels from the top left of the element's own box, or its target's. */
export class RippleEvent extends Event {
  constructor(
    readonly x: number,
    readonly y: number,
  ) {
    super('ripple', { bubbles: true, composed: true });
  }
}

/** The water is still again. */
export class SettleEvent extends Event {
  constructor() {
    super('settle', { bubbles: true, composed: true });
  }
}

export interface WaterRippleEventMap extends HTMLElementEventMap {
  ripple: RippleEvent;
  settle: SettleEvent;
}
