// What the element costs besides frame time: the first press, garbage, and pixel buffers.
import { mkdir } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import sharp from 'sharp';
import { launchChrome } from '../support/chrome.js';
import { projectRoot } from '../support/serve.js';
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

/** On the real clock, in a browser that has drawn no ripple yet. */
async function measureFirstPress(origin, picture, hovers) {
  const browser = await launchChrome();
  const page = await openPage(browser, origin);
  await page.evaluate(
    async (scene) => {
      await (await import('/test/bench/contenders.js')).contenders.waterRipple(scene);
      const { shadowRoot } = document.querySelector('water-ripple');
      addEventListener(
        'pointerdown',
        ({ timeStamp }) => {
          new MutationObserver(() => {
            if (shadowRoot.querySelector('canvas')) window.shown ??= performance.now() - timeStamp;
          }).observe(shadowRoot, { childList: true, subtree: true });
        },
        true,
      );
    },
    { picture },
  );
  await sleep(1000);
  await page.tracing.start({ categories: ['-*', 'disabled-by-default-devtools.timeline'] });
  await sleep(300);
  if (hovers) await page.mouse.move(950, 530).then(() => sleep(300));
  await (hovers ? page.mouse.click(960, 540) : page.touchscreen.tap(960, 540));
  await sleep(1500);
  const { traceEvents } = JSON.parse(Buffer.from(await page.tracing.stop()));
  const isMain = ({ pid, tid }) =>
    traceEvents.some((e) => e.args?.name === 'CrRendererMain' && e.pid === pid && e.tid === tid);
  const tasks = traceEvents.filter(
    (event) => event.name === 'RunTask' && event.dur > 2000 && isMain(event),
  );
  const shown = await page.evaluate(() => window.shown);
  await browser.close();
  return { shown, longestTask: Math.max(...tasks.map(({ dur }) => dur)) / 1000 };
}

/** Bytes of garbage a frame from the element's script, and bytes of canvases and arrays held. */
async function measureMemory(browser, origin, scene) {
  const page = await openPage(browser, origin);
  const session = await page.createCDPSession();
  await page.evaluate(() => {
    const { getContext } = HTMLCanvasElement.prototype;
    window.canvases = new Set();
    HTMLCanvasElement.prototype.getContext = function (...args) {
      window.canvases.add(this);
      return getContext.apply(this, args);
    };
  });
  const measureHeldBytes = async () => {
    await session.send('HeapProfiler.collectGarbage');
    await session.send('HeapProfiler.collectGarbage');
    const { backingStorageSize } = await session.send('Runtime.getHeapUsage');
    const pixels = await page.evaluate(() =>
      [...window.canvases].reduce((sum, c) => sum + c.width * c.height, 0),
    );
    return backingStorageSize + 4 * pixels;
  };
  await callInPage(page, 'setUp', scene);
  const before = await measureHeldBytes();
  await callInPage(page, 'play', 600);

  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await callInPage(page, 'play', 120);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  const sumOwnBytes = (node, inside) => {
    inside ||= node.callFrame.url.includes('/dist/');
    return node.children.reduce(
      (sum, child) => sum + sumOwnBytes(child, inside),
      inside ? node.selfSize : 0,
    );
  };
  const moving = (await measureHeldBytes()) - before;
  await page.evaluate(() => document.querySelector('water-ripple').clear());
  const resting = (await measureHeldBytes()) - before;
  await page.close();
  return { garbage: sumOwnBytes(profile.head) / 120, moving, resting };
}

export async function benchCosts(browser, origin) {
  if (isSelected('first press')) {
    const jpeg = '/.cache/pebbles.jpg';
    await mkdir(`${projectRoot}.cache`, { recursive: true });
    await sharp(projectRoot + defaults.picture).toFile(projectRoot + jpeg);
    printHeader('First press', 'Press to first canvas, ms', 'Longest task, ms');
    for (const [format, picture] of [
      ['JPEG', jpeg],
      ['WebP', defaults.picture],
    ]) {
      for (const hovers of [true, false]) {
        const presses = [];
        for (let i = 0; i < RUNS; i++)
          presses.push(await measureFirstPress(origin, picture, hovers));
        const formatMedian = (key) => getMedian(presses.map((press) => press[key])).toFixed(0);
        printRow(
          `${format}, ${hovers ? 'mouse' : 'finger'}`,
          formatMedian('shown'),
          formatMedian('longestTask'),
        );
      }
    }
  }
  if (isSelected('memory')) {
    printHeader('Scene', 'Garbage a frame, kB', 'Held while moving, MB', 'Held at rest, MB');
    for (const name of ['auto: tap', 'auto: 10 drops/s', 'rings: tap']) {
      const { garbage, moving, resting } = await measureMemory(browser, origin, {
        ...defaults,
        ...scenes[name],
      });
      printRow(
        name,
        (garbage / 1e3).toFixed(1),
        (moving / 1e6).toFixed(1),
        (resting / 1e6).toFixed(1),
      );
    }
  }
}
