import { expect } from '@open-wc/testing';
import {
  addCleanup,
  clock,
  createFixture,
  dispatchPointerEvent,
  dropAndCapture,
  INVISIBLE_WAVE,
  itInEngines,
  mountElement,
  otherOrigin,
  recordEvents,
  runFrame,
  runFramesUntil,
  setPixelRatio,
  takeScreenshot,
  waitForRender,
  waitForRoundTrip,
  waitUntil,
  warnings,
} from '../support/page.js';

const PHOTO = 'url(/pictures/smooth.png)';
const GLASS = 'url(/pictures/glass.png)';
const TILE = 'url(/pictures/smooth.png?width=70&height=50)';
const createSvgUrl = (size) =>
  `url("data:image/svg+xml,${encodeURIComponent(`<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 4 3"><path d="M0 0h4v3H0z" fill="#48a"/><path d="M0 0h2v2H0z" fill="#c84"/></svg>`)}")`;

const createMarkup = (styles, attributes = '', content = '') =>
  `<style>.pool { width: 400px; height: 260px; margin: 10px; ${styles} }</style>
  <div class="pool">${content}</div><water-ripple target=".pool" ${attributes}></water-ripple>`;
const getTarget = () => document.querySelector('.pool');

/** Asserts that an invisible wave matches the page's own background, and that a default wave displaces it. */
async function expectSeamless(element, tolerance = 5) {
  element.clear();
  const atRest = await takeScreenshot(getTarget());
  Object.assign(element, INVISIBLE_WAVE);
  element.drop();
  await waitUntil(() => element.matches(':state(rippling)'));
  await runFrame(0.5);
  expect(
    (await takeScreenshot(getTarget())).faults(atRest, tolerance).length,
    'pixels that differ',
  ).to.equal(0);
  for (const name of Object.keys(INVISIBLE_WAVE)) element[name] = null;
  await runFrame(0);
  expect((await takeScreenshot(getTarget())).count(atRest, 10)).to.be.above(1000);
  element.clear();
}

describe('the canvas matches the native rendering of a background with', () => {
  for (const styles of [
    `background: ${PHOTO} center / contain no-repeat`,
    `background: #963 ${PHOTO} right 20px bottom 10px no-repeat`,
    `background: ${PHOTO} calc(50% + 10px) 25% / 90% no-repeat`,
    `background: ${PHOTO} 0 0 / auto 120% no-repeat`,
    `background: ${PHOTO} 0 0 / 100% 100%`,
    `background: ${TILE} center repeat-x`,
    `background: ${TILE} center repeat-y`,
    `background: ${TILE} 50% 50% / 50px`,
    `background: ${TILE} 0 0 / 70px 60px round`,
    `background: ${TILE} 0 0 / 60px 40px space`,
    `background: ${TILE} content-box; padding: 20px; border: 5px solid; border-radius: 50px`,
    `background: ${PHOTO} 0 0 / cover border-box padding-box; border: 12px dotted`,
    `background: ${GLASS} center no-repeat, ${TILE}`,
    `background: ${GLASS}, linear-gradient(red, blue)`,
    `background: ${PHOTO}; box-shadow: inset 5px 9px 30px 4px #002`,
    `background: url(/missing.png), none, ${PHOTO}`,
    `background: ${createSvgUrl('width="40" height="30"')} center / cover`,
    `background: ${createSvgUrl('')} center / cover`,
    `background: ${createSvgUrl('')} center no-repeat`,
    `background: ${PHOTO} center / cover fixed; transform: translate(4px)`,
    `background: ${PHOTO}, ${TILE}; background-blend-mode: screen`,
    `background: ${PHOTO}; filter: sepia(1); opacity: 0.6`,
    'background: linear-gradient(30deg, #f80, #08f)',
    ...[
      'linear-gradient(to right, red, transparent)',
      'linear-gradient(to top left, #000a 10%, #fff0 40% 60%, #00fc)',
      'linear-gradient(0.3turn, #f008 -20%, #0f08, #00f8, #0008 calc(100% + 40px))',
      'linear-gradient(#000, 40%, #0000)',
      'linear-gradient(to top in oklab, oklch(0.3 0.1 250 / 0.8), transparent)',
      'linear-gradient(#0008, #0008) 0 0 / 50% 100% no-repeat',
      'repeating-linear-gradient(45deg, #0006 5px, #0000 25px, #0006 45px)',
      'radial-gradient(transparent, #000c)',
      'radial-gradient(circle closest-side at 30% 60%, #fff8, #0008)',
      'radial-gradient(200px 60% at right top, #f00a, transparent 90%)',
      'repeating-radial-gradient(circle, #0006, #0000 20px, #0006 40px)',
    ].map((gradient) => `background: ${gradient}, ${PHOTO} 0 0 / cover`),
  ]) {
    // WebKit rounds tiles differently, and composites a filtered canvas differently.
    const tag = styles.includes(TILE) || styles.includes('filter') ? ' @webkit' : '';
    it(styles.slice(0, 130) + tag, async () =>
      expectSeamless(await mountElement(createMarkup(styles, 'renderer="canvas"'))),
    );
  }

  it('the webgl renderer', async () => {
    const element = await mountElement(
      createMarkup(`background: linear-gradient(#0002, #0008), ${GLASS}`, 'renderer="webgl"'),
    );
    await expectSeamless(element);
    expect(element.activeRenderer).to.equal('webgl');
  });

  it('a file from another origin, with CORS and without @webkit', async () => {
    for (const [query, renderer] of [
      ['', 'rings'],
      ['?cors=always', 'canvas'],
    ]) {
      const element = await mountElement(
        createMarkup(
          `background: url(${otherOrigin}/pictures/glass.png${query})`,
          'renderer="canvas"',
        ),
      );
      element.drop();
      await runFramesUntil(() => element.activeRenderer === renderer);
      await expectSeamless(element);
    }
  });

  it('a pseudo-element that is zoomed, or in the flow', async () => {
    for (const styles of [
      'position: absolute; inset: 20px; transform: scale(0.9)',
      'display: block; padding-top: 60%',
    ]) {
      await expectSeamless(
        await mountElement(
          createMarkup(
            `position: relative } .pool::before { content: ""; background: ${PHOTO}; ${styles}`,
          ),
        ),
      );
    }
  });

  itInEngines('chromium', 'firefox')('an image-set() at each pixel ratio', async () => {
    // Chromium keeps its choice for a style sheet whose text it has seen before.
    for (const ratio of [1, 2]) {
      await setPixelRatio(ratio);
      await expectSeamless(
        await mountElement(
          createMarkup(
            `background: image-set(url(/missing.tif) type("image/x-unknown"), ${PHOTO} 1x, url(/pictures/quarters.png?width=640&height=480) 2x); --ratio: ${ratio}`,
          ),
        ),
      );
    }
  });

  for (const renderer of ['canvas', 'webgl']) {
    it(`background-attachment: fixed as the page scrolls [${renderer}] @webgl @webkit`, async () => {
      const element = await mountElement(
        createMarkup(
          `margin: 200px 10px 2000px; background: linear-gradient(#0000, #0008), ${PHOTO} center / cover fixed`,
          `renderer="${renderer}"`,
        ),
      );
      scrollTo(0, 130);
      const expected = await takeScreenshot(getTarget());
      scrollTo(0, 0);
      await dropAndCapture(Object.assign(element, INVISIBLE_WAVE), 0.5);
      scrollTo(0, 130);
      await runFrame(0);
      expect((await takeScreenshot(getTarget())).faults(expected, 5).length).to.equal(0);
    });
  }

  it('background-attachment: local as its box scrolls', async () => {
    const element = await mountElement(
      createMarkup(
        `overflow: hidden; background: ${PHOTO} local`,
        '',
        '<div style="height: 900px"></div>',
      ),
    );
    getTarget().scrollTop = 70;
    await expectSeamless(element);
  });
});

describe("the page's background", () => {
  it('ripples under a press below a short body', async () => {
    const { cssText } = document.body.style;
    addCleanup(() => (document.body.style.cssText = cssText));
    document.body.style.cssText = 'margin: 0; height: 10px; background: url(/pictures/checks.png)';
    const element = await mountElement('<water-ripple target="body"></water-ripple>');
    const ripples = recordEvents(element, 'ripple');
    dispatchPointerEvent(document.documentElement, 'pointerdown', 200, 200);
    expect(ripples).to.have.length(1);
  });

  it('ripples under a press far down a long page, at full resolution', async () => {
    const { cssText } = document.body.style;
    addCleanup(() => (document.body.style.cssText = cssText));
    document.body.style.cssText =
      'margin: 0; height: 30000px; background: url(/pictures/checks.png)';
    const element = await mountElement(
      '<p style="position: fixed; left: 0; top: 0; margin: 0; width: 400px; height: 400px"></p><water-ripple target="body" refractive-index="1" light="0.3"></water-ripple>',
    );
    const ripples = recordEvents(element, 'ripple');
    scrollTo(0, 20000);
    const atRest = await takeScreenshot(element.previousSibling);
    dispatchPointerEvent(document.body, 'pointerdown', 200, 200);
    expect(ripples[0]).to.include({ x: 200, y: 20200 });
    await runFrame(0.5);
    const screenshot = await takeScreenshot(element.previousSibling);
    expect(screenshot.count(atRest)).to.be.above(2000);
    expect(screenshot.pixels.filter(({ color: [red] }) => red > 110 && red < 190)).to.be.empty;
  });
});

describe('a background', () => {
  const getLevels = async () =>
    new Set(
      (await takeScreenshot(getTarget())).pixels.map(({ color }) => Math.round(color[0] / 64)),
    );

  it('that a class changes in the middle of a ripple leaves no patch of the old one', async () => {
    const element = await mountElement(
      createMarkup(
        'background: url(/pictures/black.png) } .next .pool { background: url(/pictures/grey.png)',
        'light="0"',
      ),
    );
    const loads = recordEvents(element, 'load');
    await dropAndCapture(element, 0.5);
    element.parentNode.className = 'next';
    await runFramesUntil(() => loads.length);
    await runFramesUntil(async () => [...(await getLevels())].join() === '2');
    expect(getTarget().querySelector('water-ripple-overlay')).to.exist;
  });

  it('that changed at rest ripples at the first press', async () => {
    const element = await mountElement(
      createMarkup(
        `background: url(/pictures/black.png) } .next .pool { background: url(/pictures/smooth.png?width=321)`,
      ),
    );
    const ripples = recordEvents(element, 'ripple');
    element.parentNode.className = 'next';
    await waitForRender();
    dispatchPointerEvent(getTarget(), 'pointerdown', 110, 110);
    await waitUntil(() => ripples.length);
    expect(ripples[0]).to.include({ x: 100, y: 100 });
  });

  it('that a lazy loader sets is found, and is not requested while hidden', async () => {
    const element = createFixture(createMarkup('margin-top: 3000px', 'autoplay')).lastChild;
    const [loads, ripples] = [recordEvents(element, 'load'), recordEvents(element, 'ripple')];
    await waitForRender();
    Object.assign(getTarget().style, { display: 'none', backgroundImage: PHOTO });
    await waitForRoundTrip();
    expect(loads).to.be.empty;
    getTarget().style.display = '';
    getTarget().scrollIntoView();
    await waitUntil(() => ripples.length);
  });

  it('that fails to load is reported', async () => {
    const errors = recordEvents(
      createFixture(createMarkup('background: url(/missing.png)')).lastChild,
      'error',
    );
    await waitUntil(() => errors.length);
    expect(errors[0].message).to.include('/missing.png');
  });

  it('takes a mask, which is fitted like its photo', async () => {
    const element = await mountElement(
      createMarkup(
        'background: url(/pictures/grey.png) 40px 0 no-repeat',
        'mask="/pictures/lakeMask.png"',
      ),
    );
    const atRest = await takeScreenshot(getTarget());
    await dropAndCapture(element, 0.5, 230, 120);
    expect(
      Math.max(...(await takeScreenshot(getTarget())).changes(atRest).map(({ x }) => x)),
    ).to.be.within(260, 269);
  });

  for (const [styles, expectedText] of [
    [`background: conic-gradient(#0008, #fff0), ${PHOTO}`, 'conic-gradient'],
    [`background: ${PHOTO} text`, 'background-clip: text'],
    [
      `background: ${createSvgUrl('width="40" height="30"')} 0 0 / 100% 100%`,
      'SVG at background-size: 100%',
    ],
    [`background: ${GLASS}; box-shadow: inset 0 0 9px`, 'inset shadow'],
    [`display: flex } .pool::before { content: ""; width: 50%; background: ${PHOTO}`, '::before'],
  ]) {
    it(`with ${expectedText} gets one warning and no water`, async () => {
      const element = await mountElement(createMarkup(styles, 'rain', 'Text'));
      const atRest = await takeScreenshot(getTarget());
      await dropAndCapture(element, 0.3);
      await dropAndCapture(element, 0.3);
      expect((await takeScreenshot(getTarget())).count(atRest)).to.equal(0);
      expect(clock.pendingFrames).to.equal(0);
      expect(warnings).to.have.length(1);
      expect(warnings.pop()).to.include(expectedText);
    });
  }
});
