// CPU time a frame, summed over all of Chromium's processes.
import sharp from 'sharp';
import {
  callInPage,
  isSelected,
  LENGTHS,
  getMedian,
  openPage,
  printRow,
  RUNS,
  printHeader,
} from './harness.js';
import { defaults, scenes } from './scenes.js';

async function getCpuTimes(browser) {
  const session = await browser.target().createCDPSession();
  const { processInfo } = await session.send('SystemInfo.getProcessInfo');
  await session.detach();
  return new Map(processInfo.map(({ id, cpuTime }) => [id, 1000 * cpuTime]));
}

const capturePixels = async (page) =>
  sharp(await page.screenshot({ optimizeForSpeed: true }))
    .raw()
    .toBuffer();

async function runScene(browser, origin, scene) {
  const page = await openPage(browser, origin, scene);
  await callInPage(page, 'setUp', scene);
  const still = await capturePixels(page);
  await page.emulateCPUThrottling(scene.throttle);
  await callInPage(page, 'play', scene.warmUp);

  const before = await getCpuTimes(browser);
  const { script } = await callInPage(page, 'play', scene.frames);
  let cpu = 0;
  for (const [id, time] of await getCpuTimes(browser)) cpu += time - (before.get(id) ?? 0);

  const resolution = await callInPage(page, 'getResolution');
  await callInPage(page, 'play', 20);
  const changed = (await capturePixels(page)).filter(
    (value, i) => Math.abs(value - still[i]) > 8,
  ).length;
  if (changed > 500 !== scene.draws)
    throw new Error(`${changed} values changed in ${JSON.stringify(scene)}`);
  const renderer = await callInPage(page, 'getRenderer');
  await page.close();
  return { cpu: cpu / scene.frames, script, renderer, resolution };
}

export async function benchFrames(browser, origin) {
  const names = Object.keys(scenes).filter(isSelected);
  if (!names.length) return;
  const results = new Map(names.map((name) => [name, []]));
  // Taking turns spreads any drift in the machine's speed over all contenders.
  for (let i = 0; i < RUNS; i++) {
    for (const name of names)
      results
        .get(name)
        .push(await runScene(browser, origin, { ...defaults, ...scenes[name], ...LENGTHS }));
  }

  const getSceneMedian = (name, key) => getMedian(results.get(name).map((result) => result[key]));
  printHeader('Scene', 'Renderer', 'Resolution', 'CPU ms', 'Script ms', 'Against the peer');
  for (const name of names) {
    const { versus, throttle } = scenes[name];
    printRow(
      name,
      results.get(name)[0].renderer ?? '',
      getSceneMedian(name, 'resolution').toFixed(2),
      // Throttling works by spinning, which would count as CPU time.
      throttle ? '' : getSceneMedian(name, 'cpu').toPrecision(3),
      getSceneMedian(name, 'script').toFixed(2),
      results.has(versus)
        ? `${(getSceneMedian(versus, 'cpu') / getSceneMedian(name, 'cpu')).toFixed(1)}×`
        : '',
    );
  }
}
