// Frame times in Firefox and WebKit, which do not report CPU time.
import puppeteer from 'puppeteer-core';
import { findExecutable } from '../support/chrome.js';
import { getFirefoxOptions } from '../support/firefox.js';
import { launchWebKit } from '../support/webkit.js';
import { callInPage, isSelected, getMedian, printRow, RUNS, printHeader } from './harness.js';
import { defaults, scenes } from './scenes.js';

const [width, height] = defaults.size;

async function firefox() {
  const browser = await puppeteer.launch({
    ...getFirefoxOptions(),
    defaultViewport: { width, height },
  });
  return Object.assign(await browser.newPage(), { close: () => browser.close() });
}

const engines = {
  Firefox: getFirefoxOptions().executablePath && firefox,
  WebKit: findExecutable('WebKitWebDriver') && (() => launchWebKit(width, height)),
};

// WebKit hides the name of its GL, so `auto` would not pick the same renderer in both engines.
const onCpu = { attributes: { renderer: 'canvas' } };
const engineScenes = {
  tap: { ...scenes['auto: tap'], ...onCpu },
  '10 drops/s': { ...scenes['auto: 10 drops/s'], ...onCpu },
  'webgl: tap': scenes['webgl: tap'],
  'rings: tap': scenes['rings: tap'],
};

export async function benchEngines(origin) {
  for (const [engine, launch] of Object.entries(engines)) {
    if (!isSelected(engine)) continue;
    if (!launch || !process.env.DISPLAY) {
      console.log(
        `\n${engine} was not timed: it needs to be installed, and a display or xvfb-run.`,
      );
      continue;
    }
    const page = await launch();
    printHeader(engine, 'Renderer', 'Script ms', 'Frame interval ms');
    for (const [name, scene] of Object.entries(engineScenes)) {
      await page.goto(`${origin}/test/bench/index.html`);
      await callInPage(page, 'setUp', { ...defaults, ...scene });
      await callInPage(page, 'play', defaults.warmUp);
      const runs = [];
      for (let i = 0; i < RUNS; i++) runs.push(await callInPage(page, 'play', defaults.frames));
      const formatMedian = (key) => getMedian(runs.map((run) => run[key])).toFixed(1);
      printRow(
        name,
        await callInPage(page, 'getRenderer', null),
        formatMedian('script'),
        formatMedian('wall'),
      );
    }
    await page.close();
  }
}
