// What a real GPU would be asked to do, which the time on software GL does not show.
import {
  callInPage,
  isSelected,
  getMedian,
  openPage,
  printRow,
  RUNS,
  printHeader,
} from './harness.js';
import { defaults, scenes } from './scenes.js';

const NAMES = [
  'jquery.ripples: tap',
  'jquery.ripples: 10 drops/s',
  'Paper Water',
  'pixi Shockwave: tap',
  'webgl: tap',
  'webgl: 10 drops/s',
  'webgl: wind',
];
/** Frames that are counted, spread over a run. */
const COUNTED = 5;

async function open(browser, origin, scene, counts) {
  const page = await openPage(browser, origin, scene);
  await page.evaluate(async (counts) => {
    // With a GPU's name the element takes a GPU's path: half floats, and rays traced in a shader.
    (await import('/test/support/gpu-name.js')).stubGpuName('Discrete Graphics 9000');
    if (counts) (await import('/test/bench/gl-counter.js')).install();
  }, counts);
  await callInPage(page, 'setUp', scene);
  return page;
}

async function count(browser, origin, scene) {
  const page = await open(browser, origin, scene, true);
  const setCounting = (value) =>
    page.evaluate(async (value) => {
      const { counts, setCounting } = await import('/test/bench/gl-counter.js');
      setCounting(value);
      return counts;
    }, value);
  const gap = scene.frames / COUNTED;
  await callInPage(page, 'play', scene.warmUp + Math.floor(gap / 2));
  let counts;
  for (let i = 0; i < COUNTED; i++) {
    if (i) await callInPage(page, 'play', gap - 1);
    await setCounting(true);
    await callInPage(page, 'play', 1);
    counts = await setCounting(false);
  }
  await page.close();
  return counts;
}

async function timeScript(browser, origin, scene) {
  const page = await open(browser, origin, scene, false);
  // With nothing drawn, software GL neither holds the script up nor takes its core.
  await page.evaluate(() => {
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      const { viewport } = prototype;
      prototype.viewport = function () {
        viewport.call(this, 0, 0, 0, 0);
      };
    }
  });
  await callInPage(page, 'play', defaults.warmUp);
  const { script } = await callInPage(page, 'play', defaults.frames);
  await page.close();
  return script;
}

export async function benchGlWork(browser, origin) {
  if (!isSelected('GPU work')) return;
  printHeader(
    'Scene',
    'Fragments, millions',
    'Texture reads, millions',
    'Uploaded, kB',
    'Script ms',
  );
  for (const name of NAMES) {
    const scene = { ...defaults, ...scenes[name] };
    const { fragments, reads, bytes } = await count(browser, origin, scene);
    const millions = [fragments, reads].map((sum) => (sum / COUNTED / 1e6).toFixed(2));
    const scripts = [];
    for (let i = 0; i < RUNS; i++) scripts.push(await timeScript(browser, origin, scene));
    printRow(name, ...millions, (bytes / COUNTED / 1e3).toFixed(1), getMedian(scripts).toFixed(2));
  }
}
