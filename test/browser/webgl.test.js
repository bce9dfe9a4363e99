import { expect } from '@open-wc/testing';
import { glContexts } from '../support/gl-contexts.js';
import { stubGpuName } from '../support/gpu-name.js';
import {
  addCleanup,
  advanceAnimation,
  clock,
  dropAndCapture,
  getCanvas,
  mountElement,
  mountWithRenderer,
  runFrame,
  runFrames,
  runFramesUntil,
  spyOnMethod,
  stubMethod,
  takeScreenshot,
  trackTimers,
  waitForRender,
  waitUntil,
} from '../support/page.js';

const { prototype: gl } = WebGL2RenderingContext;

const getLiveContexts = () => [...glContexts].filter((context) => !context.isContextLost());
const loseContexts = () =>
  getLiveContexts().forEach((context) => context.getExtension('WEBGL_lose_context').loseContext());
const isOnGpu = ({ activeRenderer }) => activeRenderer === 'webgl';

/** Each test starts with no context, and long after the last failure. */
beforeEach(async () => {
  loseContexts();
  await runFrame(100_000);
});

describe('WebGL', () => {
  it('shows its own canvas, and makes no copy or blocking GL call @firefox @webkit', async () => {
    const element = await mountWithRenderer('webgl', 'smooth.png');
    const atRest = await takeScreenshot(element);
    await dropAndCapture(element, 0.2);
    const calls = [
      ...['drawImage', 'putImageData', 'getImageData'].map((name) =>
        spyOnMethod(CanvasRenderingContext2D.prototype, name),
      ),
      ...['readPixels', 'finish', 'clientWaitSync', 'getError', 'getParameter'].map((name) =>
        spyOnMethod(gl, name),
      ),
    ];
    await runFrames(0.4);
    expect(calls.flat()).to.be.empty;
    expect(getCanvas(element)).to.equal(getLiveContexts()[0].canvas);
    expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(2000);
    element.clear();
    expect(getLiveContexts()[0].canvas.isConnected).to.be.false;
  });

  it('uploads a video directly @webkit', async () => {
    const element = await mountElement(
      '<water-ripple renderer="webgl"><video muted preload="auto" src="/test/support/red-then-blue.webm"></video></water-ripple>',
    );
    const uploads = spyOnMethod(gl, 'texImage2D');
    await dropAndCapture(element, 0.3);
    expect(element.activeRenderer).to.equal('webgl');
    const sources = uploads
      .map(({ args }) => args.at(-1))
      .filter((source) => source instanceof Element);
    expect([...new Set(sources)].map(({ localName }) => localName)).to.eql(['video']);
  });

  it("serves the largest of 100 moving elements, and leaves the page's own contexts alone", async () => {
    const pageContexts = Array.from({ length: 10 }, () =>
      document.createElement('canvas').getContext('webgl2'),
    );
    const createCard = (i) =>
      `<water-ripple renderer="webgl" wavelength="${12 + (i % 30)}" style="width: ${i < 98 ? 70 : 80}px; height: 60px; margin-right: ${i < 98 ? 10 : 0}px" image="/pictures/${i % 2 ? 'white' : 'black'}.png?width=80&height=60"></water-ripple>`;
    const { parentNode: grid } = await mountElement(
      `<div style="width: 800px; display: flex; flex-wrap: wrap">${Array.from({ length: 100 }, (_, i) => createCard(i)).join('')}</div>`,
    );
    const atRest = await takeScreenshot(grid);
    const cards = [...grid.children];
    for (const element of cards.slice(0, 98)) element.drop();
    await runFrames(0.05);
    for (const element of cards.slice(98)) element.drop();
    await runFrames(0.2);
    expect(clock.pendingFrames).to.equal(1);
    const changes = (await takeScreenshot(grid)).changes(atRest, 10);
    expect(
      new Set(changes.map(({ x, y }) => Math.floor(y / 60) * 10 + Math.floor(x / 80))).size,
    ).to.equal(100);
    expect(
      changes.filter(({ by }) => by > 245),
      'no card shows another',
    ).to.be.empty;
    expect(cards.flatMap((element, i) => (isOnGpu(element) ? i : []))).to.eql([0, 1, 98, 99]);
    expect(getLiveContexts()).to.have.length(pageContexts.length + 4);
  });

  it('keeps drawing an element that has taken the context of another', async () => {
    const createCard = (width, attributes) =>
      `<water-ripple renderer="webgl" image="/pictures/glass.png" style="width: ${width}px" ${attributes}></water-ripple>`;
    const { parentNode: row } = await mountElement(
      createCard(100, 'wind').repeat(3) +
        createCard(80, 'rain="0.001" duration="0.2"').replace('glass', 'grey') +
        createCard(200),
    );
    const [small, large] = [...row.children].slice(3);
    const atRest = await takeScreenshot(large);
    small.drop();
    await runFrames(0.4, 20);
    expect(small.activeRenderer).to.equal('webgl');
    large.wind = 1;
    await advanceAnimation(1.5);
    expect([small, large].map(isOnGpu)).to.eql([false, true]);
    expect(getCanvas(large).width).to.equal(200);
    expect((await takeScreenshot(large)).count(atRest, 8)).to.be.above(1000);
  });

  it('releases its context while paused, and keeps showing the same frame', async () => {
    const element = await mountWithRenderer('webgl', 'glass.png');
    const moving = await dropAndCapture(element, 0.5);
    element.paused = true;
    await advanceAnimation(0.2);
    expect(getLiveContexts()[0].canvas.isConnected).to.be.false;
    expect((await takeScreenshot(element)).distance(moving)).to.be.at.most(1);
    element.paused = false;
    await advanceAnimation(0);
    expect(getCanvas(element)).to.equal(getLiveContexts()[0].canvas);
    expect((await takeScreenshot(element)).distance(moving)).to.be.at.most(1);
  });

  it('falls back to the CPU when the context is lost, and returns during the ripple', async () => {
    const expected = await dropAndCapture(await mountWithRenderer('canvas', 'smooth.png'), 0.6);
    const element = await mountWithRenderer('webgl', 'smooth.png');
    await dropAndCapture(element, 0.5);
    loseContexts();
    await runFrame(0.1);
    expect(element.activeRenderer).to.equal('canvas');
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
    await runFrames(1.1);
    expect(element.activeRenderer).to.equal('webgl');
  });

  it('is retried with increasing backoff while contexts keep being lost', async () => {
    await mountWithRenderer('webgl', 'smooth.png', 'wind');
    const before = glContexts.size;
    await waitForRender();
    for (let i = 0; i < 60; i++) {
      await runFrame(1);
      loseContexts();
    }
    expect(glContexts.size - before).to.be.within(3, 5);
  });

  it('leaves a view beyond its texture limit to the CPU, at full resolution', async () => {
    stubMethod(gl, 'getParameter', (original, name) =>
      name === gl.MAX_TEXTURE_SIZE ? 1024 : original(name),
    );
    const element = await mountWithRenderer(
      'webgl',
      'glass.png',
      'style="width: 1100px; height: 100px; max-width: none"',
    );
    element.drop(50, 50);
    await runFrame();
    expect(element.activeRenderer).to.equal('canvas');
    expect(getCanvas(element).width).to.equal(1100);
  });

  for (const [name, renderer] of [
    ['Discrete Graphics 9000', 'webgl'],
    ['ANGLE (SwiftShader Device)', 'canvas'],
    ['llvmpipe', 'canvas'],
  ]) {
    it(`is ${renderer === 'webgl' ? '' : 'not '}selected by renderer="auto" on ${name} @firefox @webkit`, async () => {
      addCleanup(stubGpuName(name));
      const timers = trackTimers();
      const element = await mountWithRenderer('auto', 'smooth.png');
      const expected = await dropAndCapture(element, 0.5);
      await waitUntil(() => getLiveContexts().length);
      await timers.flush();
      for (let i = 0; i < 4; i++) await waitForRender().then(() => runFrame(0));
      expect(element.activeRenderer).to.equal(renderer);
      expect((await takeScreenshot(element)).count(expected, 3)).to.be.below(80);
    });
  }

  it('lowers its resolution when the GPU lags, then falls back to the CPU, and recovers', async () => {
    addCleanup(stubGpuName('Discrete Graphics 9000'));
    let status = gl.SIGNALED;
    stubMethod(gl, 'getSyncParameter', () => status);
    const element = await mountWithRenderer('auto', 'glass.png', 'rain="20" duration="1"');
    await runFramesUntil(() => isOnGpu(element) && getCanvas(element)?.width === 320, 0.05);
    status = gl.UNSIGNALED;
    await runFramesUntil(() => getCanvas(element)?.width === 224, 0.05);
    expect(element.activeRenderer).to.equal('webgl');
    await runFramesUntil(() => !isOnGpu(element), 0.05);
    status = gl.SIGNALED;
    await runFramesUntil(() => isOnGpu(element), 0.05);
    element.rain = 0;
    await advanceAnimation(1.5);
    await dropAndCapture(element, 0.3);
    expect(getCanvas(element).width).to.equal(320);
  });

  it('falls back to the canvas renderer when no context can be created', async () => {
    stubMethod(HTMLCanvasElement.prototype, 'getContext', (original, type, options) =>
      type === '2d' ? original(type, options) : null,
    );
    const element = await mountWithRenderer('webgl', 'smooth.png');
    const atRest = await takeScreenshot(element);
    expect((await dropAndCapture(element, 0.5)).count(atRest, 8)).to.be.above(2000);
    expect(element.activeRenderer).to.equal('canvas');
  });
});
