import { getClientCenter, type ClientPoint } from '../dom/box.js';

export const INPUT_EVENTS = ['pointerover', 'pointerdown', 'pointermove', 'dragstart', 'click'];

/** A click from a key or assistive technology has no position, so its target's center is used. */
export function getEventPoint(event: Event): ClientPoint {
  if (event.type === 'click') return getClientCenter(event.composedPath()[0] as Element);
  return (event as Partial<TouchEvent>).changedTouches?.[0] ?? (event as MouseEvent);
}

/** Firefox sets `detail` to 1 for a key on a link, but leaves `pointerType` empty. */
export function isPointerClick(event: Event): boolean {
  const { type, detail, pointerType } = event as PointerEvent;
  return type === 'click' && detail > 0 && pointerType !== '';
}
