import { expect } from '@open-wc/testing';
import { dropAndCapture, mountWithRenderer, runFrames, takeScreenshot } from './page.js';

/** Defines the tests that WebGL draws what the CPU does. */
export function defineParityTests() {
  for (const [imageName, attributes] of [
    ['smooth.png', ''],
    ['glass.png', ''],
    ['smooth.png', 'bounce depth="90" wavelength="70"'],
    ['smooth.png', 'wave="classic" depth="20"'],
    ['smooth.png', 'mask="/pictures/lakeMask.png"'],
    ['smooth.png', 'strength="3"'],
    ['glass.png', 'depth="200"'],
    ['smooth.png', 'wind'],
    ['glass.png', 'wind="2" wavelength="50" mask="/pictures/lakeMask.png"'],
    ['smooth.png', 'horizon="-5" bounce speed="300"'],
    ['smooth.png', 'horizon="20" wind mirror'],
    ['smooth.png', 'horizon="-60" wind'],
    ['smooth.png', 'horizon="-200" wind bounce'],
  ]) {
    it(`agree within 2/255 on ${imageName} ${attributes}`, async () => {
      const screenshots = [];
      for (const renderer of ['canvas', 'webgl']) {
        const element = await mountWithRenderer(renderer, imageName, attributes);
        const atRest = await takeScreenshot(element);
        element.drop(110.2, 100.7);
        await runFrames(0.4);
        screenshots.push(await dropAndCapture(element, 0.55, 210.1, 150.3));
        expect(element.activeRenderer).to.equal(renderer);
        expect(screenshots.at(-1).count(atRest, 8)).to.be.above(5000);
      }
      expect(screenshots[0].count(screenshots[1], 2)).to.be.at.most(0.001 * 320 * 240);
    });
  }
}
