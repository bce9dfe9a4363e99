import { wrap, type WaterRipple } from 'water-ripple';
import { WaterRipple as Base } from 'water-ripple/element';
import { Pond, quantities } from 'water-ripple/kernel';

const image = Object.assign(new Image(400), { src: 'lake.webp' });
document.body.append(image);
export const wrapped: WaterRipple = wrap(image, { depth: quantities.depth.max / 10 });

const element = document.querySelector('water-ripple')!;
element.addEventListener('ripple', ({ x, y }) => x + y);
element.addEventListener('error', ({ message }) => message.length);
element.addEventListener('anything', ({ type }) => type.length);
export const renderer: 'webgl' | 'canvas' | 'rings' | null = element.activeRenderer;
export const frame = new Pond(new ImageData(2, 2)).render(0).data;
customElements.define('other-water', class extends Base {});

export function mistakes() {
  // @ts-expect-error It is read-only.
  element.activeRenderer = 'webgl';
  // @ts-expect-error A settle event has no position.
  element.addEventListener('settle', ({ x }) => x);
}
