import { expect, oneEvent } from '@open-wc/testing';
import { glContexts } from '../support/gl-contexts.js';
import {
  clock,
  createFixture,
  dropAndCapture,
  getCanvas,
  mountWithRenderer,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  spyOnMethod,
  stubMethod,
  takeScreenshot,
  waitForRender,
  waitUntil,
  warnings,
} from '../support/page.js';

describe('at rest', () => {
  for (const renderer of RENDERERS) {
    for (const [name, settings] of [
      ['a mirror', { horizon: 50, mirror: true, duration: 0.1 }],
      ['paused water', { paused: true }],
    ]) {
      it(`${name} does not schedule frames [${renderer}]`, async () => {
        const element = await mountWithRenderer(renderer, 'smooth.png');
        await dropAndCapture(element, 0.3);
        Object.assign(element, settings);
        for (let i = 0; i < 6; i++) await waitForRender().then(() => runFrame());
        await waitForRender();
        expect(getCanvas(element).width).to.be.above(0);
        expect(clock.pendingFrames).to.equal(0);
      });
    }

    it(`every canvas and texture is released [${renderer}] @webgl @rings @firefox`, async () => {
      const warmUpElement = await mountWithRenderer('webgl', 'smooth.png');
      await dropAndCapture(warmUpElement, 0.1);
      const element = await mountWithRenderer(
        renderer,
        'glass.png',
        'mask="/pictures/lakeMask.png"',
      );
      const contexts = spyOnMethod(HTMLCanvasElement.prototype, 'getContext');
      const uploads = spyOnMethod(WebGL2RenderingContext.prototype, 'texImage2D');
      await dropAndCapture(element, 0.5);
      expect(element.activeRenderer).to.equal(renderer);
      await runFrames(2);
      const canvases = [
        ...contexts.map(({ receiver }) => receiver),
        ...[...glContexts].map(({ canvas }) => canvas),
      ];
      expect(canvases.filter(({ width, height }) => width * height > 1)).to.be.empty;
      if (renderer === 'webgl') expect(uploads.length).to.be.above(9);
      // The last uploads shrink each of the nine textures.
      expect(uploads.slice(-9).filter(({ args }) => args[3] * args[4] !== 1)).to.be.empty;
      expect(clock.pendingFrames).to.equal(0);
    });
  }
});

describe('outside the viewport', () => {
  it('the element runs no frames, and resumes when it is visible again', async () => {
    const style = 'duration="20" style="margin-bottom: 3000px"';
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', style),
      0.7,
    );
    const element = await mountWithRenderer('canvas', 'smooth.png', style);
    await dropAndCapture(element, 0.2);
    scrollTo(0, 2000);
    await waitForRender();
    expect(clock.pendingFrames).to.equal(0);
    expect(getCanvas(element)).to.be.null;
    await runFrames(0.4);
    scrollTo(0, 0);
    await waitForRender();
    await runFrames(0.1);
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
  });

  it('ripples still settle, and no rain falls', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'smooth.png',
      'rain="60" duration="0.1" style="margin-top: 3000px"',
    );
    const [ripples, settles] = [recordEvents(element, 'ripple'), recordEvents(element, 'settle')];
    element.drop();
    await runFrames(1);
    await waitUntil(() => settles.length);
    expect(ripples).to.have.length(1);
  });

  it('the mask is read once for any number of drops', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'lake.png',
      'mask="/pictures/lakeMask.png" style="margin-top: 3000px"',
    );
    element.drop(99, 99);
    const reads = spyOnMethod(CanvasRenderingContext2D.prototype, 'getImageData');
    for (let i = 0; i < 5; i++) await waitForRender().then(() => element.drop(99, 99));
    expect(element.matches(':state(rippling)')).to.be.true;
    expect(reads).to.be.empty;
  });

  it('a removed element runs no frames, and ripples again in a shadow root', async () => {
    const element = await mountWithRenderer('webgl', 'glass.png', 'rain="5"');
    const box = element.parentNode;
    await dropAndCapture(element, 0.3);
    element.remove();
    element.drop();
    expect(clock.pendingFrames).to.equal(0);
    element.rain = 0;
    box.appendChild(document.createElement('div')).attachShadow({ mode: 'open' }).append(element);
    await waitForRender();
    element.clear();
    const atRest = await takeScreenshot(element);
    expect((await dropAndCapture(element, 0.5)).count(atRest, 8)).to.be.above(2000);
  });
});

describe('when the element is moved', () => {
  it('with its parent in one task, it keeps its ripples', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    const expected = await dropAndCapture(element, 0.5);
    const settles = recordEvents(element, 'settle');
    const parent = element.parentNode;
    parent.parentNode.append(parent);
    await waitForRender();
    await runFrame(0);
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
    expect(settles).to.be.empty;
  });

  for (const attachedBefore of [true, false]) {
    it(`to another document ${attachedBefore ? 'and back' : 'at first'}, it keeps its styles and ripples`, async () => {
      const box = createFixture(
        '<iframe width="400" height="300" src="/host-page?html="></iframe>',
      );
      const frame = box.firstChild;
      await oneEvent(frame, 'load');
      const element = document.createElement('water-ripple');
      element.innerHTML = '<a><img src="/pictures/smooth.png"></a><b>On top</b>';
      element.renderer = 'canvas';
      element.style.cssText = 'width: 300px; height: 150px';
      if (attachedBefore) await box.appendChild(element).updateComplete;
      for (const [parent, shown] of [
        [frame.contentDocument.body, frame],
        [box, element],
      ]) {
        parent.append(element);
        await waitForRender();
        await waitUntil(() => element.querySelector('img').complete);
        expect(element.querySelector('img')).to.include({ offsetWidth: 300, offsetHeight: 150 });
        element.clear();
        const atRest = await takeScreenshot(shown);
        await dropAndCapture(element, 0.4);
        expect((await takeScreenshot(shown)).count(atRest, 8)).to.be.above(2000);
      }
    });
  }
});

describe('under load', () => {
  it('the resolution steps down and recovers, but not for a slow display', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png', 'duration="20" speed="10" wind');
    element.drop();
    await runFrames(2, 30);
    await runFrames(2, 10);
    expect(getCanvas(element).width).to.equal(320);

    let frameCostMs = 30;
    stubMethod(CanvasRenderingContext2D.prototype, 'putImageData', (original, ...args) => {
      const [width, height] = args.slice(-2);
      clock.now += (frameCostMs * width * height) / (320 * 240);
      original(...args);
    });
    await runFrames(0.25, 60);
    expect(getCanvas(element).width).to.equal(224);
    expect(getCanvas(element).offsetWidth).to.equal(320);
    frameCostMs = 0;
    await runFrames(2, 60);
    expect(getCanvas(element).width).to.equal(320);
  });

  it('a failure to draw is reported, and leaves the image showing', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png');
    const atRest = await takeScreenshot(element);
    stubMethod(CanvasRenderingContext2D.prototype, 'putImageData', () => {
      throw new RangeError('Out of memory');
    });
    expect((await dropAndCapture(element, 0.3)).count(atRest)).to.equal(0);
    expect(warnings.splice(0).join()).to.include('Out of memory');
    expect(clock.pendingFrames).to.equal(0);
  });
});
