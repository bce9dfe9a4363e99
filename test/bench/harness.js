import { parseArgs } from 'node:util';
import { defaults } from './scenes.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    runs: { type: 'string', default: '3' },
    seed: { type: 'string', default: '1' },
    frames: { type: 'string' },
  },
});

export const RUNS = Number(values.runs);
export const SEED = Number(values.seed);
/** Replaces the scenes' own lengths, which on a GPU are too short for the system's CPU clock. */
export const LENGTHS = values.frames && { warmUp: +values.frames, frames: +values.frames };
export const isSelected = (name) =>
  !positionals.length || positionals.some((part) => name.includes(part));
export const getMedian = (numbers) => numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHeader(...headings) {
  console.log();
  printRow(...headings);
  printRow(...headings.map(() => '---'));
}

/** Calls one of page.js's functions. */
export const callInPage = (page, name, argument) =>
  page.evaluate(
    async (name, argument) => (await import('/test/bench/page.js'))[name](argument),
    name,
    argument,
  );

export async function openPage(browser, origin, { size: [width, height], pixelRatio } = defaults) {
  const page = await browser.newPage();
  await page.setViewport({ width, height, deviceScaleFactor: pixelRatio });
  await page.goto(`${origin}/test/bench/index.html`);
  return page;
}
