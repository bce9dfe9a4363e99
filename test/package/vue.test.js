import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { assertEngineIsNotRequested, assertWindLoadsOnDemand } from '../support/code-splitting.js';
import {
  assertRipples,
  readDocFiles,
  startServer,
  openPage,
  writeFiles,
} from '../support/page-driver.js';
import { ALT, createProject, createPlaygroundFiles, getProperties, runCommand } from './project.js';

const directory = await createProject(['vue@3.5', 'vite@8.4', '@vitejs/plugin-vue@6'], {
  ...(await readDocFiles('docs/frameworks.md')),
  ...(await createPlaygroundFiles('Vue', 'snippet', 'Water.vue')),
  'Unset.vue': `<script setup>
    import { ref } from 'vue';
    const isSet = ref(false);
    </script>
    <template>
      <water-ripple image="/lake.jpg" :depth="isSet ? 90 : undefined" :wavelength="undefined" :wave="undefined"
        :refractiveIndex="isSet ? 2 : null" bounce @click="isSet = !isSet" />
    </template>`,
  'app.js': `import { createSSRApp, h, ref } from 'vue';
    import Lake from './Lake.vue';
    import Water from './snippet/Water.vue';
    import Unset from './Unset.vue';
    export const route = ref();
    export const createApp = (name) => {
      route.value = name;
      return createSSRApp(() => h({ Lake, Water, Unset }[route.value] ?? 'p'));
    };`,
  'server.js': `import { renderToString } from 'vue/server-renderer';
    import { createApp } from './app.js';
    console.log(await renderToString(createApp(process.argv[2])));`,
  // A separate app, because the playground's snippet bundles the classic script, which has everything.
  'split/index.html': `<!doctype html><script type="module">import 'water-ripple';</script><!--app-->`,
  'index.html': `<!doctype html><main><!--app--></main><script type="module">
    import { createApp, route } from './app.js';
    createApp(location.pathname.slice(1, -5)).mount('main');
    window.route = route;
    </script>`,
});
runCommand(directory, 'npx', 'vite', 'build');
runCommand(directory, 'npx', 'vite', 'build', '--ssr', 'server.js', '--outDir', 'ssr');
const site = join(directory, 'dist');
const template = await readFile(join(site, 'index.html'), 'utf8');
const origin = await startServer(site);

async function openServerRendered(t, name) {
  const markup = runCommand(directory, process.execPath, 'ssr/server.js', name).trim();
  assert.equal(markup.startsWith('<water-ripple'), name !== 'Home');
  await writeFiles(site, { [`${name}.html`]: template.replace('<!--app-->', markup) });
  return openPage(t, `${origin}/${name}.html`);
}

const navigationModes = {
  hydration: openServerRendered,
  async navigation(t, name) {
    const page = await openServerRendered(t, 'Home');
    await page.evaluate((name) => (window.route.value = name), name);
    return page;
  },
};

for (const [name, navigate] of Object.entries(navigationModes)) {
  test(`after ${name}, the documented component receives events and changes settings`, async (t) => {
    const page = await navigate(t, 'Lake');
    assert.deepEqual(await getProperties(page, 'refractiveIndex', 'wind', 'controls'), [
      1.5,
      1,
      true,
    ]);
    await assertRipples(page);
    assert.deepEqual(await getProperties(page, 'refractiveIndex', 'innerText'), [2, '1']);
  });

  test(`after ${name}, the playground's snippet ripples, and its text stays text`, async (t) => {
    const page = await navigate(t, 'Water');
    assert.deepEqual(await getProperties(page, 'alt', 'wind', 'controls'), [ALT, 1, true]);
    await assertRipples(page);
  });

  test(`after ${name}, undefined means the default, with no warning`, async (t) => {
    const page = await navigate(t, 'Unset');
    await page.waitForNetworkIdle();
    for (const [depth, index] of [
      [40, 1.3333],
      [90, 2],
      [40, 1.3333],
    ]) {
      assert.deepEqual(
        await getProperties(page, 'depth', 'refractiveIndex', 'wavelength', 'wave', 'bounce'),
        [depth, index, 30, 'natural', true],
      );
      await page.click('water-ripple');
    }
  });
}

describe('with Vite', async () => {
  const splitSite = join(directory, 'split/dist');
  runCommand(join(directory, 'split'), 'npx', 'vite', 'build');
  const html = await readFile(join(splitSite, 'index.html'), 'utf8');
  await writeFiles(splitSite, {
    'plain.html': html.replace('<!--app-->', '<water-ripple image="/lake.jpg"></water-ripple>'),
    'lake.jpg': await readFile(join(site, 'lake.jpg')),
  });
  const splitOrigin = await startServer(splitSite);

  test('a page without the element does not request the engine', async (t) => {
    await assertEngineIsNotRequested(await openPage(t, splitOrigin));
  });

  test("the wind's code is requested only once wind is set", async (t) => {
    await assertWindLoadsOnDemand(await openPage(t, `${splitOrigin}/plain.html`));
  });
});
