import { expect, oneEvent } from '@open-wc/testing';
import {
  callDriver,
  createFixture,
  dropAndCapture,
  getCanvas,
  itInEngines,
  mountElement,
  otherOrigin,
  RENDERERS,
  runFrame,
  runFrames,
  runFramesUntil,
  sleep,
  spyOnMethod,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';

// Made with: ffmpeg -f lavfi -i color=0xc83232:320x240:10:1 -f lavfi -i color=0x3232c8:320x240:10:1
//   -filter_complex concat,drawgrid=w=20:h=20:t=3:c=black -c:v libvpx -g 5 red-then-blue.webm
const VIDEO = '/test/support/red-then-blue.webm';

const getChannelFraction = (screenshot, channel) =>
  screenshot.pixels.filter(({ color }) => color[channel] > color[2 - channel] + 40).length /
  (320 * 240);

for (const renderer of RENDERERS) {
  describe(`[${renderer}]`, () => {
    const origin = renderer === 'rings' ? otherOrigin : '';
    const preference = `renderer="${renderer === 'rings' ? 'auto' : renderer}"`;

    it('a video keeps playing under a ripple, and is read only until it settles @webgl @rings @webkit', async () => {
      const element = await mountElement(
        `<water-ripple ${preference}><video muted preload="auto" src="${origin}${VIDEO}"></video></water-ripple>`,
      );
      const video = element.firstChild;
      const calls = [
        spyOnMethod(CanvasRenderingContext2D.prototype, 'drawImage'),
        spyOnMethod(WebGL2RenderingContext.prototype, 'texImage2D'),
        spyOnMethod(WebGL2RenderingContext.prototype, 'texSubImage2D'),
      ];
      const countVideoReads = () => calls.flat().filter(({ args }) => args.includes(video)).length;
      const atRest = await takeScreenshot(element);
      const red = await dropAndCapture(element, 0.6);
      expect(element.activeRenderer).to.equal(renderer);
      expect(red.count(atRest, 60)).to.be.above(1500);
      expect(getChannelFraction(red, 0)).to.be.above(0.5);

      await video.play();
      await runFramesUntil(() => video.currentTime > 1.4);
      const blue = await takeScreenshot(element);
      expect(getChannelFraction(blue, 0)).to.equal(0);
      expect(getChannelFraction(blue, 2)).to.be.above(0.5);

      await runFrames(2);
      const readCount = countVideoReads();
      expect(readCount, 'reads while rippling').to.be.above(0);
      await waitForRender();
      await runFrames(1);
      expect(countVideoReads(), 'reads after settling').to.equal(readCount);
    });

    it('changes to a canvas source are shown, also while paused @webgl @rings', async () => {
      const element = await mountElement(
        `<water-ripple ${preference}><canvas width="320" height="240"></canvas></water-ripple>`,
      );
      const context = element.firstChild.getContext('2d');
      const image = Object.assign(new Image(), { src: `${origin}/pictures/quarters.png` });
      await image.decode();
      context.drawImage(image, 0, 0);
      const atRest = await takeScreenshot(element);
      expect((await dropAndCapture(element, 0.6)).count(atRest, 20)).to.be.above(1500);
      expect(element.activeRenderer).to.equal(renderer);
      element.paused = true;
      await waitForRender();
      await runFrames(0.1);
      context.fillStyle = '#3232c8';
      context.fillRect(0, 0, 320, 240);
      await runFrame();
      const blue = await takeScreenshot(element);
      expect(getChannelFraction(blue, 0)).to.equal(0);
      expect(getChannelFraction(blue, 2)).to.be.above(0.9);
    });
  });
}

describe('a canvas that becomes unreadable', () => {
  for (const renderer of ['canvas', 'webgl']) {
    it(`falls back to rings, also when a settle listener drops again [${renderer}] @webgl`, async () => {
      const element = await mountElement(
        `<water-ripple renderer="${renderer}"><canvas width="320" height="240"></canvas></water-ripple>`,
      );
      const image = Object.assign(new Image(), { src: `${otherOrigin}/pictures/quarters.png` });
      await image.decode();
      await dropAndCapture(element, 0.2);
      element.clear();
      element.firstChild.getContext('2d').drawImage(image, 0, 0);
      const atRest = await takeScreenshot(element);
      element.addEventListener('settle', () => element.drop());
      expect((await dropAndCapture(element, 3.1)).count(atRest, 20)).to.be.above(1500);
      expect(element.activeRenderer).to.equal('rings');
    });
  }
});

describe('a video', () => {
  it('ripples its poster until it plays', async () => {
    const element = createFixture(
      `<water-ripple light="0"><video muted width="320" height="240" preload="none" poster="/pictures/grey.png" src="${VIDEO}"></video></water-ripple>`,
    ).firstChild;
    element.drop();
    await oneEvent(element, 'ripple');
    await runFrames(0.5);
    expect(getCanvas(element).width).to.be.above(0);
    expect(
      (await takeScreenshot(element)).pixels.filter(({ color }) => Math.abs(color[0] - 128) > 2),
    ).to.be.empty;
    await element.firstChild.play();
    await waitUntil(() => element.firstChild.currentTime > 0.1);
    element.firstChild.pause();
    await runFrame();
    expect(
      (await takeScreenshot(element)).pixels.filter(
        ({ color: [red, green] }) => red === 128 && green === 128,
      ),
    ).to.be.empty;
  });

  it('reports a source that fails', async () => {
    const element = createFixture(
      '<water-ripple><video><source src="/missing.webm"></video></water-ripple>',
    ).firstChild;
    expect((await oneEvent(element, 'error')).message).to.include('/missing.webm');
  });

  itInEngines('chromium')('keeps its native controls visible and clickable', async () => {
    const element = await mountElement(
      `<water-ripple><video controls muted preload="auto" src="${VIDEO}"></video></water-ripple>`,
    );
    // The native controls animate after loading, and a page cannot observe the end of that.
    await sleep(1200);
    const atRest = await takeScreenshot(element);
    const screenshot = await dropAndCapture(element, 0.7, 100, 150);
    expect(screenshot.count(atRest, 40)).to.be.above(500);
    expect(screenshot.distance(atRest, (_, y) => y > 180)).to.be.at.most(2);
    await callDriver('mouse.click', 24, 192);
    await waitUntil(() => element.firstChild.played.length);
  });
});
