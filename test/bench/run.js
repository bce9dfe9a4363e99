// npm run bench -- [--runs 3] [--seed 1] [--frames N] [part of a scene's or a table's name]...
import { cpus } from 'node:os';
import { getGlRendererName, launchChrome } from '../support/chrome.js';
import { serveDirectory } from '../support/serve.js';
import { benchCosts } from './costs.js';
import { benchEngines } from './engines.js';
import { benchFrames } from './frames.js';
import { benchGlWork } from './gl-work.js';
import { RUNS } from './harness.js';
import { benchMany } from './many.js';
import { benchNode } from './node.js';
import { benchWorst } from './worst.js';

const { origin, stop } = await serveDirectory();
const browser = await launchChrome(['--disable-frame-rate-limit']);
console.log(
  `${await browser.version()}, ${cpus().length} × ${cpus()[0].model}, ${await getGlRendererName(browser)}, medians of ${RUNS}`,
);
try {
  await benchFrames(browser, origin);
  await benchGlWork(browser, origin);
  await benchWorst(browser, origin);
  await benchCosts(browser, origin);
  await benchMany(browser, origin);
} finally {
  await browser.close();
}
await benchEngines(origin);
await stop();
benchNode();
