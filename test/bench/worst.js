// The longest main-thread tasks on the real clock, for default scenes and in a seeded search of all settings.
import { horizonRange, quantities } from '../../dist/kernel/index.js';
import { seededRandom } from '../support/random.js';
import { isSelected, getMedian, openPage, printRow, RUNS, SEED, printHeader } from './harness.js';
import { defaults } from './scenes.js';

const TRIALS = 24;
const SECONDS = 2.5;
const REPORTED_SCRIPT_MS = 300;
const SIZES = [
  { size: [1920, 1080], pixelRatio: 1 },
  { size: [3840, 2160], pixelRatio: 1 },
  { size: [1366, 768], pixelRatio: 2 },
  { size: [390, 844], pixelRatio: 3 },
];
const STORM = { wave: 'classic', bounce: '', duration: 20, speed: 2000 };
const KNOWN = [
  { ...SIZES[0], attributes: { ...STORM, rain: 60 }, drops: 300 },
  { ...SIZES[1], attributes: STORM, drops: 1 },
  { ...SIZES[0], attributes: { wind: 1 }, drops: 0 },
  { ...SIZES[1], attributes: { transition: '' }, drops: 0 },
];
const DEFAULT_SCENES = {
  Tap: { attributes: {}, drops: 1 },
  '10 drops a second': { attributes: {}, rate: 10 },
  Wake: { attributes: { trigger: 'hover' }, trail: true },
  Wind: { attributes: { wind: 1 } },
  'Lake in wind and rain': { attributes: { horizon: 60, wind: 1, rain: 3 } },
  Transition: { attributes: { transition: '' } },
};

function createRandomScene(random) {
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  const sampleRange = ({ min, max }) => min + random() * (max - min);
  const attributes = { wave: pick('natural', 'classic'), rain: pick(0, 3, 60) };
  for (const [name, range] of Object.entries(quantities)) {
    attributes[name] = pick(range.min, range.max, range.default, sampleRange(range));
  }
  if (pick(true, false)) attributes.bounce = '';
  if (pick(true, false)) attributes.horizon = pick(sampleRange(horizonRange), 95 * random());
  if (pick(true, false, false)) attributes.mirror = '';
  if (pick(true, false, false)) attributes.mask = '/demo/pictures/lake-mask.png';
  if (pick(true, false, false, false)) attributes.transition = '';
  return { ...pick(...SIZES), attributes, drops: pick(1, 10, 300), cards: random() < 0.15 };
}

/** Returns the page's longest task and script, and the intervals between its animation frames. */
async function play({ drops, rate, trail, ...scene }, seconds) {
  const { contenders } = await import('/test/bench/contenders.js');
  const { seededRandom } = await import('/test/support/random.js');
  const sleep = (delayMs) => new Promise((resolve) => setTimeout(resolve, delayMs));
  Math.random = seededRandom(1);
  const { rain = 0, wind = 0, ...attributes } = scene.attributes;
  const { drop, change, hover } = await contenders.waterRipple({ ...scene, attributes });
  await sleep(300);
  const elements = document.querySelectorAll('water-ripple');
  // As a mouse does, which decodes the image.
  for (const element of elements) element.dispatchEvent(new PointerEvent('pointerover'));
  await sleep(300);

  const [taskTimesMs, frameStartsMs] = [[], []];
  const recordTasks = (entries) => taskTimesMs.push(...entries.map(({ duration }) => duration));
  const observer = new PerformanceObserver((list) => recordTasks(list.getEntries()));
  observer.observe({ type: 'longtask' });
  const scriptTimesMs = [];
  const recordScripts = (entries) =>
    scriptTimesMs.push(
      ...entries.flatMap(({ scripts }) => scripts.map(({ duration }) => duration)),
    );
  const scriptObserver = new PerformanceObserver((list) => recordScripts(list.getEntries()));
  scriptObserver.observe({ type: 'long-animation-frame' });
  const requestFrame = requestAnimationFrame;
  window.requestAnimationFrame = (callback) =>
    requestFrame((nowMs) => (frameStartsMs.push(performance.now()), callback(nowMs)));
  await sleep(0);

  const dropAnywhere = () =>
    drop(innerWidth * Math.random(), innerHeight * (1 - Math.random() ** 2));
  const movePointer = (turn = performance.now() / 800) =>
    hover(
      innerWidth * (0.5 + 0.3 * Math.cos(turn)),
      innerHeight * (0.5 + 0.3 * Math.sin(2 * turn)),
    );
  for (const element of elements) Object.assign(element, { rain, wind });
  for (let i = 0; i < drops; i++) dropAnywhere();
  if (rate) setInterval(dropAnywhere, 1000 / rate);
  if (trail) setInterval(movePointer, 16);
  if ('transition' in attributes) change(elements[0].image.replace(/\w+\.webp/, 'tiles.webp'));
  await sleep(1000 * seconds);
  recordTasks(observer.takeRecords());
  recordScripts(scriptObserver.takeRecords());
  const intervalsMs = frameStartsMs.slice(1).map((startMs, i) => startMs - frameStartsMs[i]);
  return {
    longestTaskMs: Math.max(0, ...taskTimesMs),
    longestScriptMs: Math.max(0, ...scriptTimesMs),
    intervalsMs,
  };
}

async function runScene(browser, origin, renderer, scene) {
  const page = await openPage(browser, origin, scene);
  const unreadable = renderer === 'rings';
  const attributes = { ...scene.attributes, renderer: unreadable ? 'auto' : renderer };
  const description = { ...scene, picture: defaults.picture, attributes, unreadable };
  const times = await page.evaluate(play, description, SECONDS);
  await page.close();
  return { renderer, scene, ...times };
}

const formatTask = (taskMs) => (taskMs ? taskMs.toFixed(0) : 'under 50');

async function benchDefaultScenes(browser, origin) {
  const renderers = ['auto', 'rings'];
  printHeader('Longest task at 1920×1080, ms', ...renderers);
  for (const [name, scene] of Object.entries(DEFAULT_SCENES)) {
    const cells = [];
    for (const renderer of renderers) {
      const timesMs = [];
      for (let run = 0; run < RUNS; run++)
        timesMs.push(
          (await runScene(browser, origin, renderer, { ...SIZES[0], ...scene })).longestTaskMs,
        );
      cells.push(formatTask(Math.max(...timesMs)));
    }
    printRow(name, ...cells);
  }
}

async function benchSearch(browser, origin) {
  printHeader(
    'Renderer',
    'Scenes',
    'Longest script, ms',
    'Longest task, ms',
    'Longest interval, ms',
    "Worst scene's median interval, ms",
  );
  const slowResults = [];
  for (const renderer of ['canvas', 'webgl', 'rings']) {
    const random = seededRandom(SEED);
    const results = [];
    for (const scene of [
      ...KNOWN,
      ...Array.from({ length: TRIALS }, () => createRandomScene(random)),
    ])
      results.push(await runScene(browser, origin, renderer, scene));
    const getMaximum = (getValue) => Math.max(...results.map(getValue)).toFixed(0);
    printRow(
      renderer,
      results.length,
      getMaximum(({ longestScriptMs }) => longestScriptMs),
      getMaximum(({ longestTaskMs }) => longestTaskMs),
      getMaximum(({ intervalsMs }) => Math.max(0, ...intervalsMs)),
      getMaximum(({ intervalsMs }) => getMedian(intervalsMs) ?? 0),
    );
    slowResults.push(
      ...results.filter(({ longestScriptMs }) => longestScriptMs > REPORTED_SCRIPT_MS),
    );
  }
  console.log();
  for (const { renderer, scene, longestScriptMs } of slowResults)
    console.log(`${longestScriptMs.toFixed(0)} ms, ${renderer}: ${JSON.stringify(scene)}`);
}

export async function benchWorst(browser, origin) {
  if (isSelected('longest tasks')) await benchDefaultScenes(browser, origin);
  if (isSelected('worst')) await benchSearch(browser, origin);
}
