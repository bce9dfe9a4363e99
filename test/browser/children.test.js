import { expect, oneEvent } from '@open-wc/testing';
import {
  addCleanup,
  callDriver,
  createFixture,
  dispatchPointerEvent,
  dropAndCapture,
  INVISIBLE_WAVE,
  itInEngines,
  mountElement,
  recordEvents,
  runFrame,
  runFrames,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';

const createImageTag = (style = '') => `<img src="/pictures/smooth.png" alt="" style="${style}">`;
const getBox = (element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [x, y, width, height].map(Math.round);
};

async function expectRipple(element, box = element) {
  const atRest = await takeScreenshot(box);
  element.drop();
  await runFrames(0.35);
  expect((await takeScreenshot(box)).count(atRest, 8)).to.be.above(2000);
}

for (const [description, wrapMarkup] of [
  ['a child picture', (child) => child],
  ['a picture in a link', (child) => `<a href="#">${child}</a>`],
]) {
  describe(description, () => {
    it('keeps its own size, fit and radius where the element sets none', async () => {
      const styles =
        '<style>.avatar img { width: 140px; height: 140px; border-radius: 50%; object-fit: cover; object-position: left }</style>';
      const plain = createFixture(
        `${styles}<div class="avatar">${createImageTag()}</div>`,
      ).querySelector('img');
      await plain.decode();
      const expected = await takeScreenshot(plain);
      const element = await mountElement(
        `${styles}<water-ripple class="avatar">${wrapMarkup(createImageTag())}</water-ripple>`,
      );
      expect(getBox(element)).to.eql([0, 0, 140, 140]);
      expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
      const screenshot = await dropAndCapture(element, 0.5);
      expect(screenshot.count(expected, 8)).to.be.above(2000);
      expect(screenshot.distance(expected, (x, y) => Math.hypot(x - 70, y - 70) > 72)).to.equal(0);
    });

    it("takes the element's size, fit and radius over its own, also when they change", async () => {
      const imageStyle =
        'width: 140px; height: 500px; border-radius: 50%; object-fit: none; object-position: left';
      const element = await mountElement(
        `<water-ripple>${wrapMarkup(createImageTag(imageStyle))}</water-ripple>`,
      );
      const child = element.querySelector('img');
      element.style.cssText =
        'width: 100px; height: 200px; border-radius: 5px; object-fit: contain; object-position: 1px 2px';
      await waitForRender();
      expect(getBox(child)).to.eql([0, 0, 100, 200]);
      expect(getComputedStyle(child)).to.include({
        borderRadius: '5px',
        objectFit: 'contain',
        objectPosition: '1px 2px',
      });
    });

    it("fills a sized element against a page's important reset", async () => {
      const element = await mountElement(
        `<style>img { height: auto !important }</style><water-ripple style="width: 400px; height: 100px">${wrapMarkup(createImageTag())}</water-ripple>`,
      );
      expect(getBox(element.querySelector('img'))).to.eql([0, 0, 400, 100]);
    });

    const FILL = 'position: absolute; inset: 0; width: 100%; height: 100%';
    it("fills the page's box if it is absolute, or else the element's if that has a size", async () => {
      for (const [style, box] of [
        ['', [0, 0, 300, 150]],
        ['width: 200px; height: 180px', [0, 0, 200, 180]],
      ]) {
        const element = await mountElement(
          `<div style="position: relative; width: 300px; height: 150px"><water-ripple style="${style}">${wrapMarkup(createImageTag(FILL))}</water-ripple></div>`,
        );
        const child = element.querySelector('img');
        const ripples = recordEvents(element, 'ripple');
        expect(getBox(child)).to.eql(box);
        await expectRipple(element, child);
        dispatchPointerEvent(child, 'pointerdown', 40, 50);
        expect(ripples[1]).to.include({ x: 40, y: 50 });
      }
    });
  });
}

describe('the canvas reproduces', () => {
  for (const [wrapper, imageStyle] of [
    ['', 'clip-path: circle(40%)'],
    ['', 'mask-image: linear-gradient(black, transparent)'],
    ['filter: invert(1)', ''],
    ['opacity: 0.5; scale: 0.8', ''],
    ['overflow: hidden; border-radius: 60px', 'scale: 1.2'],
  ]) {
    it(wrapper ? `${wrapper} on a wrapper` : `${imageStyle} on the picture`, async () => {
      const element = await mountElement(
        `<water-ripple><a style="${wrapper}">${createImageTag(imageStyle)}</a></water-ripple>`,
      );
      const atRest = await takeScreenshot(element.parentNode);
      await dropAndCapture(Object.assign(element, INVISIBLE_WAVE), 0.5);
      expect((await takeScreenshot(element.parentNode)).faults(atRest, 5).length).to.equal(0);
      for (const name of Object.keys(INVISIBLE_WAVE)) element[name] = null;
      element.clear();
      await expectRipple(element);
    });
  }
});

describe('content', () => {
  const ITEMS = '<i style="width: 20px; height: 20px"></i>'.repeat(2);

  it('follows its flex or grid layout through media queries', async () => {
    const html = `<script src="/dist/water-ripple.min.js"></script><style>
      body { margin: 0 } i { display: block }
      water-ripple { display: flex; gap: 10px; width: 300px; height: 200px }
      @media (max-width: 600px) { water-ripple { flex-direction: column } }
      @media (max-width: 500px) { water-ripple { display: grid; grid-template-columns: 1fr 1fr; align-items: end } }
      @media (max-width: 400px) { water-ripple { display: block } }
      </style><water-ripple>${createImageTag()}${ITEMS}</water-ripple>`;
    const frame = createFixture(
      `<iframe width="700" height="300" src="/host-page?${new URLSearchParams({ html })}"></iframe>`,
    ).firstChild;
    await oneEvent(frame, 'load');
    const element = frame.contentDocument.querySelector('water-ripple');
    for (const [width, corner] of [
      [700, [30, 0]],
      [550, [0, 30]],
      [450, [155, 180]],
      [350, [0, 20]],
      [700, [30, 0]],
    ]) {
      frame.width = width;
      await waitForRender();
      await waitForRender();
      expect(getBox(element.lastChild).slice(0, 2), `at ${width}`).to.eql(corner);
      expect(getBox(element.firstChild), `at ${width}`).to.eql([0, 0, 300, 200]);
    }
  });

  itInEngines('chromium', 'firefox')(
    'can be selected by a drag that ends past its last letter',
    async () => {
      addCleanup(() => getSelection().empty());
      const element = await mountElement(
        `<water-ripple style="display: flex; align-items: center; justify-content: center; width: 500px">${createImageTag()}<h1>Come to the river</h1></water-ripple>`,
      );
      const { left, right, top, height } = element.lastChild.getBoundingClientRect();
      await callDriver('mouse.move', Math.round(left + 2), Math.round(top + height / 2));
      await callDriver('mouse.down');
      await callDriver('mouse.move', Math.round(right + 40), Math.round(top + height / 2), {
        steps: 6,
      });
      await callDriver('mouse.up');
      expect(String(getSelection()).trim()).to.equal('Come to the river');
    },
  );

  it('inherits pointer-events: none from the element', async () => {
    const element = await mountElement(
      `<water-ripple style="pointer-events: none">${createImageTag()}<p style="margin: 0">Text</p></water-ripple>`,
    );
    expect(document.elementFromPoint(5, 5)).to.equal(element.parentNode);
  });

  it('reserves space for a caption that is added or filled later', async () => {
    const element = await mountElement(
      `<water-ripple><figure>${createImageTag()}</figure></water-ripple>`,
    );
    const caption = element.firstChild.appendChild(document.createElement('figcaption'));
    await waitForRender();
    caption.textContent = 'Late';
    await waitForRender();
    expect(caption.offsetHeight).to.be.above(10);
    expect(getBox(caption)[1]).to.equal(240);
  });

  it('keeps its own styles when it holds images too', async () => {
    const element = await mountElement(
      `<water-ripple style="width: 400px"><a>${createImageTag()}</a><p><a>${createImageTag('width: 40px')}</a></p></water-ripple>`,
    );
    expect(getBox(element.lastChild.querySelector('img')).slice(2)).to.eql([40, 30]);
  });

  it('has the same layout before and after the script runs, with the documented styles', async () => {
    const docText = await (await fetch('/docs-source/embedding.md')).text();
    const [styles] = /<style>.*?<\/style>/s.exec(docText.split('## Avoiding layout shift')[1]);
    const measureBoxes = async (script) => {
      const html = `${script}${styles}<water-ripple><img src="/pictures/smooth.png" width="1600" height="1200"><h1>Lake</h1><button>Go</button></water-ripple><p>After`;
      const frame = createFixture(
        `<iframe width="500" height="500" src="/host-page?${new URLSearchParams({ html })}"></iframe>`,
      ).firstChild;
      await oneEvent(frame, 'load');
      await waitForRender();
      return JSON.stringify(
        [...frame.contentDocument.querySelectorAll('img, h1, button, p')].map(getBox),
      );
    };
    expect(await measureBoxes('')).to.equal(
      await measureBoxes('<script src="/dist/water-ripple.min.js"></script>'),
    );
  });
});

describe('a video child', () => {
  const VIDEO =
    '<water-ripple><video muted width="320" height="180" preload="none" poster="/pictures/grey.png?width=200&height=300" src="/test/support/red-then-blue.webm"></video></water-ripple>';

  it('has the shape of its attributes, not of its poster', async () => {
    expect(getBox(await mountElement(VIDEO))).to.eql([0, 0, 320, 180]);
  });

  itInEngines('chromium')('is neither cropped nor masked in full screen', async () => {
    const element = await mountElement(VIDEO);
    await dropAndCapture(element, 0.2);
    element.addEventListener('click', () => element.firstChild.requestFullscreen());
    await callDriver('mouse.click', 20, 20);
    await waitUntil(() => document.fullscreenElement);
    await runFrame();
    const { objectFit, maskImage } = getComputedStyle(element.firstChild);
    await document.exitFullscreen();
    expect([objectFit, maskImage]).to.eql(['contain', 'none']);
  });
});

describe('inside another component', () => {
  async function mountInShadow(children) {
    const host = createFixture(`<div>${children}</div>`).firstChild;
    host.attachShadow({ mode: 'open' }).innerHTML =
      '<water-ripple style="width: 400px; height: 200px"><slot></slot></water-ripple>';
    await waitForRender();
    return [host, host.shadowRoot.firstChild];
  }

  it('a slotted image fills the element and ripples, also when it comes later', async () => {
    const [host, element] = await mountInShadow('');
    host.innerHTML = createImageTag();
    await oneEvent(element, 'load');
    expect(getBox(host.firstChild)).to.eql([0, 0, 400, 200]);
    await expectRipple(element);
  });

  it('content from the same slot lies on top', async () => {
    const [host, element] = await mountInShadow(
      `${createImageTag()}<div style="height: 110px; background: red"></div>`,
    );
    await host.firstChild.decode();
    const content = host.lastChild;
    expect([host.firstChild, content].map(getBox)).to.eql([
      [0, 0, 400, 200],
      [0, 0, 400, 110],
    ]);
    await expectRipple(element);
    expect((await takeScreenshot(content)).pixels.filter(({ color }) => color[1])).to.be.empty;
  });
});
