import { expect } from '@open-wc/testing';
import {
  addCleanup,
  callDriver,
  clock,
  dispatchPointerEvent,
  dropAndCapture,
  engine,
  itInEngines,
  mountElement,
  mountWithRenderer,
  recordEvents,
  RENDERERS,
  runFrame,
  runFrames,
  sleep,
  takeScreenshot,
  waitForRender,
  waitUntil,
} from '../support/page.js';
import { mean, maxAbs, rms, decodeShift } from '../support/shot.js';

const IMAGE = '<img src="/pictures/smooth.png" alt="A lake">';
const itWithInputDriver = itInEngines('chromium', 'firefox');

describe('a press', () => {
  for (const style of [
    '',
    'margin: 900px 0 900px 33px',
    'transform: scale(1.5, 0.75); margin: 100px',
    'transform: rotate(33deg); margin: 150px',
    'transform: perspective(500px) rotateY(35deg); margin: 100px',
    'zoom: 1.5; margin: 20px',
  ]) {
    for (const attribute of ['', 'image="/pictures/smooth.png"']) {
      it(`ripples under the pointer with "${style}" and ${attribute || 'a child'} @webkit`, async () => {
        const mark =
          '<i style="position: absolute; left: 78px; top: 48px; width: 4px; height: 4px"></i>';
        const element = await mountElement(
          `<div style="width: fit-content; ${style}"><water-ripple ${attribute} style="padding: 7px; border: 3px solid">${attribute ? '' : IMAGE}${mark}</water-ripple></div>`,
        );
        element.scrollIntoView({ block: 'nearest' });
        const ripples = recordEvents(element, 'ripple');
        const { x, y, width, height } = element.lastChild.getBoundingClientRect();
        // WebKit leaves zoom out of its rectangles, but not out of its pointer events.
        const zoom = engine === 'webkit' && style.includes('zoom') ? 1.5 : 1;
        dispatchPointerEvent(
          element.lastChild,
          'pointerdown',
          zoom * (x + width / 2),
          zoom * (y + height / 2),
        );
        expect(ripples[0].x).to.be.closeTo(90, 1);
        expect(ripples[0].y).to.be.closeTo(60, 1);
      });
    }
  }

  it('draws its ripple where the event says, inside padding too', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png', 'style="padding: 20px"');
    const atRest = await takeScreenshot(element);
    const changes = (await dropAndCapture(element, 0.3, 100, 90)).changes(atRest, 3);
    const getMidpoint = (values) => (Math.min(...values) + Math.max(...values) + 1) / 2;
    expect(getMidpoint(changes.map(({ x }) => x))).to.be.closeTo(100, 1);
    expect(getMidpoint(changes.map(({ y }) => y))).to.be.closeTo(90, 1);
  });

  it('ripples for each finger and pen, but only for the primary button', async () => {
    const element = await mountElement(`<water-ripple>${IMAGE}</water-ripple>`);
    const ripples = recordEvents(element, 'ripple');
    dispatchPointerEvent(element, 'pointerdown', 10, 10, {
      pointerType: 'touch',
      pointerId: 2,
      isPrimary: true,
    });
    dispatchPointerEvent(element, 'pointerdown', 20, 10, { pointerType: 'touch', pointerId: 3 });
    dispatchPointerEvent(element, 'pointerdown', 30, 10, { pointerType: 'pen' });
    for (const button of [1, 2])
      dispatchPointerEvent(element, 'pointerdown', 40, 10, { pointerType: 'mouse', button });
    element.trigger = 'none';
    dispatchPointerEvent(element, 'pointerdown', 50, 10);
    expect(ripples.map(({ x }) => x)).to.eql([10, 20, 30]);
  });

  it('settles and stops frames when a ripple listener removes the element', async () => {
    const element = await mountElement(
      `<water-ripple trigger="press hover">${IMAGE}</water-ripple>`,
    );
    const settles = recordEvents(element, 'settle');
    element.addEventListener('ripple', () => element.remove());
    dispatchPointerEvent(element, 'pointerdown', 10, 10);
    expect(clock.pendingFrames).to.equal(0);
    await waitUntil(() => settles.length);
  });

  itWithInputDriver('still follows a link, and text can still be selected', async () => {
    const element = await mountElement(
      `<water-ripple><a href="#lake">${IMAGE}</a>Selectable</water-ripple>`,
    );
    const [ripples, clicks] = [
      recordEvents(element, 'ripple'),
      recordEvents(element.firstChild, 'click'),
    ];
    element.addEventListener('click', (event) => event.preventDefault());
    await dropAndCapture(element, 0.3, 200, 150);
    await callDriver('mouse.click', 200, 150);
    expect(clicks).to.have.length(1);
    expect(ripples[1]).to.include({ x: 200, y: 150 });
    await callDriver('mouse.click', 20, 8, { count: 2 });
    expect(String(getSelection())).to.include('Selectable');
    getSelection().empty();
  });
});

describe('a trail', () => {
  /** Moves a pointer from left to right, reporting `hertz` times a second. */
  async function movePointerAcross(element, { hertz = 60, seconds = 0.4, buttons = 0 }) {
    await element.updateComplete;
    const reports = Math.round(seconds * hertz);
    for (let i = 0; i <= reports; i++) {
      if (i) clock.now += (1000 * seconds) / reports;
      dispatchPointerEvent(element, 'pointermove', Math.round(40 + (240 * i) / reports), 120, {
        buttons,
      });
    }
    dispatchPointerEvent(element, 'pointerleave', 280, 120);
    await runFrame(0.1);
  }

  for (const renderer of RENDERERS) {
    it(`is continuous, and the same at 60 and 1000 reports a second [${renderer}] @webgl @rings`, async () => {
      const element = await mountWithRenderer(renderer, 'grey.png', 'trigger="hover"');
      const atRest = await takeScreenshot(element);
      await movePointerAcross(element, { hertz: 60 });
      const slow = await takeScreenshot(element);
      element.clear();
      await movePointerAcross(element, { hertz: 1000 });
      const fast = await takeScreenshot(element);
      const columns = new Set(slow.changes(atRest, 8).map(({ x }) => x));
      for (let x = 40; x < 270; x++) expect(columns.has(x), `column ${x}`).to.be.true;
      expect(fast.count(slow, 16)).to.be.below(0.1 * slow.count(atRest, 16));
    });
  }

  it('starts at the pointer, and is as strong there as behind it', async () => {
    const element = await mountWithRenderer('canvas', 'upright.png', 'trigger="hover" light="0"');
    const atRest = await takeScreenshot(element);
    for (let x = 40; x <= 240; x += 8) {
      dispatchPointerEvent(element, 'pointermove', x, 120);
      await runFrame();
    }
    const screenshot = await takeScreenshot(element);
    const getPeakShift = (column) =>
      maxAbs(
        screenshot
          .changes(atRest)
          .filter(({ x }) => Math.abs(x - column) < 16)
          .map(({ x, y }) => decodeShift(screenshot.at(x, y), y)),
      );
    expect(getPeakShift(240)).to.be.above(3);
    expect(getPeakShift(240)).to.be.above(0.7 * getPeakShift(140));
  });

  it('bends the image more than a ring does for its light, and has no glints', async () => {
    const measure = async (createWave) => {
      const ruler = await mountWithRenderer('canvas', 'upright.png', 'trigger="hover" light="0"');
      await createWave(ruler);
      const shift = rms(
        (await takeScreenshot(ruler)).pixels.map(({ y, color }) => decodeShift(color, y)),
      );
      const grey = await mountWithRenderer('canvas', 'grey.png', 'trigger="hover"');
      await createWave(grey);
      const lights = (await takeScreenshot(grey)).pixels.map(({ color }) => color[0] - 128);
      return { ratio: shift / rms(lights), brightest: lights.reduce((a, b) => Math.max(a, b)) };
    };
    const wake = await measure((element) => movePointerAcross(element, {}));
    const ring = await measure((element) => (element.drop(), runFrames(0.6)));
    expect(wake.ratio).to.be.above(2 * ring.ratio);
    expect(wake.brightest).to.be.below(0.8 * ring.brightest);
  });

  it('breaks up along its path, and settles slowly', async () => {
    const element = await mountWithRenderer('canvas', 'upright.png', 'trigger="hover" light="0"');
    const atRest = await takeScreenshot(element);
    await movePointerAcross(element, {});
    await runFrames(0.7);
    const screenshot = await takeScreenshot(element);
    // A wake of unbroken lines would shift all of a row beside the path alike.
    const rows = [130, 140, 150, 160].map((y) =>
      Array.from({ length: 120 }, (_, i) => decodeShift(screenshot.at(100 + i, y), y)),
    );
    const unevenness = rms(rows.flatMap((row) => row.map((shift) => shift - mean(row))));
    expect(unevenness).to.be.above(0.3 * rms(rows.flat()));
    await runFrames(0.7);
    expect(
      (await takeScreenshot(element)).count(atRest, 4),
      'half a pixel, after 1.5 s',
    ).to.be.above(2000);
    await runFrames(1.1);
    expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
  });

  it('is stronger for a faster pointer', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png', 'trigger="hover"');
    const atRest = await takeScreenshot(element);
    const countStrongChanges = async (seconds) => {
      element.clear();
      await movePointerAcross(element, { seconds });
      return (await takeScreenshot(element)).count(atRest, 25);
    };
    expect(await countStrongChanges(0.4)).to.be.above(2 * (await countStrongChanges(3)) + 500);
  });

  it('is drawn only with a trigger, and for trigger="drag" only with a button held', async () => {
    const element = await mountWithRenderer('canvas', 'grey.png');
    const ripples = recordEvents(element, 'ripple');
    await movePointerAcross(element, { buttons: 1 });
    element.trigger = 'drag';
    await movePointerAcross(element, { buttons: 0 });
    expect(ripples).to.be.empty;
    await movePointerAcross(element, { buttons: 1 });
    expect(ripples.length).to.be.above(20);
  });

  itWithInputDriver('is not cut short by dragging the image', async () => {
    const element = await mountElement(`<water-ripple trigger="drag">${IMAGE}</water-ripple>`);
    const ripples = recordEvents(element, 'ripple');
    await callDriver('mouse.move', 20, 100);
    await callDriver('mouse.down');
    for (let x = 50; x <= 290; x += 30) {
      await runFrame(0.05);
      await callDriver('mouse.move', x, 100);
    }
    await callDriver('mouse.up');
    expect(ripples.at(-1).x).to.be.above(270);
  });

  itInEngines('chromium')('follows a sideways swipe, while an upward one scrolls', async () => {
    const element = await mountElement(
      `<water-ripple trigger="drag hover">${IMAGE}</water-ripple><div style="height: 3000px"></div>`,
    );
    const ripples = recordEvents(element, 'ripple');
    const swipe = async (stepX, stepY) => {
      await callDriver('touchscreen.touchStart', 30, 220);
      for (let i = 1; i <= 8; i++) {
        await runFrame(0.03);
        await callDriver('touchscreen.touchMove', 30 + stepX * i, 220 - stepY * i);
      }
      // A finger that rests before it lifts starts no fling.
      await sleep(200);
      await callDriver('touchscreen.touchEnd');
    };
    await swipe(30, 0);
    expect(ripples.at(-1).x).to.be.above(200);
    await swipe(0, 25);
    await waitUntil(() => scrollY > 100);
    expect(getComputedStyle(element).webkitTapHighlightColor).to.equal('rgba(0, 0, 0, 0)');
  });

  itInEngines('chromium')('lets a finger drag a slider that lies on top', async () => {
    const { lastChild: slider } = await mountElement(
      `<water-ripple trigger="hover">${IMAGE}<input type="range" value="0" style="width: 300px; height: 40px; margin: 0"></water-ripple>`,
    );
    await callDriver('touchscreen.touchStart', 8, 20);
    for (let x = 40; x < 290; x += 30) await callDriver('touchscreen.touchMove', x, 20);
    await callDriver('touchscreen.touchEnd');
    await waitUntil(() => slider.value > 80);
  });

  itInEngines('chromium')('lets a finger swipe a strip that scrolls sideways', async () => {
    const slide = `<water-ripple trigger="press hover" style="flex: none">${IMAGE}</water-ripple>`;
    const { parentNode: strip } = await mountElement(
      `<div style="display: flex; width: 400px; overflow-x: auto">${slide.repeat(3)}</div>`,
    );
    await callDriver('touchscreen.touchStart', 300, 100);
    for (let x = 270; x > 50; x -= 30) await callDriver('touchscreen.touchMove', x, 100);
    await callDriver('touchscreen.touchEnd');
    await waitUntil(() => strip.scrollLeft > 150);
  });
});

describe('accessibility', () => {
  it('has no axe violations, at rest or rippling', async () => {
    await import('/node_modules/axe-core/axe.min.js');
    const element = await mountElement(
      `<water-ripple image="/pictures/smooth.png" alt="A pond"></water-ripple><water-ripple><a href="#">${IMAGE}</a><button>Go</button></water-ripple>`,
    );
    expect((await window.axe.run(element.parentNode)).violations).to.eql([]);
    await dropAndCapture(element, 0.3);
    expect((await window.axe.run(element.parentNode)).violations).to.eql([]);
    expect(element.shadowRoot.querySelector('canvas').closest('[aria-hidden=true]')).to.exist;
  });

  it('is no tab stop until the author makes it one; then Enter and Space ripple', async () => {
    const element = await mountElement(`<water-ripple>${IMAGE}<input></water-ripple>`);
    const ripples = recordEvents(element, 'ripple');
    const pressKey = (target, key) =>
      target.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true }));
    expect(element.tabIndex).to.equal(-1);
    element.tabIndex = 0;
    expect(pressKey(element.lastChild, ' '), 'typing a space is allowed').to.be.true;
    expect(pressKey(element, ' '), 'scrolling is allowed').to.be.false;
    for (const key of ['Enter', 'a']) pressKey(element, key);
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([
      [160, 120],
      [160, 120],
    ]);
  });

  itWithInputDriver('ripples from a control that a key activates @firefox', async () => {
    const element = await mountElement(
      `<water-ripple>${IMAGE}<button style="display: block; margin: 50px; width: 60px; height: 20px">Go</button></water-ripple>`,
    );
    const ripples = recordEvents(element, 'ripple');
    element.lastChild.focus();
    await callDriver('keyboard.press', 'Enter');
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([[80, 60]]);
  });

  itInEngines('chromium')(
    'stops when reduced motion is enabled, unless motion="always"',
    async () => {
      const setPreference = (value) =>
        callDriver('emulateMediaFeatures', [{ name: 'prefers-reduced-motion', value }]).then(
          waitForRender,
        );
      addCleanup(() => setPreference(''));
      const element = await mountWithRenderer('canvas', 'smooth.png', 'rain="20"');
      const atRest = await takeScreenshot(element);
      await dropAndCapture(element, 0.3);
      await setPreference('reduce');
      dispatchPointerEvent(element, 'pointerdown', 50, 50);
      expect((await dropAndCapture(element, 0.3)).count(atRest)).to.equal(0);
      expect(clock.pendingFrames).to.equal(0);
      element.motion = 'always';
      expect((await dropAndCapture(element, 0.3)).count(atRest)).to.be.above(1000);
      element.motion = 'auto';
      await setPreference('no-preference');
      expect(clock.pendingFrames, 'the rain resumes').to.equal(1);
    },
  );
});
