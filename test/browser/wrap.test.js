import { expect } from '@open-wc/testing';
import { wrap } from '../../dist/browser/water-ripple.js';
import {
  clock,
  createFixture,
  dropAndCapture,
  recordEvents,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';

const createImageTag = (attributes) => `<img src="/pictures/quarters.png" alt="" ${attributes}>`;

describe('wrap()', () => {
  for (const markup of [
    `Text ${createImageTag('')} more`,
    `<a href="#">${createImageTag('width="160" height="120"')}</a> more`,
    `${createImageTag('style="width: 100%; height: auto"')}<br>more`,
    `${createImageTag('style="display: block; margin: 10px auto"')}more`,
    `${createImageTag('style="float: right; margin: 0 0 8px 16px; max-width: 30%"')}${'word '.repeat(150)}`,
    `${createImageTag('style="width: 200px; height: 100px"')}more`,
    `${createImageTag('style="width: 50%; aspect-ratio: 1; object-fit: cover; object-position: left; border-radius: 40px"')}more`,
    `${createImageTag('style="border: 4px solid; padding: 6px"')}more`,
    `${createImageTag('style="position: absolute; inset: 0; width: 100%; height: 100%; object-fit: cover"')}`,
    `<div style="display: flex; gap: 10px; align-items: center">${createImageTag('style="flex: 1; min-width: 0"')}<b style="flex: 2">more</b></div>`,
    `<div style="display: grid; grid-template-columns: 1fr 2fr">${createImageTag('style="grid-column: 2; width: 100%"')}<b>more</b></div>`,
    `<picture style="display: block; width: 200px; height: 240px">${createImageTag('style="width: 100%; height: 100%; object-fit: cover"')}</picture>more`,
    `<style>.card > img { filter: grayscale(1); box-shadow: 9px 9px red }</style><p class="card">${createImageTag('')}</p>`,
    `<style>img { margin: 20px !important }</style>${createImageTag('')}more`,
    `<div style="height: 150px">${createImageTag('style="max-height: 100%"')}</div>more`,
    `<picture><source srcset="/pictures/quarters.png?width=200">${createImageTag('style="vertical-align: middle"')}</picture> more`,
    `<div style="text-align: center">${createImageTag('style="max-height: 90px"')}</div>more`,
  ]) {
    it(`shifts nothing in ${markup.replace(/ src=.*?alt=""/, '').slice(0, 120)}`, async () => {
      const box = createFixture(
        `<div style="position: relative; width: 600px; height: 520px">${markup}</div>`,
      ).firstChild;
      const original = box.querySelector('img');
      const { outerHTML } = document.body;
      await waitUntil(() => original.complete && original.naturalWidth);
      await original.decode();
      const before = await takeScreenshot(box);
      const element = wrap(original, { depth: 60 });
      await waitForRender();
      expect((await takeScreenshot(box)).count(before, 8)).to.equal(0);
      expect(document.body.outerHTML).to.equal(outerHTML);
      expect(element).to.include({ depth: 60, target: original });
      expect(wrap(original)).to.equal(element);
      await dropAndCapture(element, 0.4);
      expect((await takeScreenshot(box)).count(before, 8)).to.be.above(1000);
      element.clear();
      expect(document.body.outerHTML).to.equal(outerHTML);
    });
  }

  it('ripples an element with a CSS background', async () => {
    const box = createFixture(
      '<p style="height: 200px; background: url(/pictures/smooth.png)"></p>',
    );
    const element = wrap(box.firstChild);
    const loads = recordEvents(element, 'load');
    await waitUntil(() => loads.length);
    const atRest = await takeScreenshot(box);
    await dropAndCapture(element, 0.4);
    expect((await takeScreenshot(box)).count(atRest, 8)).to.be.above(2000);
  });

  it('returns one element for a <picture> and its <img>, and the existing element for a child', () => {
    const box = createFixture(
      `<picture>${createImageTag('')}</picture><water-ripple>${createImageTag('')}</water-ripple>`,
    );
    expect(wrap(box.firstChild)).to.equal(wrap(box.firstChild.firstChild));
    expect(wrap(box.lastChild.firstChild, { depth: 9 })).to.equal(box.lastChild);
    expect(box.lastChild.depth).to.equal(9);
  });

  it('disconnects the element when its image is removed, and reconnects it with the image', async () => {
    const box = createFixture(`<p>${createImageTag('')}</p>`);
    const paragraph = box.firstChild;
    const element = wrap(paragraph.firstChild);
    await paragraph.firstChild.decode();
    const atRest = await takeScreenshot(box);
    await dropAndCapture(element, 0.2);
    paragraph.remove();
    await waitForRender();
    expect(element.isConnected).to.be.false;
    expect(clock.pendingFrames).to.equal(0);
    expect(paragraph.children).to.have.length(1);
    box.append(paragraph);
    await waitForRender();
    await dropAndCapture(element, 0.4);
    expect((await takeScreenshot(box)).count(atRest, 8)).to.be.above(1000);
  });

  it('does not reinsert an element that the page has removed', async () => {
    const box = createFixture(createImageTag(''));
    const element = wrap(box.firstChild);
    element.remove();
    box.append(document.createElement('p'));
    await waitForRender();
    expect(element.isConnected).to.be.false;
  });
});
