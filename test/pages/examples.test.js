import assert from 'node:assert/strict';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { SLOW } from '../support/matrix.js';
import { photoBytes, clickButton, siteUrl } from '../support/playground.js';
import { projectRoot } from '../support/serve.js';
import {
  assertRipples,
  startServer,
  createTempDirectory,
  takeScreenshot,
  openPage,
  writeFiles,
} from '../support/page-driver.js';

/** For tests that do not depend on the size. The cost of a frame is proportional to the area. */
const SMALL_VIEWPORT = { width: 640, height: 800 };

const readProjectFile = (path, encoding) => readFile(join(projectRoot, path), encoding);

/** Opens a page from a directory that holds only it, the script, and other images than its own. */
async function openStandaloneCopy(context, html) {
  const directory = await createTempDirectory();
  await writeFiles(directory, {
    'index.html': html
      .replace(/(pictures\/)?([\w-]+)\.(webp|jpg)/g, 'photo.jpg?$2')
      .replace(/(pictures\/)?koi\.\w+/, 'film.webm'),
    'water-ripple.min.js': await readProjectFile('dist/water-ripple.min.js'),
    'photo.jpg': photoBytes,
    'film.webm': await readProjectFile('demo/pictures/koi.webm'),
  });
  return openPage(context, await startServer(directory), SMALL_VIEWPORT);
}

async function assertWorks(page) {
  if (!(await page.$('water-ripple[transition]'))) return assertRipples(page);
  await page.waitForNetworkIdle();
  const getImageUrl = () => page.$eval('water-ripple', ({ image }) => image);
  const first = await getImageUrl();
  await clickButton(page, 'Next picture');
  await page.waitForSelector('water-ripple:state(rippling)');
  assert.notEqual(await getImageUrl(), first);
}

// Read before any test is defined: `after` hooks run as soon as the defined tests have finished.
const exampleNames = await readdir(join(projectRoot, 'demo/examples'));
const recipes = (await readProjectFile('docs/recipes.md', 'utf8')).split('\n## ').slice(1);

for (const name of exampleNames) {
  test(`the example ${name} ripples in the site, and as a standalone copy with another photo`, async (t) => {
    await assertWorks(await openPage(t, siteUrl + name, SMALL_VIEWPORT));
    await assertWorks(
      await openStandaloneCopy(t, await readProjectFile(`demo/examples/${name}`, 'utf8')),
    );
  });
}

for (const recipe of recipes) {
  test(`the recipe "${recipe.split('\n')[0]}" ripples in an empty directory`, SLOW, async (t) => {
    await assertWorks(
      await openStandaloneCopy(t, `<!doctype html>${/```html\n(.*?)```/s.exec(recipe)[1]}`),
    );
  });
}

test('a press leaves the video playing, and its button pauses it', async (t) => {
  const page = await openPage(t, `${siteUrl}video.html`);
  await page.waitForFunction(() => document.querySelector('video').currentTime > 0);
  await page.click('video');
  assert.ok(await page.$eval('video', ({ paused, controls }) => !paused && !controls));
  await clickButton(page, 'Pause');
  assert.ok(await page.$eval('video', ({ paused }) => paused));
});

test("the lake's rain can be stopped", async (t) => {
  const page = await openPage(t, `${siteUrl}lake.html`, { width: 600, height: 400 });
  await page.waitForSelector('water-ripple:state(rippling)');
  await page.click('>>> [part=pause]');
  await page.waitForNetworkIdle();
  assert.equal((await takeScreenshot(page)).count(await takeScreenshot(page)), 0);
});

for (const viewport of [
  { width: 1200, height: 800 },
  { width: 390, height: 800, isMobile: true },
]) {
  test(
    `the hero example shifts no layout at ${viewport.width}px, with or without pointer movement`,
    SLOW,
    async (t) => {
      const page = await openPage(t, `${siteUrl}hero.html`, viewport);
      await page.waitForSelector('water-ripple:state(rippling)');
      await page.waitForSelector('water-ripple:not(:state(rippling))');
      await page.mouse.move(10, 100);
      await page.mouse.move(viewport.width - 10, 700, { steps: 40 });
      await page.waitForSelector('water-ripple:state(rippling)');
      await page.waitForSelector('water-ripple:not(:state(rippling))');
      const shifts = await page.evaluate(() => {
        const observer = new PerformanceObserver(() => {});
        observer.observe({ type: 'layout-shift', buffered: true });
        return observer.takeRecords().map(({ value }) => value);
      });
      assert.deepEqual(shifts, []);
    },
  );
}
