import { expect, oneEvent } from '@open-wc/testing';
import {
  createDeferredImage,
  createFixture,
  dropAndCapture,
  getCanvas,
  INVISIBLE_WAVE,
  itInEngines,
  mountElement,
  mountWithRenderer,
  otherOrigin,
  recordEvents,
  runFrame,
  runFrames,
  runFramesUntil,
  setPixelRatio,
  spyOnMethod,
  takeScreenshot,
  waitForRender,
  waitForRoundTrip,
  waitUntil,
} from '../support/page.js';

const createSvgUrl = (attributes, body = '') =>
  `data:image/svg+xml,${encodeURIComponent(
    `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}><rect width="100%" height="100%" fill="#48a"/><rect width="50%" height="50%" fill="#c84"/>${body}</svg>`,
  )}`;

/** Asserts that an invisible wave matches the page's own rendering, and that a default wave displaces it. */
async function expectSeamless(element, { tolerance = 3, maxOutliers = 0 } = {}) {
  const atRest = await takeScreenshot(element);
  Object.assign(element, INVISIBLE_WAVE);
  const screenshot = await dropAndCapture(element, 0.5);
  expect(getCanvas(element).width, 'the canvas is in use').to.be.above(0);
  expect(screenshot.count(atRest, tolerance)).to.be.at.most(maxOutliers);
  for (const name of ['refractive-index', 'light', 'wave', 'strength', 'wavelength', 'speed'])
    element.removeAttribute(name);
  await runFrame(0);
  expect((await takeScreenshot(element)).count(atRest, 10)).to.be.above(1000);
  element.clear();
}

describe('the canvas shows the same image as the page', () => {
  for (const format of [
    'png',
    'jpg',
    'webp',
    'avif',
    'deep.png',
    'icc.jpg',
    'cmyk.jpg',
    'turned.jpg',
    'mirrored.jpg',
  ]) {
    it(`for ${format}`, async () => {
      const element = await mountWithRenderer('canvas', `quarters.${format}`);
      await expectSeamless(element);
      element.renderer = 'webgl';
      await expectSeamless(element);
    });
  }

  for (const renderer of ['canvas', 'webgl', 'rings']) {
    it(`for transparency [${renderer}] @webgl @rings`, async () => {
      await expectSeamless(
        await mountWithRenderer(renderer, 'glass.png', 'style="background: #963"'),
      );
    });
  }

  for (const [name, source] of [
    ['SVG with only a view box', createSvgUrl('viewBox="0 0 4 3"')],
    ['SVG with no size at all', createSvgUrl('')],
    ['a URL with spaces and other alphabets', '/pictures/мой пруд 池/smooth.png'],
    ['one pixel', '/pictures/grey.png?width=1&height=1'],
  ]) {
    it(`for ${name}`, async () => {
      const element = await mountElement(
        `<water-ripple image="${source}" style="width: 320px; height: 240px"></water-ripple>`,
      );
      await expectSeamless(element, { maxOutliers: 600 });
    });
  }

  it('for a blob', async () => {
    const url = URL.createObjectURL(await (await fetch('/pictures/smooth.png')).blob());
    const element = await mountElement(`<water-ripple image="${url}"></water-ripple>`);
    URL.revokeObjectURL(url);
    await expectSeamless(element);
  });

  it('for fine detail shown much smaller, without aliasing @firefox @webkit', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'checks.png?width=1500&height=1125',
      'style="width: 310px" light="0"',
    );
    const inner = (await dropAndCapture(element, 0.6)).pixels.filter(
      ({ x, y }) => Math.hypot(x - 155, y - 116) < 85,
    );
    expect(inner.filter(({ color }) => Math.abs(color[0] - 128) > 16)).to.be.empty;
  });

  it('for 12000×9000, with memory in proportion to the displayed size @slow @firefox @webkit', async () => {
    const contexts = spyOnMethod(HTMLCanvasElement.prototype, 'getContext');
    const element = await mountWithRenderer('webgl', 'quarters.huge.jpg', 'style="width: 320px"');
    // WebKit shows a large image only once it has decoded it in the background.
    await waitUntil(async () => (await takeScreenshot(element)).at(9, 9)[2] < 200);
    const draws = spyOnMethod(CanvasRenderingContext2D.prototype, 'drawImage');
    await expectSeamless(element, { maxOutliers: 1200 });
    expect(element.activeRenderer).to.equal('webgl');
    expect(Math.max(...draws.map(({ args }) => args.at(-1)))).to.be.within(1, 4 * 320);
    expect(contexts.filter(({ receiver }) => receiver.width * receiver.height > 1)).to.be.empty;
  });

  for (const style of [
    'object-position: 10% 80%',
    'object-position: right 20px bottom 10px',
    'object-fit: contain; object-position: 25% 50%',
    'object-fit: fill',
    'object-fit: none',
    'object-fit: scale-down',
    'border-radius: 60px; padding: 10px; border: 5px solid',
    'margin: 10.4px 0 0 7.3px; width: 333.4px',
  ]) {
    it(`with ${style}`, async () => {
      const markup = `<water-ripple style="width: 400px; height: 200px; ${style}"><img src="/pictures/smooth.png"></water-ripple>`;
      await expectSeamless(await mountElement(markup), { tolerance: 4, maxOutliers: 400 });
    });
  }

  for (const style of [
    'filter: sepia(1) brightness(0.6)',
    'opacity: 0.5',
    'transform: scale(0.8)',
    'scale: 0.8',
  ]) {
    it(`for a child styled with ${style} @webkit`, async () => {
      const element = await mountElement(
        `<water-ripple><img src="/pictures/smooth.png" style="${style}"></water-ripple>`,
      );
      await expectSeamless(element, { tolerance: 4, maxOutliers: 300 });
    });
  }

  for (const ratio of [1.5, 2, 3]) {
    itInEngines('chromium', 'firefox')(`pixel for pixel at ratio ${ratio}`, async () => {
      await setPixelRatio(ratio);
      const imageName = `checks.png?width=${200 * ratio}&height=${160 * ratio}`;
      await expectSeamless(
        await mountWithRenderer('canvas', imageName, 'style="width: 200px; margin: 10px"'),
      );
    });
  }
});

describe('the canvas uses the currently displayed image', () => {
  for (const style of ['opacity: 0', 'filter: invert(1)', 'scale: 0.5', 'visibility: hidden']) {
    it(`as it gains or loses ${style}`, async () => {
      const markup = (style) =>
        `<water-ripple><img src="/pictures/smooth.png" style="${style}"></water-ripple>`;
      const plain = await dropAndCapture(await mountElement(markup('')), 0.5);
      const element = await mountElement(markup(style));
      const styled = await dropAndCapture(element, 0.5);
      for (const [cssText, expected] of [
        ['', plain],
        [style, styled],
      ]) {
        element.firstChild.style.cssText = cssText;
        await runFrame(0);
        expect((await takeScreenshot(element)).count(expected, 2)).to.equal(0);
      }
    });
  }

  it('through an animation, and a change that is made through the CSSOM', async () => {
    const element = await mountElement(
      '<water-ripple><img src="/pictures/smooth.png"></water-ripple><style></style>',
    );
    const plain = await dropAndCapture(element, 0.5);
    const animation = element.firstChild.animate({ filter: ['invert(1)', 'invert(1)'] }, 1e6);
    await runFrame(0);
    expect((await takeScreenshot(element)).count(plain, 2)).to.be.above(0.95 * 320 * 240);
    animation.cancel();
    await runFrame(0);
    expect((await takeScreenshot(element)).count(plain, 2)).to.equal(0);
    element.nextSibling.sheet.insertRule('img { opacity: 0 }');
    await runFrames(0.3);
    expect((await takeScreenshot(element)).pixels.filter(({ color }) => color[0] < 255)).to.be
      .empty;
  });

  const expectRippling = async (element, level) => {
    element.light = 0;
    const screenshot = await dropAndCapture(element, 0.5);
    expect(getCanvas(element).width).to.be.above(0);
    expect(screenshot.pixels.filter(({ color }) => Math.abs(color[0] - level) > 2)).to.be.empty;
  };

  it('with srcset', async () => {
    const element = await mountElement(
      '<water-ripple><img srcset="/pictures/smooth.png?width=640&height=480 2x"></water-ripple>',
    );
    expect(element.offsetWidth).to.equal(320);
    await expectSeamless(element, { tolerance: 4 });
  });

  it('with art direction that changes', async () => {
    const element = await mountElement(
      '<water-ripple><picture><source media="all" srcset="/pictures/black.png"><img src="/pictures/grey.png"></picture></water-ripple>',
    );
    await expectRippling(element, 0);
    element.querySelector('source').media = 'print';
    await oneEvent(element, 'load');
    await expectRippling(element, 128);
  });

  it('when the source changes twice, and the slower comes first', async () => {
    const element = await mountWithRenderer('webgl', 'white.png');
    await expectRippling(element, 255);
    const slowImage = createDeferredImage('black.png');
    element.image = slowImage.url;
    await waitForRender();
    element.renderer = 'canvas';
    await runFrame();
    element.image = '/pictures/grey.png';
    await oneEvent(element, 'load');
    await slowImage.release();
    await waitForRoundTrip();
    await expectRippling(element, 128);
  });

  it('when the child is replaced, and the old one is left as it was', async () => {
    const element = await mountElement(
      '<water-ripple><a href="#"><img src="/pictures/glass.png"></a></water-ripple>',
    );
    const link = element.firstChild;
    await dropAndCapture(element, 0.2);
    element.innerHTML = '<img src="/pictures/grey.png">';
    await oneEvent(element, 'load');
    await expectRippling(element, 128);
    expect(link.outerHTML).to.equal('<a href="#"><img src="/pictures/glass.png"></a>');
    element.after(link);
    expect(link.getAnimations({ subtree: true })).to.be.empty;
  });

  it('and a lazy image is not fetched until it is near', async () => {
    const url = `/pictures/grey.png?lazy=${crypto.randomUUID()}`;
    const box = createFixture(
      `<div style="height: 20000px"></div><water-ripple loading="lazy" image="${url}" style="height: 240px; width: 320px"></water-ripple>`,
    );
    const loads = recordEvents(box.lastChild, 'load');
    await waitForRoundTrip();
    expect(loads).to.be.empty;
    box.lastChild.scrollIntoView();
    await waitUntil(() => loads.length);
    await waitForRender();
    await expectRippling(box.lastChild, 128);
  });
});

describe('an image from another origin', () => {
  for (const cors of ['always', 'asked']) {
    it(`gets a full renderer with no attribute when CORS headers come ${cors} @webkit`, async () => {
      const expected = await dropAndCapture(await mountWithRenderer('canvas', 'smooth.png'), 0.5);
      const element = await mountElement(
        `<water-ripple renderer="canvas"><img src="${otherOrigin}/pictures/smooth.png?cors=${cors}"></water-ripple>`,
      );
      element.drop();
      await runFramesUntil(() => element.activeRenderer === 'canvas');
      await runFrames(0.5);
      expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
    });
  }

  it('refracts like any other without them, and attempts a readback only once', async () => {
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', 'light="0"'),
      0.6,
    );
    const element = await mountWithRenderer('rings', 'smooth.png', 'light="0"');
    const atRest = await takeScreenshot(element);
    const reads = spyOnMethod(CanvasRenderingContext2D.prototype, 'getImageData');
    const screenshot = await dropAndCapture(element, 0.6);
    expect(reads).to.have.length(1);
    expect(atRest.count(expected, 4)).to.be.above(5000);
    expect(screenshot.count(expected, 4)).to.be.below(100);
  });

  it('is the same for an SVG that may taint the canvas', async () => {
    const source = createSvgUrl(
      'width="320" height="240"',
      '<foreignObject width="9" height="9"/>',
    );
    const url = URL.createObjectURL(await (await fetch(source)).blob());
    await expectSeamless(await mountElement(`<water-ripple image="${url}"></water-ripple>`));
  });
});
