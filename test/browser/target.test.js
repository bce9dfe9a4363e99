import { expect, oneEvent } from '@open-wc/testing';
import {
  addCleanup,
  callDriver,
  clock,
  createFixture,
  dispatchPointerEvent,
  dropAndCapture,
  INVISIBLE_WAVE,
  itInEngines,
  mountElement,
  mountWithRenderer,
  recordEvents,
  runFrame,
  runFrames,
  setPixelRatio,
  sleep,
  takeScreenshot,
  waitForRender,
  waitUntil,
  warnings,
} from '../support/page.js';

const IMAGE = '<img src="/pictures/smooth.png" alt="" style="display: block">';
const createElementTag = (attributes = '') =>
  `<water-ripple target=".pool" renderer="canvas" ${attributes}></water-ripple>`;
const getTarget = () => document.querySelector('.pool');
const itWithInputDriver = itInEngines('chromium', 'firefox');

async function expectRipple(element, box = getTarget()) {
  const atRest = await takeScreenshot(box);
  element.drop();
  await waitUntil(() => element.matches(':state(rippling)'));
  await runFrames(0.5, 10);
  expect((await takeScreenshot(box)).count(atRest, 8)).to.be.above(2000);
  element.clear();
}

describe('a target', () => {
  const SIZE = 'width: 320px; height: 240px';
  for (const [name, markup] of Object.entries({
    'an image': IMAGE.replace('>', ' class="pool">'),
    'a <picture>': `<picture class="pool">${IMAGE}</picture>`,
    'a background': `<div class="pool" style="${SIZE}; background: url(/pictures/smooth.png)"></div>`,
    'a background that also holds an image': `<div class="pool" style="${SIZE}; background: url(/pictures/smooth.png)"><img src="/pictures/grey.png" width="0"></div>`,
    'a box around an image': `<div class="pool"><img src="/pictures/grey.png" hidden><a>${IMAGE}</a></div>`,
    'a box around a background': `<div class="pool"><div style="${SIZE}; background: url(/pictures/smooth.png)"></div></div>`,
  })) {
    it(`that is ${name} ripples just as the element's own image does @webkit`, async () => {
      const expected = await dropAndCapture(
        await mountWithRenderer('canvas', 'smooth.png'),
        0.5,
        100,
        90,
      );
      const element = await mountElement(
        `<div style="${SIZE}">${markup}</div>${createElementTag()}`,
      );
      await dropAndCapture(element, 0.5, 100, 90);
      expect((await takeScreenshot(element.previousSibling)).distance(expected)).to.be.at.most(1);
    });
  }

  it('may be a video or a canvas', async () => {
    await expectRipple(
      await mountElement(
        `<video class="pool" muted preload="auto" src="/test/support/red-then-blue.webm"></video>${createElementTag()}`,
      ),
    );
    const element = await mountElement(`<canvas class="pool"></canvas>${createElementTag()}`);
    getTarget().getContext('2d').fillRect(0, 0, 300, 150);
    await expectRipple(element);
  });

  it('gives the element no box, in a flex row too', async () => {
    const element = await mountElement(
      `<style>water-ripple { display: block; width: 99px }</style><div class="pool" style="display: flex; gap: 20px">${createElementTag()}${IMAGE}</div>`,
    );
    expect(element.nextSibling.offsetLeft).to.equal(0);
  });

  it("is the first match in the element's own root, present or added later", async () => {
    const box = createFixture(
      `<img class="pool" src="/pictures/grey.png?width=9&height=9"><div></div>`,
    );
    const root = box.lastChild.attachShadow({ mode: 'open' });
    root.innerHTML = createElementTag();
    const element = root.firstChild;
    const ripples = recordEvents(element, 'ripple');
    element.drop();
    await waitForRender();
    expect(ripples).to.be.empty;
    element.insertAdjacentHTML('afterend', `<div>${IMAGE}</div>`);
    await waitForRender();
    root.lastChild.className = 'pool';
    await waitUntil(() => ripples.length);
    element.clear();
    await expectRipple(element, root.lastChild);
    dispatchPointerEvent(root.lastChild.firstChild, 'pointerdown', 50, 80);
    expect(ripples).to.have.length(3);
  });

  it('may be an element, and may be changed or removed', async () => {
    const element = await mountElement(
      `<div class="pool">${IMAGE}</div>${IMAGE}${createElementTag('image="/pictures/grey.png"')}`,
    );
    const second = element.previousSibling;
    const first = await takeScreenshot(getTarget());
    await dropAndCapture(element, 0.3);
    element.target = second;
    await element.updateComplete;
    expect(element.hasAttribute('target')).to.be.false;
    element.clear();
    await expectRipple(element, second);
    expect((await takeScreenshot(getTarget())).count(first)).to.equal(0);
    element.target = '';
    await oneEvent(element, 'load');
    element.scrollIntoView();
    await expectRipple(element, element);
  });

  it('is the coordinate space of drop() and of the ripple event', async () => {
    const element = await mountElement(
      `<div class="pool" style="margin: 11px; padding: 30px 50px; border: 5px solid">${IMAGE.replace('smooth', 'grey')}</div>${createElementTag()}`,
    );
    const ripples = recordEvents(element, 'ripple');
    const atRest = await takeScreenshot(getTarget());
    await dropAndCapture(element, 0.3, 150, 130);
    const changes = (await takeScreenshot(getTarget())).changes(atRest, 3);
    const getMidpoint = (values) => (Math.min(...values) + Math.max(...values) + 1) / 2;
    expect(getMidpoint(changes.map(({ x }) => x))).to.be.closeTo(150, 1);
    expect(getMidpoint(changes.map(({ y }) => y))).to.be.closeTo(130, 1);
    dispatchPointerEvent(getTarget(), 'pointerdown', 111, 81);
    dispatchPointerEvent(getTarget(), 'pointerdown', 30, 30);
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([
      [150, 130],
      [100, 70],
    ]);
  });

  it('with no image gets one warning, and rain when it has one', async () => {
    const element = createFixture(
      `<style>.seen .pool { background: url(/pictures/grey.png) }</style><p class="pool" style="height: 99px"></p>${createElementTag('rain')}`,
    ).lastChild;
    await waitUntil(() => warnings.length);
    getTarget().title = 'changed';
    await waitForRender();
    expect(warnings.splice(0)).to.eql([
      '<water-ripple>: The target p.pool has no image, video, canvas or background image yet.',
    ]);
    expect(clock.pendingFrames).to.equal(0);
    element.parentNode.className = 'seen';
    await waitUntil(() => clock.pendingFrames);
  });

  it('that is an invalid selector gets a warning', async () => {
    expect(createFixture('<water-ripple target="#1 >"></water-ripple>').firstChild.target).to.equal(
      '',
    );
    await waitForRender();
    expect(warnings.pop()).to.include('target="#1 >" is invalid');
  });

  it('keeps its ripples as the page moves it', async () => {
    const markup = `<div><p class="pool" style="margin: 0; width: 320px">${IMAGE}</p></div><div style="margin: 33px"></div>${createElementTag()}`;
    const element = await mountElement(markup);
    await dropAndCapture(element, 0.5);
    const expected = await takeScreenshot(getTarget());
    element.previousSibling.append(getTarget().firstChild);
    element.previousSibling.className = 'pool';
    getTarget().remove();
    getTarget().style.width = '320px';
    await waitForRender();
    await runFrame(0);
    expect((await takeScreenshot(getTarget())).distance(expected)).to.be.at.most(1);
  });

  for (const ratio of [1, 1.5, 2]) {
    // Firefox's emulation of a ratio rounds images and canvases to different pixels.
    (ratio === 1 ? it : itInEngines('chromium'))(
      `is matched pixel for pixel between pixels, at ratio ${ratio} @firefox @webkit`,
      async () => {
        if (ratio > 1) await setPixelRatio(ratio);
        const url = `/pictures/checks.png?width=${200 * ratio}&height=${160 * ratio}`;
        const style = 'display: block; width: 200px; height: 160px; margin: 10.3px 7.8px';
        for (const sourceMarkup of [
          `<img class="pool" src="${url}" style="${style}">`,
          `<p class="pool" style="${style}; background: url(${url}) 0 0 / 200px 160px no-repeat"></p>`,
        ]) {
          const element = await mountElement(
            `<div style="position: relative; margin: 3.4px 5.1px; padding: 1px">${sourceMarkup}</div>${createElementTag()}`,
          );
          const atRest = await takeScreenshot(getTarget());
          await dropAndCapture(Object.assign(element, INVISIBLE_WAVE), 0.5);
          const isInside = (x, y) =>
            x > 0 && y > 0 && x < atRest.width - 1 && y < atRest.height - 1;
          expect(
            (await takeScreenshot(getTarget())).distance(atRest, isInside),
            sourceMarkup,
          ).to.be.at.most(3);
        }
      },
    );
  }
});

describe('content above a target', () => {
  const COVERED = `<div style="position: relative; width: 320px">${IMAGE.replace('>', ' class="pool">')}</div>
    <a href="#over" style="position: absolute; left: 0; top: 0; width: 400px; height: 240px; font-size: 30px">Selectable</a>`;

  itWithInputDriver('starts ripples and wakes, and still receives clicks', async () => {
    const element = await mountElement(COVERED + createElementTag('trigger="press hover"'));
    const link = element.previousSibling;
    const [ripples, clicks] = [recordEvents(element, 'ripple'), recordEvents(link, 'click')];
    link.addEventListener('click', (event) => event.preventDefault());
    link.addEventListener('pointerdown', (event) => event.stopPropagation());
    await callDriver('mouse.click', 360, 100);
    expect(ripples).to.be.empty;
    await runFrame(1);
    await callDriver('mouse.click', 200, 150);
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([[200, 150]]);
    for (let x = 170; x > 40; x -= 30) {
      await runFrame(0.05);
      await callDriver('mouse.move', x, 150);
    }
    expect(ripples.at(-1).x).to.be.below(70);
    await callDriver('mouse.click', 50, 150);
    expect(clicks).to.have.length(3);
  });

  itWithInputDriver('ripples when a key activates it @firefox', async () => {
    const element = await mountElement(COVERED + createElementTag());
    const ripples = recordEvents(element, 'ripple');
    element.previousSibling.addEventListener('click', (event) => event.preventDefault());
    element.previousSibling.focus();
    await callDriver('keyboard.press', 'Enter');
    expect(ripples.map(({ x, y }) => [x, y])).to.eql([[200, 120]]);
  });

  itInEngines('chromium')("lets a finger's sideways swipe leave a wake", async () => {
    const element = await mountElement(COVERED + createElementTag('trigger="hover"'));
    const ripples = recordEvents(element, 'ripple');
    await callDriver('touchscreen.touchStart', 290, 200);
    for (let x = 260; x > 30; x -= 30) {
      await runFrame(0.03);
      await callDriver('touchscreen.touchMove', x, 200);
    }
    // A finger that rests before it lifts starts no fling.
    await sleep(200);
    await callDriver('touchscreen.touchEnd');
    expect(ripples.at(-1).x).to.be.below(150);
  });

  itWithInputDriver('still appears by img:hover + button, above the water @firefox', async () => {
    addCleanup(() => callDriver('mouse.move', 700, 500));
    await callDriver('mouse.move', 700, 500);
    const element = await mountElement(`<style>
      button { display: none; position: absolute; inset: 100px; width: 80px; height: 40px; border: 0; background: red; pointer-events: none }
      img:hover + button { display: block }</style>
      <div class="pool" style="position: relative">${IMAGE}<button></button></div>${createElementTag()}`);
    await dropAndCapture(element, 0.4);
    await callDriver('mouse.move', 30, 30);
    const screenshot = await takeScreenshot(getTarget().querySelector('button'));
    expect(screenshot.width).to.equal(80);
    expect(screenshot.pixels.filter(({ color }) => String(color) !== '255,0,0')).to.be.empty;
  });

  it("keeps a dialog inside a hero above the page's backdrop", async () => {
    const element =
      await mountElement(`<div class="pool" style="height: 240px; background: url(/pictures/smooth.png)">
      <div><p style="position: fixed; z-index: 20; inset: 50px; margin: 0"></p></div></div>
      <div style="position: fixed; z-index: 10; inset: 0"></div>${createElementTag()}`);
    await dropAndCapture(element, 0.4);
    expect(getTarget().querySelector('water-ripple-overlay')).to.exist;
    expect(document.elementFromPoint(99, 99).localName).to.equal('p');
  });

  it('is not disturbed by a copy that the page makes in the middle of a ripple', async () => {
    const element = await mountElement(
      `<div class="pool" style="display: flex; gap: 9px; width: fit-content">${IMAGE.replace('smooth', 'glass')}</div>${createElementTag()}`,
    );
    const atRest = await takeScreenshot(getTarget());
    await dropAndCapture(element, 0.3);
    const copy = getTarget().cloneNode(true);
    element.after(copy);
    await copy.firstChild.decode();
    element.clear();
    expect((await takeScreenshot(copy)).count(atRest, 1)).to.equal(0);
  });

  it('is left unchanged, with a warning and no ripple, when every insertion point would restyle the page', async () => {
    const element = await mountElement(
      `<style>.pool > :only-child { margin: 20px }</style><div class="pool" style="opacity: 0.9">${IMAGE}</div>${createElementTag()}`,
    );
    const atRest = await takeScreenshot(getTarget());
    await dropAndCapture(element, 0.3);
    expect((await takeScreenshot(getTarget())).count(atRest)).to.equal(0);
    expect(warnings.splice(0).join()).to.include('insertion points change computed styles');
  });
});
