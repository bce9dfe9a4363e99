import { expect } from '@open-wc/testing';
import { wrap } from '../../dist/browser/water-ripple.js';
import {
  addCleanup,
  createFixture,
  dispatchPointerEvent,
  recordEvents,
  runFrames,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';

const waterFactories = {
  'wrap()': (image) => wrap(image),
  target: (image, box) =>
    box.appendChild(Object.assign(document.createElement('water-ripple'), { target: image })),
};
const parentFactories = {
  'the document': (box) => box,
  'a shadow root': (box) => box.firstChild.attachShadow({ mode: 'open' }),
};

for (const [method, createWater] of Object.entries(waterFactories)) {
  describe(`${method} with a detached image`, () => {
    for (const [name, getParent] of Object.entries(parentFactories)) {
      it(`throws on no press, and ripples once the image is in ${name}`, async () => {
        const box = createFixture('<div></div>');
        const parent = getParent(box);
        const image = Object.assign(new Image(), { src: '/pictures/smooth.png' });
        const element = createWater(image, box);
        addCleanup(() => element.remove());
        const [loads, ripples] = [recordEvents(element, 'load'), recordEvents(element, 'ripple')];
        await image.decode();
        await waitForRender();
        dispatchPointerEvent(document.body, 'pointerdown', 100, 100);
        expect(ripples).to.be.empty;

        parent.append(image);
        await waitUntil(() => loads.length);
        const atRest = await takeScreenshot(image);
        dispatchPointerEvent(image, 'pointerdown', 100, 100);
        expect(ripples.map(({ x, y }) => [x, y])).to.eql([[100, 100]]);
        await runFrames(0.5);
        expect((await takeScreenshot(image)).count(atRest, 8)).to.be.above(2000);
      });
    }
  });
}
