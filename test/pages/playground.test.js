import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { CONFIG_SETTING_NAMES } from '../../.cache/playground/demo/playground/config.js';
import { presets } from '../../.cache/playground/demo/playground/presets.js';
import {
  openPlayground,
  clickButton,
  siteDirectory,
  getStageProperty,
  getText,
  typeText,
  waitForNotice,
  waitForStageProperty,
} from '../support/playground.js';
import { projectRoot } from '../support/serve.js';
import { assertRipples, takeScreenshot, openPage } from '../support/page-driver.js';

const waitForHash = (page, text) =>
  page.waitForFunction((text) => location.hash.includes(text), {}, text);
const getValue = (page, selector) => page.$eval(selector, ({ value }) => value);

test('the playground opens on a pool in wind, with a labeled control for every setting and no axe violations', async (t) => {
  const page = await openPlayground(t, '');
  await page.waitForSelector('#stage:state(rippling)');
  assert.ok((await getStageProperty(page, 'wind')) > 0);
  await page.click('#stage >>> [part=pause]');
  await page.click('summary');
  for (const name of CONFIG_SETTING_NAMES) assert.ok(await page.$(`#panel #${name}`), name);
  await page.addScriptTag({ path: join(projectRoot, 'node_modules/axe-core/axe.min.js') });
  for (const tool of ['Set horizon', 'Paint land']) {
    await clickButton(page, tool);
    const violations = await page.evaluate(async () => (await window.axe.run()).violations);
    assert.deepEqual(
      violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
      [],
    );
  }
});

test('each preset sets its water and its image', async (t) => {
  const page = await openPlayground(t, '#v=1', { width: 820, height: 400 });
  assert.deepEqual(Object.keys(presets), [
    'pool',
    'lake',
    'rain',
    'pond',
    'honey',
    'glass',
    'classic',
  ]);
  for (const [name, { water, imageConfig }] of Object.entries(presets)) {
    await clickButton(page, name);
    await page.waitForSelector(`[aria-pressed=true]::-p-text(${name})`);
    for (const [setting, value] of Object.entries({ ...water, horizon: imageConfig.horizon }))
      assert.equal(await getStageProperty(page, setting), value);
    assert.ok((await getStageProperty(page, 'image')).endsWith(imageConfig.image));
  }
});

test('of two quick presets the later wins, though only the earlier has an image to load', async (t) => {
  const page = await openPlayground(t);
  await page.$$eval('.presets button', (buttons) => {
    for (const name of ['honey', 'glass'])
      buttons.find(({ textContent }) => textContent.includes(name)).click();
  });
  await page.waitForNetworkIdle();
  assert.equal(await getStageProperty(page, 'speed'), presets.glass.water.speed);
});

test('a configuration persists across a reload, a visit to an example, and a reset that Back undoes', async (t) => {
  const page = await openPlayground(t);
  await clickButton(page, 'honey');
  await waitForHash(page, 'pebbles');
  await typeText(page, '#depth-exactly', '77');
  await page.click('#bounce');
  await page.select('#wave', 'classic');
  await waitForHash(page, 'classic');
  const assertKept = async () => {
    await waitForStageProperty(page, 'image', /pebbles/);
    for (const [name, value] of Object.entries({ depth: 77, speed: 60, wave: 'classic' })) {
      assert.equal(await getStageProperty(page, name), value);
      assert.equal(await getValue(page, `#${name}`), String(value));
    }
    assert.ok((await getStageProperty(page, 'bounce')) && (await page.$('#bounce:checked')));
  };
  await page.reload();
  await assertKept();
  await Promise.all([page.waitForNavigation(), page.click('a::-p-text(A gallery)')]);
  await page.goBack();
  await assertKept();
  await clickButton(page, 'Reset');
  await waitForStageProperty(page, 'image', /tiles/);
  assert.equal(await getStageProperty(page, 'bounce'), false);
  await page.goBack();
  await assertKept();
});

test('markup in the URL is treated as text, and the valid settings still apply', async (t) => {
  const alt = '"><img id=made src=x>';
  const fields = new URLSearchParams({
    v: 1,
    alt,
    image: 'pictures/lake.webp',
    mask: 'javascript:alert(1)',
    depth: alt,
    speed: 99,
    target: 'body',
  });
  const page = await openPlayground(t, `#${fields}`);
  await waitForNotice(page, 'not a web address');
  for (const [name, value] of Object.entries({ alt, mask: '', depth: 40, speed: 99, target: '' }))
    assert.equal(await getStageProperty(page, name), value);
  assert.equal(await page.$('#made'), null);
});

test('numbers are read as people type them, and a slider finds its default again', async (t) => {
  const page = await openPlayground(t);
  await typeText(page, '#refractiveIndex-exactly', '1,5');
  assert.equal(await getStageProperty(page, 'refractiveIndex'), 1.5);
  await typeText(page, '#refractiveIndex-exactly', 'thick');
  await waitForNotice(page, 'from 1 to 3');
  assert.equal(await getValue(page, '#refractiveIndex-exactly'), '1.5');
  await page.focus('#refractiveIndex');
  for (let i = 0; i < 17; i++) await page.keyboard.press('ArrowLeft');
  assert.equal(await getStageProperty(page, 'refractiveIndex'), 1.3333);

  await typeText(page, '#horizon-exactly', '60%');
  assert.match(await getText(page, '#snippet'), /horizon="60"/);
  await typeText(page, '#horizon-exactly', '');
  assert.equal(await getStageProperty(page, 'horizon'), null);
});

test('a slider that is held shows one ripple, from its first step', async (t) => {
  const page = await openPlayground(t, '#v=1&duration=20&speed=10');
  await page.waitForSelector('#stage:state(rippling)');
  await page.$eval('#stage', (stage) => {
    stage.clear();
    window.ripples = 0;
    stage.addEventListener('ripple', () => window.ripples++);
  });
  await page.$eval('#depth', (slider) => slider.dispatchEvent(new Event('input')));
  await page.waitForSelector('#stage:state(rippling)');
  await page.focus('#depth');
  for (let i = 0; i < 20; i++) await page.keyboard.down('ArrowRight');
  assert.equal(await page.evaluate(() => window.ripples), 1);
  await waitForHash(page, 'depth=60');
});

test('the cross-section follows the settings', async (t) => {
  const page = await openPlayground(t);
  const readShift = async () => Number(/shift ([\d.]+)/.exec(await getText(page, 'figure'))[1]);
  const baseline = await readShift();
  await typeText(page, '#depth-exactly', '80');
  assert.ok(Math.abs((await readShift()) / baseline - 2) < 0.1);
  await typeText(page, '#refractiveIndex-exactly', '1');
  assert.equal(await readShift(), 0);
});

for (const query of [
  'depth=110&wavelength=120&refractive-index=1.9',
  'wave=classic',
  'depth=200',
  'wavelength=500&strength=3&depth=0',
]) {
  test(`the playground fits a phone 320 px wide, with long sliders and a whole diagram, at ${query}`, async (t) => {
    const page = await openPlayground(t, `#v=1&${query}`, {
      width: 320,
      height: 700,
      isMobile: true,
    });
    const getBoxes = (selector) =>
      page.$$eval(selector, (all) => all.map((node) => node.getBoundingClientRect().toJSON()));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    for (const { width } of await getBoxes('[type=range]')) assert.ok(width > 250);
    const [frame, water, ...labels] = await getBoxes('svg, svg .body, figcaption span');
    assert.ok(water.top >= frame.top && water.bottom <= frame.bottom);
    const overlaps = (a, b) =>
      a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    assert.equal(labels.length, 4);
    for (const label of labels)
      assert.equal(labels.filter((other) => overlaps(label, other)).length, 1);
  });
}

test('the stage shows a focus ring on keyboard focus', async (t) => {
  const page = await openPlayground(t);
  await page.waitForSelector('#stage:state(rippling)');
  await page.$eval('#stage', (stage) => stage.clear());
  const before = await takeScreenshot(page);
  await page.keyboard.press('Tab');
  assert.ok((await takeScreenshot(page)).count(before, 40) > 6000);
});

test('from a file: URL the playground ripples, and explains why the download is unavailable', async (t) => {
  const page = await openPage(t, `${pathToFileURL(join(siteDirectory, 'index.html')).href}#v=1`);
  await waitForStageProperty(page, 'image', /./);
  await assertRipples(page);
  assert.equal(await getStageProperty(page, 'activeRenderer'), 'rings');
  await page.click('#download');
  await waitForNotice(page, 'opened from disk');
});
