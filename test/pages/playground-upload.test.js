import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { unzipSync } from 'fflate';
import sharp from 'sharp';
import {
  dragMouse,
  openPlayground,
  photoPath,
  photoBytes,
  pickFile,
  clickButton,
  writeTempFile,
  siteUrl,
  siteDirectory,
  getStageProperty,
  getText,
  typeText,
  waitForNotice,
  waitForStageProperty,
} from '../support/playground.js';
import {
  assertRipples,
  startServer,
  createTempDirectory,
  openPage,
  writeFiles,
} from '../support/page-driver.js';

const LAKE = '#v=1&image=pictures/lake.webp&mask=pictures/lake-mask.png&horizon=47&alt=Mine';
const getImageSettings = (page) =>
  Promise.all(['image', 'mask', 'horizon', 'alt'].map((name) => getStageProperty(page, name)));

/** Downloads the working page, and unpacks it into an empty directory. */
async function downloadAndExtract(page) {
  const [downloadPath, directory] = [await createTempDirectory(), await createTempDirectory()];
  await page.browserContext().setDownloadBehavior({ policy: 'allow', downloadPath });
  await page.click('#download');
  const zip = join(downloadPath, 'water-ripple.zip');
  for (let i = 0; i < 300 && !existsSync(zip); i++) await sleep(50);
  const files = unzipSync(await readFile(zip));
  await writeFiles(directory, files);
  return { directory, files };
}

/** Whether a mask is opaque at each of some points, given as fractions of its size. */
async function sampleMask(png, ...points) {
  const { data, info } = await sharp(png)
    .extractChannel('alpha')
    .raw()
    .toBuffer({ resolveWithObject: true });
  return points.map(
    ([x, y]) => data[Math.floor(y * info.height) * info.width + Math.floor(x * info.width)] > 127,
  );
}

/** Resolves to the first request for a file, which stays pending until its `continue()`. */
function deferRequest(page, name) {
  page.setRequestInterception(true);
  return new Promise((resolve) =>
    page.on('request', (request) =>
      new URL(request.url()).pathname.endsWith(name) ? resolve(request) : request.continue(),
    ),
  );
}

const getStageMask = async (page) =>
  Buffer.from((await getStageProperty(page, 'mask')).split(',')[1], 'base64');

test('a photo gets a horizon and a mask, persists across a reload, and is exported as a working page', async (t) => {
  const page = await openPlayground(t);
  await page.waitForNetworkIdle();
  const requests = [];
  page.on('request', (request) => request.url().startsWith('http') && requests.push(request.url()));
  await pickFile(page, photoPath);
  await waitForStageProperty(page, 'image', /^blob:/);
  await clickButton(page, 'Set horizon');
  await dragMouse(page, '.on-picture', [0.5, 0.55], [0.5, 0.3]);
  assert.equal(await getStageProperty(page, 'horizon'), 30);
  await page.focus('[role=slider]');
  await page.keyboard.press('ArrowDown');
  await clickButton(page, 'Paint land');
  await dragMouse(page, '.on-picture', [0.1, 0.5], [0.9, 0.5]);
  await dragMouse(page, '.on-picture', [0.1, 0.7], [0.9, 0.7]);
  await clickButton(page, 'Undo');
  await clickButton(page, 'Paint water');
  await dragMouse(page, '.on-picture', [0.5, 0.5], [0.5, 0.5]);
  const alt = '"><img src=x onerror=alert(1)> &amp; more';
  await typeText(page, '#alt', alt);
  assert.deepEqual(requests, []);

  await page.waitForFunction(() => location.hash.includes('more'));
  await page.reload();
  await waitForStageProperty(page, 'image', /^blob:/);
  const { directory, files } = await downloadAndExtract(page);
  const needed = ['water-ripple.min.js', 'My lake #1.jpg', 'My lake #1-mask.png'];
  assert.deepEqual(Object.keys(files), [...needed, 'index.html']);
  for (const name of needed) assert.ok((await getText(page, '#needs')).includes(name));
  assert.ok(photoBytes.equals(files[needed[1]]));
  assert.deepEqual(
    await sampleMask(files[needed[2]], [0.2, 0.5], [0.8, 0.5], [0.5, 0.5], [0.2, 0.7]),
    [false, false, true, true],
  );

  await page
    .browserContext()
    .overridePermissions(siteUrl, ['clipboard-read', 'clipboard-sanitized-write']);
  await page.click('#copy');
  await page.waitForSelector('::-p-text(Copied)');
  await writeFiles(directory, {
    'pasted.html': await page.evaluate(() => navigator.clipboard.readText()),
  });
  const origin = await startServer(directory);
  for (const url of [
    origin,
    `${origin}/pasted.html`,
    pathToFileURL(join(directory, 'index.html')).href,
  ]) {
    const exportedPage = await openPage(t, url);
    assert.deepEqual(
      await exportedPage.$eval('water-ripple', ({ alt, horizon }) => [alt, horizon]),
      [alt, 30.5],
    );
    await assertRipples(exportedPage);
  }
});

test("the download of a built-in image has it, and its mask with a visitor's strokes", async (t) => {
  const page = await openPlayground(t, LAKE);
  const plain = await downloadAndExtract(page);
  assert.deepEqual(Object.keys(plain.files), [
    'water-ripple.min.js',
    'lake.webp',
    'lake-mask.png',
    'index.html',
  ]);
  await assertRipples(await openPage(t, await startServer(plain.directory)));
  await clickButton(page, 'Paint land');
  await dragMouse(page, '.on-picture', [0.6, 0.8], [0.9, 0.8]);
  const { files } = await downloadAndExtract(page);
  assert.deepEqual(await sampleMask(files['lake-mask.png'], [0.02, 0.95], [0.7, 0.8], [0.7, 0.6]), [
    false,
    false,
    true,
  ]);
  await clickButton(page, 'All land');
  assert.deepEqual(await sampleMask(await getStageMask(page), [0, 0], [0.99, 0.99], [0.7, 0.6]), [
    false,
    false,
    false,
  ]);
});

test('a shared configuration asks for its photo, and keeps its horizon and mask until one is chosen', async (t) => {
  const page = await openPlayground(
    t,
    '#v=1&photo=9-theirs.jpg&horizon=30&depth=70&paint=l2sdwdw&mask=gone.png',
  );
  await waitForNotice(page, 'theirs.jpg');
  assert.equal(await getStageProperty(page, 'depth'), 70);
  await clickButton(page, 'honey');
  await typeText(page, '#depth-exactly', '71');
  await page.waitForFunction(() => location.hash.includes('depth=71'));
  await page.reload();
  await waitForNotice(page, 'theirs.jpg');
  await pickFile(page, photoPath);
  await waitForNotice(page, 'gone.png');
  assert.match(await getStageProperty(page, 'image'), /^blob:/);
  assert.equal(await getStageProperty(page, 'horizon'), 30);
  assert.deepEqual(await sampleMask(await getStageMask(page), [0.5, 0.5], [0.5, 0.9]), [
    false,
    true,
  ]);
});

test('while its image loads, a configuration can be edited or canceled', async (t) => {
  const page = await openPage(t, 'about:blank');
  await writeFiles(siteDirectory, { 'slow.jpg': photoBytes });
  const deferredRequest = deferRequest(page, 'slow.jpg');
  await page.goto(`${siteUrl}#v=1&image=slow.jpg&horizon=68`, { waitUntil: 'domcontentloaded' });
  await waitForNotice(page, 'Loading');
  await clickButton(page, 'Cancel');
  await waitForStageProperty(page, 'image', /tiles/);
  await page.evaluate(() => (location.hash += '&depth=9'));
  await waitForNotice(page, 'Loading');
  await clickButton(page, 'honey');
  assert.match(await page.evaluate(() => location.hash), /slow.jpg.*speed=60.*horizon=68/);
  await (await deferredRequest).continue();
  await waitForStageProperty(page, 'image', /slow/);
  assert.deepEqual(
    [await getStageProperty(page, 'speed'), await getStageProperty(page, 'horizon')],
    [60, 68],
  );
});

for (const tool of ['Paint land', 'Set horizon']) {
  test(`Back in the middle of "${tool}" leaves the earlier image as it was`, async (t) => {
    const page = await openPlayground(t, LAKE);
    const before = await getImageSettings(page);
    await pickFile(page, photoPath);
    await waitForStageProperty(page, 'image', /^blob:/);
    await clickButton(page, tool);
    await page.mouse.move(380, 400);
    await page.mouse.down();
    await page.mouse.move(400, 420);
    await page.goBack();
    await waitForStageProperty(page, 'image', /lake.webp/);
    await page.mouse.move(440, 460);
    await page.mouse.up();
    assert.deepEqual(await getImageSettings(page), before);
  });
}

test('the water of a portrait photo stays in view, on the stage and on the page', async (t) => {
  const page = await openPlayground(t);
  await pickFile(page, photoPath);
  await waitForStageProperty(page, 'image', /^blob:/);
  await typeText(page, '#horizon-exactly', '76');
  const exportedPage = await openPage(
    t,
    await startServer((await downloadAndExtract(page)).directory),
  );
  for (const currentPage of [page, exportedPage]) {
    await currentPage.$eval('water-ripple', (water) => water.clear());
    await currentPage.mouse.click(400, 650);
    await currentPage.waitForSelector('water-ripple:state(rippling)', { timeout: 5000 });
  }
});

test('the lake preset asks for the horizon of a photo, and the same file can be picked again', async (t) => {
  const page = await openPlayground(t, '#v=1', { width: 820, height: 600 });
  await pickFile(page, photoPath);
  await waitForStageProperty(page, 'image', /^blob:/);
  await clickButton(page, 'lake');
  await page.waitForSelector('.horizon-tool');
  assert.match(await getStageProperty(page, 'image'), /^blob:/);
  await page.click('.pictures button');
  await waitForStageProperty(page, 'image', /tiles/);
  await pickFile(page, photoPath);
  await waitForStageProperty(page, 'image', /^blob:/);
});

test('a dropped file becomes the source, and a drag on the stage does not change it', async (t) => {
  const page = await openPlayground(t, LAKE);
  const before = await getImageSettings(page);
  await dragMouse(page, '#stage', [0.3, 0.3], [0.7, 0.6]);
  await page.waitForNetworkIdle();
  assert.deepEqual(await getImageSettings(page), before);
  const session = await page.createCDPSession();
  const data = { items: [], files: [photoPath], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await session.send('Input.dispatchDragEvent', { type, x: 300, y: 300, data });
  await page.waitForSelector('#snippet::-p-text(My%20lake%20%231.jpg)');
});

test('an invalid file, URL or mask keeps the image, and shows a notice in the viewport', async (t) => {
  const page = await openPlayground(t, LAKE, { width: 390, height: 700 });
  await page.click('summary');
  const before = await getImageSettings(page);
  const png = await sharp(photoPath).png().toBuffer();
  const pickTempFile = async (name, content) => pickFile(page, await writeTempFile(name, content));
  for (const [message, action] of [
    ['notes.txt is not a picture', () => pickTempFile('notes.txt', 'Dear diary')],
    ['empty.jpg is empty', () => pickTempFile('empty.jpg', '')],
    ['start.jpg is damaged', () => pickTempFile('start.jpg', photoBytes.subarray(0, 200))],
    [
      'half.jpg is damaged',
      () => pickTempFile('half.jpg', photoBytes.subarray(0, photoBytes.length >> 1)),
    ],
    ['half.png is damaged', () => pickTempFile('half.png', png.subarray(0, png.length >> 1))],
    ['Save it as a JPEG', () => pickTempFile('phone.heic', 'ftypheic')],
    ['answered 404', () => typeText(page, '#image', 'missing.jpg')],
    ['the picture itself', () => typeText(page, '#image', 'hero.html')],
    ['Choose the file', () => typeText(page, '#image', 'C:/Photos/lake.jpg')],
    ['answered 404', () => typeText(page, '#mask', 'missing.png')],
    ['no transparent part', () => typeText(page, '#mask', 'pictures/tiles.webp')],
  ]) {
    await action();
    assert.ok(await (await waitForNotice(page, message)).isIntersectingViewport(), message);
    assert.deepEqual(await getImageSettings(page), before, message);
    await clickButton(page, 'Close');
  }
});

test('a URL may omit its scheme, be retried, or be superseded while it loads', async (t) => {
  const page = await openPlayground(t, LAKE);
  await typeText(page, '#image', ` ${siteUrl.replace('http://', '')}late.jpg `);
  await waitForNotice(page, 'answered 404');
  await writeFiles(siteDirectory, { 'late.jpg': photoBytes, 'slow.jpg': photoBytes });
  await clickButton(page, 'Try again');
  await waitForStageProperty(page, 'image', /^http:.*late/);

  const deferredRequest = deferRequest(page, 'slow.jpg');
  await typeText(page, '#image', 'slow.jpg');
  await waitForNotice(page, 'Loading');
  assert.match(await getStageProperty(page, 'image'), /late/);
  await page.click('.pictures button');
  await waitForStageProperty(page, 'image', /tiles/);
  await (await deferredRequest).continue();
  await page.waitForNetworkIdle();
  assert.match(await getStageProperty(page, 'image'), /tiles/);
  assert.equal(await getText(page, '#notice'), '');
});

test("WordPress's classes give the same settings, and the plugin can be downloaded", async (t) => {
  const page = await openPlayground(
    t,
    `${LAKE}&refractive-index=1.5&trigger=press+drag&mirror=true`,
  );
  await clickButton(page, 'WordPress');
  const classes = await getText(page, '#snippet');
  assert.match(await getText(page, '#needs'), /cannot carry the mask/);
  const plugin = await fetch(await page.$eval('a::-p-text(the plugin)', ({ href }) => href));
  assert.ok(unzipSync(new Uint8Array(await plugin.arrayBuffer()))['water-ripple/water-ripple.php']);
  await writeFiles(siteDirectory, {
    'classes.html': `<script src="water-ripple.min.js" data-wrap=".ripple"></script><img class="${classes}" src="pictures/lake.webp">`,
  });
  const post = await openPage(t, `${siteUrl}classes.html`);
  assert.deepEqual(
    await post.$eval('water-ripple', (it) => [
      it.horizon,
      it.refractiveIndex,
      it.trigger,
      it.mirror,
    ]),
    [47, 1.5, 'press drag', true],
  );
});
