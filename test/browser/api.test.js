import { expect, oneEvent } from '@open-wc/testing';
import {
  clock,
  createDeferredImage,
  createFixture,
  dropAndCapture,
  getCanvas,
  mountElement,
  mountWithRenderer,
  recordEvents,
  runFrame,
  runFrames,
  takeScreenshot,
  waitForRender,
  waitUntil,
  warnings,
} from '../support/page.js';

const DEFAULTS = {
  image: '',
  alt: '',
  target: '',
  crossOrigin: null,
  loading: 'eager',
  depth: 40,
  wavelength: 30,
  speed: 160,
  refractiveIndex: 1.3333,
  duration: 2.5,
  strength: 1,
  light: 1,
  wave: 'natural',
  trigger: 'press',
  rain: 0,
  wind: 0,
  horizon: null,
  mirror: false,
  transition: false,
  controls: false,
  pauseLabel: 'Pause the water',
  autoplay: false,
  bounce: false,
  mask: '',
  paused: false,
  motion: 'auto',
  renderer: 'auto',
  activeRenderer: null,
};

describe('attributes and properties', () => {
  it('start at their defaults, and add no attributes', async () => {
    const element = createFixture('<water-ripple></water-ripple>').firstChild;
    await element.updateComplete;
    expect(element).to.include(DEFAULTS);
    expect(element.getAttributeNames()).to.be.empty;
  });

  it('read typed values, reflect, and return to the default', async () => {
    const element = createFixture(
      '<water-ripple refractive-index=" 1,5 " rain bounce></water-ripple>',
    ).firstChild;
    expect(element).to.include({ refractiveIndex: 1.5, rain: 3, bounce: true });
    Object.assign(element, { depth: '60px', bounce: false, paused: true });
    await element.updateComplete;
    expect(element.getAttribute('depth')).to.equal('60');
    expect(element.getAttribute('paused')).to.equal('');
    expect(element.hasAttribute('bounce')).to.be.false;
    for (const name of element.getAttributeNames()) element.removeAttribute(name);
    expect(element).to.include(DEFAULTS);
  });

  it('take a horizon with or without %, reflect it, and go back to none', async () => {
    const element = createFixture(
      '<water-ripple horizon="68%" pauselabel="Stop" wind></water-ripple>',
    ).firstChild;
    expect(element).to.include({ horizon: 68, pauseLabel: 'Stop', wind: 1 });
    for (const [horizon, attribute] of [
      [0, '0'],
      [-40, '-40'],
      [null, null],
    ]) {
      element.horizon = horizon;
      await element.updateComplete;
      expect([element.horizon, element.getAttribute('horizon')]).to.eql([horizon, attribute]);
    }
  });

  it('warn once of a bad value, and of src', async () => {
    const element = createFixture(
      '<water-ripple depth="deep" src="lake.jpg"></water-ripple>',
    ).firstChild;
    element.speed = 1e6;
    await element.updateComplete;
    expect(element).to.include({ depth: 40, speed: 2000 });
    expect(warnings.splice(0).map((text) => /\w+=".*?"/.exec(text)[0])).to.have.members([
      'depth="deep"',
      'src="lake.jpg"',
      'speed="1000000"',
    ]);
  });

  it('return to the default when removed just after a write, as Vue unsets them', async () => {
    const element = createFixture('<water-ripple depth="90" rain="5"></water-ripple>').firstChild;
    for (const [name, value] of Object.entries({
      depth: 0,
      rain: 0,
      speed: 0,
      wave: '',
      refractiveIndex: 0,
    })) {
      element[name] = value;
      element.removeAttribute(name);
    }
    await element.updateComplete;
    expect(element).to.include(DEFAULTS);
  });

  it("warn with the correct binding for Vue's valueless rain or wind, which resembles undefined", async () => {
    const element = createFixture('<water-ripple rain></water-ripple>').firstChild;
    for (const name of ['rain', 'wind']) {
      element[name] = 0;
      element.removeAttribute(name);
    }
    await element.updateComplete;
    expect(warnings.splice(0).map((text) => /:\w+="true"/.exec(text)[0])).to.eql([
      ':rain="true"',
      ':wind="true"',
    ]);
  });

  it('pass alt, loading and crossorigin to the image', async () => {
    const element = await mountWithRenderer(
      'canvas',
      'smooth.png',
      'alt="A <b>lake</b>" loading="lazy" crossorigin',
    );
    const image = element.shadowRoot.querySelector('[part=image]');
    expect(image).to.include({ alt: 'A <b>lake</b>', loading: 'lazy', crossOrigin: 'anonymous' });
  });

  it('forget a crossorigin from the markup when it is removed', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'crossorigin="anonymous"');
    element.removeAttribute('crossorigin');
    await element.updateComplete;
    expect(element.crossOrigin).to.be.null;
    expect(element.shadowRoot.querySelector('[part=image]').crossOrigin).to.be.null;
  });

  it('take the names that React writes on a server', () => {
    const element = createFixture('<water-ripple refractiveIndex="2"></water-ripple>').firstChild;
    expect(element.refractiveIndex).to.equal(2);
    element.removeAttribute('refractiveindex');
    expect(element.refractiveIndex).to.equal(1.3333);
  });

  it('take effect when changed during a ripple', async () => {
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', 'wavelength="50" depth="90"'),
      0.6,
    );
    const element = await mountWithRenderer('webgl', 'smooth.png');
    await dropAndCapture(element, 0.5);
    Object.assign(element, { wavelength: 50, depth: 90, renderer: 'canvas' });
    await runFrames(0.1);
    expect(element.activeRenderer).to.equal('canvas');
    expect((await takeScreenshot(element)).distance(expected)).to.be.at.most(1);
  });
});

describe('drop()', () => {
  it('starts at the center, and fires ripple at the start and settle at the end', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    const [ripples, settles] = [
      recordEvents(element.parentNode, 'ripple'),
      recordEvents(element.parentNode, 'settle'),
    ];
    element.drop();
    expect(ripples[0]).to.include({ x: 160, y: 120 });
    expect(element.matches(':state(rippling)')).to.be.true;
    await runFrames(1);
    element.drop(10);
    expect(ripples[1]).to.include({ x: 10, y: 120 });
    await runFrames(2.4);
    expect(settles).to.be.empty;
    await runFrames(0.1);
    expect(settles).to.have.length(1);
    expect(element.matches(':state(rippling)')).to.be.false;
  });

  it('gives one ripple its own strength and wavelength', async () => {
    const expected = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', 'light="0" strength="2" wavelength="50"'),
      0.5,
    );
    const screenshot = await dropAndCapture(
      await mountWithRenderer('canvas', 'smooth.png', 'light="0"'),
      0.5,
      160,
      120,
      {
        strength: 2,
        wavelength: 50,
      },
    );
    expect(screenshot.distance(expected)).to.be.at.most(1);
  });

  it('throws a TypeError for an argument that is not a finite number', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    for (const args of [
      [NaN],
      [1, Infinity],
      ['1'],
      [1, 1, { strength: NaN }],
      [1, 1, { wavelength: -Infinity }],
    ]) {
      expect(() => element.drop(...args)).to.throw(TypeError);
    }
  });

  it('waits for the image, and starts when it has loaded', async () => {
    const { url, release } = createDeferredImage('smooth.png');
    const element = createFixture(`<water-ripple image="${url}"></water-ripple>`).firstChild;
    const ripples = recordEvents(element, 'ripple');
    element.drop();
    await runFrames(5);
    expect(ripples).to.be.empty;
    await release();
    await waitUntil(() => ripples.length);
    expect(ripples[0]).to.include({ x: 160, y: 120 });
    await runFrames(2);
    expect(element.matches(':state(rippling)')).to.be.true;
  });

  it('keeps only the latest burst while it waits, however long a timer has been calling', async () => {
    const { url, release } = createDeferredImage('smooth.png');
    const element = createFixture(`<water-ripple image="${url}"></water-ripple>`).firstChild;
    const ripples = recordEvents(element, 'ripple');
    for (let i = 0; i < 300; i++) {
      element.drop(1, 1);
      await runFrame(0.2);
    }
    for (const x of [10, 20, 30]) element.drop(x, 1);
    await release();
    await waitUntil(() => ripples.length);
    expect(ripples.map(({ x }) => x)).to.eql([10, 20, 30]);
  });

  it('waits for an image that has just been changed', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    const ripples = recordEvents(element, 'ripple');
    const { url, release } = createDeferredImage('grey.png');
    element.image = url;
    element.drop();
    await element.updateComplete;
    expect(ripples).to.be.empty;
    await release();
    await waitUntil(() => ripples.length);
  });

  it('is ignored while hidden, and fires ripple as soon as the element is shown', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png', 'hidden');
    const ripples = recordEvents(element, 'ripple');
    element.drop();
    element.hidden = false;
    element.drop();
    expect(ripples).to.have.length(1);
  });

  it('takes 100,000 calls in a loop, and then settles', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    const atRest = await takeScreenshot(element);
    for (let i = 0; i < 100_000; i++) element.drop(i % 320, i % 240);
    await runFrames(0.5);
    expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(5000);
    await runFrames(2, 5);
    expect(clock.pendingFrames).to.equal(0);
    expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
  });

  it('may be called from its own events', async () => {
    const element = await mountWithRenderer('canvas', 'smooth.png');
    const atRest = await takeScreenshot(element);
    element.addEventListener('settle', () => element.drop(), { once: true });
    element.drop();
    await runFrames(3);
    expect((await takeScreenshot(element)).count(atRest, 8)).to.be.above(2000);
    element.addEventListener('ripple', () => element.clear());
    element.drop();
    expect(clock.pendingFrames).to.equal(0);
  });
});

describe('clear()', () => {
  it('ends all ripples at once, fires one settle and removes the canvas', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png');
    const atRest = await takeScreenshot(element);
    const settles = recordEvents(element, 'settle');
    await dropAndCapture(element, 0.5);
    element.clear();
    element.clear();
    expect(settles).to.have.length(1);
    expect(getCanvas(element)).to.be.null;
    expect((await takeScreenshot(element)).count(atRest)).to.equal(0);
  });
});

describe('load and error', () => {
  it('fire once for each image, and do not bubble', async () => {
    const element = await mountElement(
      '<water-ripple><img src="/pictures/smooth.png"></water-ripple>',
    );
    const [loads, bubbled] = [
      recordEvents(element, 'load'),
      recordEvents(element.parentNode, 'load'),
    ];
    element.parentNode.append(element);
    await waitForRender();
    element.image = '/pictures/grey.png';
    await oneEvent(element, 'load');
    await waitForRender();
    expect(loads).to.have.length(1);
    expect(bubbled).to.be.empty;
  });

  for (const url of ['/missing.png', '/pictures/broken.jpg']) {
    for (const markup of [
      `<water-ripple image="${url}" alt="A lake at dawn"></water-ripple>`,
      `<water-ripple><p><img src="${url}" alt="A lake at dawn"></p></water-ripple>`,
    ]) {
      it(`report and show the alt text of ${markup}`, async () => {
        const element = createFixture(markup).firstChild;
        element.drop();
        expect((await oneEvent(element, 'error')).message).to.include(url);
        element.drop();
        await runFrames(1);
        expect(clock.pendingFrames).to.equal(0);
        // Firefox calls an image complete a moment before it swaps its icon for the text.
        await waitUntil(() => element.offsetWidth > 70);
        const darkPixels = (await takeScreenshot(element)).pixels.filter(
          ({ x, color }) => x > 25 && color[0] < 128,
        );
        expect(darkPixels.length).to.be.above(30);
      });
    }
  }

  it('stop the water when a rippling image breaks, and recover with the next', async () => {
    const element = await mountWithRenderer('canvas', 'glass.png');
    await dropAndCapture(element, 0.3);
    const errors = recordEvents(element, 'error');
    element.image = '/missing.png';
    await runFrames(0.1);
    await waitUntil(() => errors.length);
    expect(element.matches(':state(rippling)')).to.be.false;
    element.image = '/pictures/grey.png';
    await oneEvent(element, 'load');
    const atRest = await takeScreenshot(element);
    expect((await dropAndCapture(element, 0.5)).count(atRest, 8)).to.be.above(2000);
  });
});
