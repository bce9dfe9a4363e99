// Checks how a bundler has split the package. Its file names are opaque, so code is found by content.
import assert from 'node:assert/strict';
import { assertRipples, waitForUpdates } from './page-driver.js';

/** For each part of the package, a string that occurs only there and survives minification. */
const MARKERS = {
  element: 'is invalid; using',
  engine: 'Rendering failed, so no water is drawn.',
  wind: 'cycles',
};

/** The keys of `MARKERS` that occur in the scripts that `page` has requested. */
async function getRequestedParts(page) {
  await page.waitForFunction(() => customElements.get('water-ripple'));
  await waitForUpdates(page);
  await page.waitForNetworkIdle({ idleTime: 100 });
  const code = await page.evaluate(async () => {
    const urls = performance.getEntriesByType('resource').map(({ name }) => name);
    const scriptUrls = new Set(urls.filter((url) => new URL(url).pathname.endsWith('.js')));
    return (
      await Promise.all([...scriptUrls].map(async (url) => (await fetch(url)).text()))
    ).join();
  });
  return Object.keys(MARKERS).filter((part) => code.includes(MARKERS[part]));
}

/** `page` must import the package and contain no element. */
export async function assertEngineIsNotRequested(page) {
  assert.deepEqual(await getRequestedParts(page), ['element']);
}

/** `page` must contain an element without `wind`. */
export async function assertWindLoadsOnDemand(page) {
  await assertRipples(page);
  assert.deepEqual(await getRequestedParts(page), ['element', 'engine']);
  await page.$eval('water-ripple', (element) => (element.wind = 1));
  assert.deepEqual(await getRequestedParts(page), ['element', 'engine', 'wind']);
}
