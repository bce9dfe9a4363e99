// The half of the benchmark that runs in the browser.
import { FakeClock, requestRealFrame, realNow } from '../support/clock.js';
import { seededRandom } from '../support/random.js';
import { contenders } from './contenders.js';

const clock = new FakeClock();
Math.random = seededRandom(1);
let contender;
let scene;
let frame = 0;
let minResolution = 1;

const actions = {
  rest() {},
  tap() {
    if (frame % 150 === 0) contender.drop(innerWidth / 2, innerHeight * (scene.down ?? 0.5));
  },
  scroll() {
    actions.tap();
    scrollTo(0, Math.abs((frame % 100) - 50));
  },
  drops() {
    if (frame % (60 / scene.rate)) return;
    contender.drop(Math.random() * innerWidth, Math.random() * innerHeight);
  },
  change() {
    if (frame % 75 === 0) contender.change(frame % 150 ? scene.picture : scene.next);
  },
  trail() {
    const turn = frame / 50;
    contender.hover(
      innerWidth * (0.5 + 0.3 * Math.cos(turn)),
      innerHeight * (0.5 + 0.3 * Math.sin(2 * turn)),
    );
  },
};

export async function setUp(description) {
  scene = description;
  contender = await contenders[scene.contender ?? 'waterRipple'](scene);
  if (scene.next) await Object.assign(new Image(), { src: scene.next }).decode();
  await new Promise((resolve) => setTimeout(resolve, 300));
  clock.frame();
  contender.frame?.();
}

/** Plays frames 1/60 s apart. Returns the milliseconds of script and of wall time in each. */
export async function play(frames) {
  const startMs = realNow();
  let script = 0;
  minResolution = 1;
  for (let i = 0; i < frames; i++, frame++) {
    await new Promise(requestRealFrame);
    const start = realNow();
    actions[scene.action]();
    clock.frame();
    contender.frame?.();
    script += realNow() - start;
    recordResolution();
  }
  return { script: script / frames, wall: (realNow() - startMs) / frames };
}

/** The lowest resolution that water was drawn at in the last `play`, as a fraction of the screen's. */
export const getResolution = () => minResolution;

function recordResolution() {
  const host = document.querySelector('water-ripple-overlay, water-ripple');
  const { width, style } = host?.shadowRoot.querySelector('canvas') ?? {};
  if (width)
    minResolution = Math.min(minResolution, width / parseFloat(style.width) / devicePixelRatio);
}

export const getRenderer = () => document.querySelector('water-ripple')?.activeRenderer;
