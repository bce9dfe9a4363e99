import { cp, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { paint } from './patterns.js';
import { projectRoot } from './serve.js';
import { startServer, createTempDirectory, openPage } from './page-driver.js';

// A copy in a subdirectory shows that the site needs nothing but itself.
const root = await createTempDirectory();
export const siteDirectory = join(root, 'some directory');
await cp(join(projectRoot, 'dist/site'), siteDirectory, { recursive: true });
export const siteUrl = `${await startServer(root)}/some%20directory/`;

/** A portrait JPEG, unlike the demo's own images. */
export const photoPath = join(root, 'My lake #1.jpg');
await sharp(paint('lines', 600, 800).data, {
  raw: { width: 600, height: 800, channels: 4 },
}).toFile(photoPath);
export const photoBytes = await readFile(photoPath);

export async function writeTempFile(name, content) {
  await writeFile(join(root, name), content);
  return join(root, name);
}

export const getText = (page, selector) =>
  page.$eval(selector, ({ textContent }) => textContent.trim());
export const getStageProperty = (page, name) =>
  page.$eval('#stage', (stage, name) => stage[name], name);
export const clickButton = (page, label) => page.click(`button::-p-text(${label})`);

export const waitForStageProperty = (page, name, pattern) =>
  page.waitForFunction(
    (name, source) => new RegExp(source).test(document.querySelector('#stage')[name]),
    {},
    name,
    pattern.source,
  );

export const waitForNotice = (page, text) => page.waitForSelector(`#notice ::-p-text("${text}")`);

/** Still water by default, since wind would take the time of a machine with no GPU. */
export async function openPlayground(context, fragment = '#v=1', viewport) {
  const page = await openPage(context, siteUrl + fragment, viewport);
  await waitForStageProperty(page, 'image', /./);
  return page;
}

export async function typeText(page, selector, text) {
  await page.click(selector, { count: 3 });
  await page.keyboard.press('Backspace');
  await page.keyboard.type(`${text}\n`);
}

export async function pickFile(page, path) {
  const [chooser] = await Promise.all([page.waitForFileChooser(), clickButton(page, 'Your photo')]);
  await chooser.accept([path]);
}

/** Drags the mouse between two points, given as fractions of a box. */
export async function dragMouse(page, selector, from, to) {
  const { x, y, width, height } = await (await page.waitForSelector(selector)).boundingBox();
  const toPagePoint = ([fractionX, fractionY]) => [x + fractionX * width, y + fractionY * height];
  await page.mouse.move(...toPagePoint(from));
  await page.mouse.down();
  await page.mouse.move(...toPagePoint(to), { steps: 6 });
  await page.mouse.up();
}
