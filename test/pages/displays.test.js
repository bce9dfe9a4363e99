// Tests that need browser launch flags or the Chrome DevTools Protocol.
import assert from 'node:assert/strict';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import sharp from 'sharp';
import { launchChrome } from '../support/chrome.js';
import { paint } from '../support/patterns.js';
import { projectRoot } from '../support/serve.js';
import { Shot } from '../support/shot.js';
import {
  startServer,
  createTempDirectory,
  openPage,
  waitForUpdates,
} from '../support/page-driver.js';

const directory = await createTempDirectory();
const origin = await startServer(directory);
await writeFile(join(directory, 'index.html'), '<!doctype html><body style="margin: 0">');

/** The screen's own values, with no conversion. */
async function takeRawScreenshot(page) {
  await waitForUpdates(page);
  const png = await page.screenshot({ optimizeForSpeed: true, captureBeyondViewport: false });
  const { data, info } = await sharp(png, { ignoreIcc: true })
    .ensureAlpha()
    .raw()
    .toBuffer({ resolveWithObject: true });
  return new Shot({ ...info, data });
}

async function mountMarkup(page, markup) {
  await page.addScriptTag({ path: join(projectRoot, 'dist/water-ripple.min.js') });
  await page.evaluate(async (markup) => {
    const { body } = document;
    body.innerHTML = markup;
    await new Promise((resolve) => body.firstChild.addEventListener('load', resolve));
  }, markup);
}

/** Starts a ripple, and freezes it half a second later. */
const freezeRipple = (page, x, y) =>
  page.$eval(
    'water-ripple',
    async (element, x, y) => {
      element.drop(x, y);
      await new Promise((resolve) => setTimeout(resolve, 500));
      element.paused = true;
      await element.updateComplete;
      for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
    },
    x,
    y,
  );

for (const renderer of ['canvas', 'webgl']) {
  test(`a Display P3 image keeps its colors under water on a P3 screen, on ${renderer}`, async (t) => {
    const browser = await launchChrome(['--force-color-profile=display-p3-d65']);
    t.after(() => browser.close());
    const page = await browser.newPage();
    await page.goto(origin);
    const url = await page.evaluate(() => {
      const context = document
        .createElement('canvas')
        .getContext('2d', { colorSpace: 'display-p3' });
      context.fillStyle = 'color(display-p3 0 1 0)';
      context.fillRect(0, 0, 300, 150);
      return context.canvas.toDataURL();
    });
    await mountMarkup(
      page,
      `<water-ripple image="${url}" renderer="${renderer}" light="0" wave="classic" duration="20"></water-ripple>`,
    );
    const atRest = await takeRawScreenshot(page);
    assert.ok(atRest.at(150, 75)[0] < 8, 'the screen shows a green beyond sRGB');
    await page.$eval('water-ripple', (element) => element.drop());
    await page.waitForFunction(
      () => document.body.firstChild.shadowRoot.querySelector('canvas')?.width > 200,
    );
    assert.ok((await takeRawScreenshot(page)).distance(atRest) <= 3);
    assert.equal(await page.$eval('water-ripple', (element) => element.activeRenderer), renderer);
  });

  test(`under a pinch zoom the water is as sharp as the image, on ${renderer}`, async (t) => {
    const { data, ...size } = paint('checks', 1800, 1200);
    await sharp(data, { raw: { ...size, channels: 4 } }).toFile(join(directory, 'checks.png'));
    const page = await openPage(t, origin, { width: 600, height: 400 });
    await mountMarkup(
      page,
      `<water-ripple image="checks.png" renderer="${renderer}" refractive-index="1" light="0.3" speed="80" duration="20" style="display: block; width: 600px"></water-ripple>`,
    );
    await freezeRipple(page, 100, 66);
    await (
      await page.createCDPSession()
    ).send('Emulation.setPageScaleFactor', { pageScaleFactor: 3 });
    await page.waitForFunction(() => {
      const canvas = document.body.firstChild.shadowRoot.querySelector('canvas');
      return canvas && Math.round(canvas.width / parseFloat(canvas.style.width)) === 3;
    });
    const { pixels } = await takeRawScreenshot(page);
    assert.ok(
      pixels.filter(({ color: [red] }) => red > 20 && red < 235).length > 100,
      'the ripple shows',
    );
    assert.equal(pixels.filter(({ color: [red] }) => red > 110 && red < 190).length, 0);
  });
}

test('a static mirror is drawn again after the GPU process restarts', async (t) => {
  // Only an accelerated 2D canvas loses its pixels.
  const gpuFlags = [
    '--use-gl=angle',
    '--use-angle=swiftshader',
    '--ignore-gpu-blocklist',
    '--enable-gpu',
  ];
  const browser = await launchChrome(gpuFlags);
  t.after(() => browser.close());
  const { data, ...size } = paint('quarters', 640, 480);
  await sharp(data, { raw: { ...size, channels: 4 } }).toFile(join(directory, 'quarters.png'));
  const page = await browser.newPage();
  await page.goto(origin);
  await mountMarkup(page, '<water-ripple image="quarters.png" horizon="50" mirror></water-ripple>');
  await page.waitForSelector('water-ripple >>> canvas');
  const expected = await takeRawScreenshot(page);
  assert.ok(expected.at(100, 300)[1] > 85, 'the reflection shows the upper half');
  await page.$eval('water-ripple >>> canvas', (canvas) =>
    canvas.addEventListener('contextrestored', () => (window.isRestored = true)),
  );
  await (await browser.target().createCDPSession()).send('Browser.crashGpuProcess');
  await page.waitForFunction(() => window.isRestored);
  assert.ok((await takeRawScreenshot(page)).distance(expected) <= 1);
});
