import { expect } from '@open-wc/testing';
import {
  dropAndCapture,
  getCanvas,
  itInEngines,
  mountElement,
  mountWithRenderer,
  recordEvents,
  runFrame,
  runFrames,
  setPixelRatio,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';

const IMAGE = '<img src="/pictures/smooth.png" alt="">';
const getSize = (element) => {
  const { width, height } = element.getBoundingClientRect();
  return [Math.round(width), Math.round(height)];
};

describe('the element is sized @webkit', () => {
  for (const [style, size] of [
    ['', [320, 240]],
    ['width: 160px', [160, 120]],
    ['height: 120px', [160, 120]],
    ['width: 900px', [600, 450]],
    ['width: 100%; height: 100px', [600, 100]],
    ['aspect-ratio: 2', [320, 160]],
    ['width: 400px; aspect-ratio: 4', [400, 100]],
    ['width: 200px; aspect-ratio: 1 / 2', [200, 400]],
    ['display: block', [600, 450]],
    ['display: block; max-height: 100px', [600, 100]],
    ['display: flex; width: 200px; min-height: 300px', [200, 300]],
    ['display: grid; place-items: center; height: 100px', [600, 100]],
  ]) {
    it(`${size.join('×')} by "${style}", and the image fills it`, async () => {
      for (const [attribute, child] of [
        ['image="/pictures/smooth.png"', ''],
        ['', IMAGE],
        ['', `<figure><a href="#"><picture>${IMAGE}</picture></a></figure>`],
      ]) {
        const element = await mountElement(
          `<div style="width: 600px"><water-ripple ${attribute} style="${style}">${child}</water-ripple></div>`,
        );
        expect(getSize(element), child).to.eql(size);
        expect(
          getSize(element.querySelector('img') ?? element.shadowRoot.querySelector('img')),
          child,
        ).to.eql(size);
      }
    });
  }

  it('by a percentage max-height, as its parent changes', async () => {
    const element = await mountElement(
      `<div style="height: 120px"><water-ripple style="max-height: 50%">${IMAGE}</water-ripple></div>`,
    );
    expect(getSize(element.firstChild)).to.eql([80, 60]);
    element.parentNode.style.height = '60px';
    await waitUntil(() => element.firstChild.offsetHeight === 30);
    element.parentNode.style.height = '200px';
    await waitUntil(() => element.firstChild.offsetHeight === 100);
  });

  it("against a page's important reset", async () => {
    const reset = await mountElement(
      `<style>img { height: auto !important }</style><water-ripple style="width: 400px; height: 100px">${IMAGE}</water-ripple>`,
    );
    expect(getSize(reset.firstChild)).to.eql([400, 100]);
  });

  it("by its child's width attribute", async () => {
    expect(
      getSize(
        await mountElement(
          '<water-ripple><img src="/pictures/smooth.png" width="160" height="120"></water-ripple>',
        ),
      ),
    ).to.eql([160, 120]);
  });

  it('taller, but never wider, by its content', async () => {
    for (const style of ['', 'aspect-ratio: 2']) {
      const element = await mountElement(
        `<water-ripple style="${style}">${IMAGE}<div style="height: 400px">${'word '.repeat(99)}</div></water-ripple>`,
      );
      expect(getSize(element), style).to.eql([320, 400]);
      expect(getSize(element.firstChild), style).to.eql([320, 400]);
    }
  });

  it('to sit on the baseline like an image', async () => {
    const element = await mountElement(`<water-ripple>${IMAGE}<b>Text</b></water-ripple>${IMAGE}`);
    expect(element.getBoundingClientRect().top).to.equal(
      element.nextSibling.getBoundingClientRect().top,
    );
  });
});

describe('content', () => {
  it('stays sharp and on top, and leaves the image reachable beside it', async () => {
    const element = await mountElement(
      `<water-ripple><button style="margin: 100px 120px; background: #ff0; border: 0; border-radius: 0">Go on</button>${IMAGE}</water-ripple>`,
    );
    const button = element.firstChild;
    const atRest = await takeScreenshot(button);
    await dropAndCapture(element, 0.4);
    expect((await takeScreenshot(button)).count(atRest, 1)).to.be.below(
      0.1 * atRest.width * atRest.height,
    );
    expect(document.elementFromPoint(130, 108)).to.equal(button);
    expect(document.elementFromPoint(160, 160)).to.equal(element.lastChild);
  });

  it("stays on top from inside the image's wrapper", async () => {
    const element = await mountElement(
      `<water-ripple><div>${IMAGE}<b style="position: absolute; inset: 90px; background: red"></b></div></water-ripple>`,
    );
    const atRest = await takeScreenshot(element.querySelector('b'));
    await dropAndCapture(element, 0.5);
    expect((await takeScreenshot(element.querySelector('b'))).count(atRest)).to.equal(0);
  });

  it('is centered when the element is asked to center it', async () => {
    for (const style of [
      'display: flex; align-items: center; justify-content: center',
      'display: grid; place-items: center',
    ]) {
      const element = await mountElement(
        `<water-ripple style="width: 320px; ${style}">${IMAGE}<div style="width: 20px; height: 20px"></div></water-ripple>`,
      );
      expect(element.lastChild.getBoundingClientRect()).to.include({ left: 150, top: 110 });
    }
  });

  it('looks the same with the empty nodes and wrappers that an editor inserts', async () => {
    const clean = await dropAndCapture(
      await mountElement(`<water-ripple>${IMAGE}<h1>Lake</h1></water-ripple>`),
      0.5,
    );
    for (const markup of [
      `\n  <!-- wp:image -->\n  ${IMAGE}<br>\n <h1>Lake</h1><br>\n`,
      `<p></p>&nbsp;<p>${IMAGE}&nbsp;<br></p><p>&nbsp;</p><h1>Lake</h1><p><br></p>`,
      `<div><span><a href="#">${IMAGE}</a></span></div><noscript><img src="/missing.png"></noscript><h1>Lake</h1>`,
    ]) {
      const screenshot = await dropAndCapture(
        await mountElement(`<water-ripple>${markup}</water-ripple>`),
        0.5,
      );
      expect(screenshot.distance(clean), markup).to.be.at.most(1);
    }
  });

  it('shows up when an empty paragraph is filled', async () => {
    const element = await mountElement(`<water-ripple>${IMAGE}<p></p></water-ripple>`);
    element.lastChild.textContent = 'Late';
    await waitForRender();
    expect(element.lastChild.offsetHeight).to.be.above(0);
  });

  it("keeps a figure's caption below the image, and unchanged by a ripple", async () => {
    const element = await mountElement(
      `<water-ripple><figure>${IMAGE}<figcaption>A lake</figcaption></figure></water-ripple>`,
    );
    const atRest = await takeScreenshot(element);
    expect(getSize(element.querySelector('img'))).to.eql([320, 240]);
    const changes = (await dropAndCapture(element, 0.5, 30, 230)).changes(atRest, 40);
    expect(changes).not.to.be.empty;
    expect(changes.filter(({ y }) => y >= 240)).to.be.empty;
  });
});

describe('the water', () => {
  for (const display of ['inline', 'contents', 'table', 'inline-flex']) {
    it(`ripples with display: ${display}`, async () => {
      const element = await mountElement(
        `<water-ripple style="display: ${display}">${IMAGE}</water-ripple>`,
      );
      const atRest = await takeScreenshot(element.firstChild);
      element.drop(100, 100);
      await runFrames(0.5);
      expect((await takeScreenshot(element.firstChild)).count(atRest, 8)).to.be.above(2000);
    });
  }

  it('does not extend into the letterbox of object-fit: contain', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'grey.png',
      'style="width: 480px; height: 240px; object-fit: contain"',
    );
    const atRest = await takeScreenshot(element);
    const ripples = recordEvents(element, 'ripple');
    element.drop(40, 120);
    expect(ripples).to.be.empty;
    const columns = (await dropAndCapture(element, 0.5, 100, 120))
      .changes(atRest)
      .map(({ x }) => x);
    expect(Math.min(...columns)).to.equal(80);
  });

  it("keeps a child fitted as the element's styles change", async () => {
    const element = await mountElement(`<water-ripple>${IMAGE}</water-ripple>`);
    element.style.objectFit = 'contain';
    expect(getComputedStyle(element.firstChild).objectFit).to.equal('contain');
  });

  it('is clipped by rounded corners', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png', 'style="border-radius: 100px"');
    const screenshot = await dropAndCapture(element, 0.6, 60, 60);
    expect(screenshot.pixels.filter(({ x, y, color }) => x + y < 50 && color[0] < 255)).to.be.empty;
  });

  it('follows the box through a resize, and through being hidden', async () => {
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', 'style="width: 400px"'),
      0.6,
      100,
      100,
    );
    const element = await mountWithRenderer('canvas', 'smooth.png');
    await dropAndCapture(element, 0.2, 100, 100);
    element.hidden = true;
    await waitForRender();
    await runFrames(0.2);
    element.hidden = false;
    element.style.width = '400px';
    await waitForRender();
    await runFrames(0.2);
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
  });

  it('follows a change of object-position in the next frame', async () => {
    const style = 'width: 200px; height: 240px';
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', `style="${style}; object-position: left"`),
      0.5,
    );
    const element = await mountWithRenderer('canvas', 'smooth.png', `style="${style}"`);
    await dropAndCapture(element, 0.25);
    element.style.objectPosition = 'left';
    await runFrames(0.25);
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
  });

  itInEngines('chromium', 'firefox')('follows a change of pixel ratio', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png');
    await dropAndCapture(element, 0.2);
    await setPixelRatio(2);
    await runFrame();
    expect(getCanvas(element)).to.include({ width: 640, height: 480 });
  });

  it('is drawn only near the screen, at full resolution, on a huge image', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'glass.png',
      'style="width: 8000px; max-width: none"',
    );
    element.drop(100, 100);
    await runFrame();
    const { width, height, offsetWidth } = getCanvas(element);
    expect(width).to.equal(offsetWidth);
    expect(width / innerWidth).to.be.within(1, 1.55);
    expect(height / innerHeight).to.be.within(1, 1.55);
  });
});
