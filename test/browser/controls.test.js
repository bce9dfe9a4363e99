import { expect } from '@open-wc/testing';
import { wrap } from '../../dist/browser/water-ripple.js';
import {
  advanceAnimation,
  callDriver,
  clock,
  createFixture,
  emulateReducedMotion,
  itInEngines,
  mountElement,
  mountWithRenderer,
  recordEvents,
  waitForRender,
  waitUntil,
} from '../support/page.js';

const getPauseButton = (element) => element.shadowRoot.querySelector('[part=pause]');
const HERO =
  '<section id="hero" style="width: 400px; height: 200px; margin: 30px 50px; background: url(/pictures/smooth.png)"><h1 style="position: relative; z-index: 2; height: 100%; margin: 0">Title</h1></section>';
const TARGETING = '<water-ripple target="#hero" wind controls></water-ripple>';

/** Asserts that the button is hit-testable, and returns its distance from the right and bottom edges of `box`. */
function getCornerOffset(element, box) {
  const { x, y, right, bottom } = getPauseButton(element).getBoundingClientRect();
  expect(
    element.shadowRoot.elementFromPoint((x + right) / 2, (y + bottom) / 2),
    'what a press hits',
  ).to.equal(getPauseButton(element));
  const outer = box.getBoundingClientRect();
  return [outer.right - right, outer.bottom - bottom].map(Math.round);
}

describe('controls', () => {
  // Each count of microtasks puts the transition's first frame at another point of Lit's update.
  for (const microtaskCount of [0, 1, 2, 3]) {
    it(`keep the ripples when set ${microtaskCount} microtasks after a target's background changes`, async () => {
      const element = await mountElement(
        `${HERO}<water-ripple target="#hero" transition></water-ripple>`,
      );
      element.drop();
      await advanceAnimation(0.2);
      document.querySelector('#hero').style.backgroundImage = 'url(/pictures/grey.png)';
      for (let index = 0; index < microtaskCount; index++) await undefined;
      Object.assign(element, { controls: true, wind: 1 });
      await advanceAnimation(0.2);
      expect(element.matches(':state(rippling)')).to.be.true;
      expect(getPauseButton(element).checkVisibility({ visibilityProperty: true })).to.be.true;
    });
  }

  it('show one button, only while there is rain or wind', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'controls');
    const size = element.getBoundingClientRect();
    for (const [settings, isShown] of [
      [{}, false],
      [{ rain: 2 }, true],
      [{ rain: 0, wind: 1 }, true],
      [{ controls: false }, false],
    ]) {
      await Object.assign(element, settings).updateComplete;
      expect(!!getPauseButton(element)).to.equal(isShown);
      if (isShown) expect(getCornerOffset(element, element)).to.eql([12, 12]);
      expect(element.getBoundingClientRect().toJSON()).to.eql(size.toJSON());
    }
  });

  it('name the button with text, say whether it is pressed, and have no axe violations', async () => {
    await import('/node_modules/axe-core/axe.min.js');
    const element = await mountWithRenderer('canvas', 'smooth.png', 'alt="A pool" controls wind');
    expect(getPauseButton(element)).to.include({
      ariaLabel: 'Pause the water',
      ariaPressed: 'false',
    });
    await Object.assign(element, { pauseLabel: '"><b>Stopp', paused: true }).updateComplete;
    expect(getPauseButton(element)).to.include({ ariaLabel: '"><b>Stopp', ariaPressed: 'true' });
    expect((await window.axe.run(element.parentNode)).violations).to.eql([]);
  });

  for (const [name, markup] of [
    [
      'in a link',
      '<a href="#followed"><water-ripple image="/pictures/smooth.png" wind controls></water-ripple></a>',
    ],
    ['over a target', HERO + TARGETING],
  ]) {
    itInEngines('chromium', 'firefox')(
      `pause by mouse and resume by key, and do nothing else, ${name}`,
      async () => {
        const element = await mountElement(markup);
        const ripples = recordEvents(element, 'ripple');
        await advanceAnimation(0.5);
        const { x, y } = getPauseButton(element).getBoundingClientRect();
        await callDriver('mouse.click', x + 22, y + 22);
        await advanceAnimation(0.5);
        expect([element.hasAttribute('paused'), clock.pendingFrames]).to.eql([true, 0]);
        await callDriver('keyboard.press', 'Enter');
        await advanceAnimation(0.5);
        expect([element.paused, clock.pendingFrames]).to.eql([false, 1]);
        expect([ripples.length, location.hash]).to.eql([0, '']);
      },
    );
  }

  it("lie on an image that fills the page's box", async () => {
    const element = await mountElement(
      `<div style="position: relative; width: 300px; height: 200px"><water-ripple rain controls>
        <img src="/pictures/smooth.png" style="position: absolute; inset: 0; width: 100%; height: 100%">
      </water-ripple></div>`,
    );
    expect(getCornerOffset(element, element.parentNode)).to.eql([12, 12]);
  });

  for (const paused of ['', 'paused']) {
    it(`follow a target from anywhere, take no space, and hide when it is removed ${paused}`, async () => {
      const element = await mountElement(
        `<div style="display: flex; gap: 9px">${TARGETING.replace('wind', `wind ${paused}`)}</div>${HERO}`,
      );
      const hero = document.querySelector('#hero');
      await advanceAnimation(0.3);
      expect(getCornerOffset(element, hero)).to.eql([12, 12]);
      expect(element.parentNode.offsetHeight).to.equal(0);
      hero.style.marginTop = '120px';
      await advanceAnimation(0.3);
      expect(getCornerOffset(element, hero)).to.eql([12, 12]);
      hero.remove();
      await advanceAnimation(0.3);
      expect(getPauseButton(element).checkVisibility({ visibilityProperty: true })).to.be.false;
    });
  }

  it('stay inside a scroller that clips their target', async () => {
    const element = await mountElement(
      `<div style="width: 500px; height: 150px; overflow: hidden">${HERO}</div>${TARGETING}`,
    );
    await advanceAnimation(0.3);
    expect(getCornerOffset(element, element.previousElementSibling)).to.eql([62, 12]);
  });

  it("lie above the element's content, whatever its z-index", async () => {
    const element = await mountElement(
      '<water-ripple image="/pictures/smooth.png" wind controls><div style="position: relative; z-index: 50; height: 240px"></div></water-ripple>',
    );
    expect(getCornerOffset(element, element)).to.eql([12, 12]);
  });

  for (const [name, markup, margin] of [
    [
      'under a transform',
      `<div style="scale: 0.5; transform-origin: 0 0">${HERO}${TARGETING}</div>`,
      6,
    ],
    [
      'from a box that clips',
      `${HERO}<div style="position: relative; height: 9px; overflow: hidden">${TARGETING}</div>`,
      12,
    ],
  ]) {
    it(`are positioned on their target ${name}`, async () => {
      const element = await mountElement(markup);
      await advanceAnimation(1);
      expect(getCornerOffset(element, document.querySelector('#hero'))).to.eql([margin, margin]);
    });
  }

  it('stack below a fixed header', async () => {
    const element = await mountElement(
      `<nav style="position: fixed; inset: 0; z-index: 2"></nav><main>${HERO.replace('z-index: 2;', '')}</main>${TARGETING}`,
    );
    await advanceAnimation(0.3);
    const { x, y } = getPauseButton(element).getBoundingClientRect();
    expect(document.elementFromPoint(x + 22, y + 22).localName).to.equal('nav');
  });

  it('can be reached by keyboard while their target is off screen', async () => {
    const element = await mountElement(`<div style="height: 3000px"></div>${HERO}${TARGETING}`);
    await advanceAnimation(0.3);
    expect(clock.pendingFrames).to.equal(0);
    getPauseButton(element).focus();
    await advanceAnimation(0.3);
    expect(element.shadowRoot.activeElement).to.equal(getPauseButton(element));
    expect(getCornerOffset(element, document.querySelector('#hero'))).to.eql([12, 12]);
  });

  it('work in a modal dialog, with wrap()', async () => {
    const dialog = createFixture(`<dialog>${HERO}</dialog>`).firstChild;
    dialog.showModal();
    const element = wrap(dialog.firstChild, { wind: 1, controls: true });
    const loads = recordEvents(element, 'load');
    await waitUntil(() => loads.length);
    await advanceAnimation(0.3);
    expect(getCornerOffset(element, dialog.firstChild)).to.eql([12, 12]);
  });

  it('may be moved and restyled as ::part(pause)', async () => {
    const element = await mountElement(
      `<style>::part(pause) { inset: 0 auto auto 0 }</style>${HERO}${TARGETING}`,
    );
    await advanceAnimation(0.3);
    expect(getCornerOffset(element, document.querySelector('#hero'))).to.eql([356, 156]);
  });

  itInEngines('chromium')(
    'hide under reduced motion, where nothing moves, unless motion="always"',
    async () => {
      await emulateReducedMotion();
      const element = await mountWithRenderer('canvas', 'smooth.png', 'controls wind');
      expect(getPauseButton(element).checkVisibility()).to.be.false;
      element.motion = 'always';
      await waitForRender();
      expect(getPauseButton(element).checkVisibility()).to.be.true;
    },
  );
});
