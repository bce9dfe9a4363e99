import { expect } from '@open-wc/testing';
import {
  advanceAnimation,
  INVISIBLE_WAVE,
  mountElement,
  runFrames,
  takeScreenshot,
} from '../support/page.js';

const BOX = 'class="pool" style="display: block; width: 320px; height: 240px;';

for (const [name, markup] of Object.entries({
  'a transparent image': `<img ${BOX}" src="/pictures/glass.png">`,
  'a filtered image': `<img ${BOX} filter: invert(1)" src="/pictures/smooth.png">`,
  'a transparent background': `<div ${BOX} background: url(/pictures/glass.png)">Text</div>`,
  'an opaque background': `<div ${BOX} background: url(/pictures/smooth.png)">Text</div>`,
})) {
  describe(`two elements on ${name}`, () => {
    for (const secondsApart of [0, 0.4]) {
      it(`show it once while both ripple ${secondsApart} s apart, and after the first has settled`, async () => {
        const water = '<water-ripple target=".pool" renderer="canvas"></water-ripple>';
        const first = await mountElement(
          `<div style="background: #963">${markup}</div>${water}${water}`,
        );
        const second = first.nextSibling;
        const pool = document.querySelector('.pool');
        const [atRest, { innerHTML }] = [await takeScreenshot(pool), document.body];
        const countDifferences = async () => (await takeScreenshot(pool)).faults(atRest, 4).length;

        Object.assign(first, INVISIBLE_WAVE, { duration: 1 }).drop();
        await runFrames(secondsApart);
        Object.assign(second, INVISIBLE_WAVE, { duration: 2 }).drop();
        await runFrames(0.4);
        expect(await countDifferences(), 'with both').to.equal(0);
        await runFrames(0.7);
        expect(first.matches(':state(rippling)')).to.be.false;
        expect(await countDifferences(), 'with the second').to.equal(0);

        for (const name of second.getAttributeNames().slice(2)) second.removeAttribute(name);
        for (const name of first.getAttributeNames().slice(2)) first.removeAttribute(name);
        await advanceAnimation(0);
        expect(await countDifferences(), 'with visible waves').to.be.above(1000);
        await runFrames(2);
        expect(document.body.innerHTML).to.equal(innerHTML);
        expect((await takeScreenshot(pool)).count(atRest, 1)).to.equal(0);
      });
    }
  });
}
