import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { runInNewContext } from 'node:vm';
import { build } from 'esbuild';
import sharp from 'sharp';
import { bundleApp, getConsumerPath } from '../support/bundle.js';
import { assertEngineIsNotRequested, assertWindLoadsOnDemand } from '../support/code-splitting.js';
import { SLOW } from '../support/matrix.js';
import { projectRoot } from '../support/serve.js';
import {
  assertRipples,
  readDocCodeBlock,
  startServer,
  createTempDirectory,
  openPage,
  writeFiles,
} from '../support/page-driver.js';

// Inside the project, so that `water-ripple` resolves to it.
const cacheDirectory = join(projectRoot, '.cache/manual');
await mkdir(cacheDirectory, { recursive: true });
const lakePath = join(projectRoot, 'demo/pictures/lake.webp');
const { exports } = JSON.parse(await readFile(join(projectRoot, 'package.json')));
// The split build bundles Lit's browser code, so it runs only in a browser.
const entries = Object.keys(exports).filter(
  (name) => !name.endsWith('.json') && !name.startsWith('./dist/browser/'),
);

for (const app of ['react.tsx', 'vue.ts']) {
  test(`${app} binds properties, children and events`, async (t) => {
    const directory = await createTempDirectory();
    await bundleApp(getConsumerPath(app), directory);
    const page = await openPage(t, await startServer(directory));
    const getState = () =>
      page.$eval('water-ripple', (element) => [
        element.refractiveIndex,
        element.bounce,
        element.innerText,
      ]);
    await page.waitForSelector('output', { visible: true });
    assert.deepEqual(await getState(), [1.5, true, '0']);
    await assertRipples(page);
    assert.deepEqual(await getState(), [2, false, '200']);
  });
}

for (const compiler of ['tsc', 'tsc6']) {
  test(
    `strict TypeScript consumers compile with ${compiler}`,
    compiler === 'tsc6' ? SLOW : {},
    () => {
      const command = `npx ${compiler} --project test/support/consumer`;
      const { status, stdout } = spawnSync(command, { cwd: projectRoot, shell: true });
      assert.equal(status, 0, String(stdout));
    },
  );
}

test('every entry imports in bare Node, and only the main one registers the tag', async () => {
  for (const entry of entries) {
    const script = `await import('water-ripple${entry.slice(1)}'); console.log(!!globalThis.customElements?.get('water-ripple'))`;
    const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], {
      cwd: projectRoot,
    });
    assert.equal(String(output).trim(), String(entry === '.'), entry);
  }
});

for (const condition of ['edge-light', 'workerd', 'worker']) {
  test(`every entry imports on an edge runtime that asks for ${condition}`, async () => {
    const contents = entries
      .map(
        (entry, i) =>
          `import * as all${i} from 'water-ripple${entry.slice(1)}'; names.push(Object.keys(all${i}));`,
      )
      .join('');
    const { outputFiles } = await build({
      stdin: { contents, resolveDir: projectRoot },
      conditions: [condition],
      bundle: true,
      write: false,
      logLevel: 'error',
    });
    const names = [];
    runInNewContext(outputFiles[0].text, { names });
    assert.deepEqual([...names[0]], Object.keys(await import('water-ripple')));
  });
}

test('the documented kernel example renders a frame', async () => {
  await writeFile(
    join(cacheDirectory, 'kernel.js'),
    await readDocCodeBlock('docs/kernel.md', 'js'),
  );
  await sharp(lakePath).resize(400).toFile(join(cacheDirectory, 'lake.jpg'));
  execFileSync(process.execPath, ['kernel.js'], { cwd: cacheDirectory });
  const [atRest, rippled] = await Promise.all(
    ['lake.jpg', 'rippled.png'].map((name) =>
      sharp(join(cacheDirectory, name)).ensureAlpha().raw().toBuffer(),
    ),
  );
  assert.ok(rippled.filter((value, i) => Math.abs(value - atRest[i]) > 8).length > 10_000);
});

test("the README's embed ripples", async (t) => {
  const directory = await createTempDirectory();
  await writeFile(join(directory, 'index.html'), await readDocCodeBlock('README.md', 'html'));
  await copyFile(
    join(projectRoot, 'dist/water-ripple.min.js'),
    join(directory, 'water-ripple.min.js'),
  );
  await sharp(lakePath).resize(600).toFile(join(directory, 'lake.jpg'));
  await assertRipples(await openPage(t, await startServer(directory)));
});

test('the entry of the split build resolves through the package exports', () => {
  assert.equal(
    fileURLToPath(import.meta.resolve('water-ripple/dist/browser/water-ripple.js')),
    join(projectRoot, 'dist/browser/water-ripple.js'),
  );
});

test('esbuild splits the main entry, and the engine and the wind load on demand', async (t) => {
  const directory = await createTempDirectory();
  await build({
    stdin: { contents: "import 'water-ripple';", resolveDir: projectRoot },
    outdir: directory,
    entryNames: 'app',
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
  });
  const script = '<!doctype html><script type="module" src="app.js"></script>';
  await writeFiles(directory, {
    'empty.html': script,
    'plain.html': `${script}<water-ripple image="lake.webp"></water-ripple>`,
    'lake.webp': await sharp(lakePath).resize(400).toBuffer(),
  });
  const origin = await startServer(directory);
  await assertEngineIsNotRequested(await openPage(t, `${origin}/empty.html`));
  await assertWindLoadsOnDemand(await openPage(t, `${origin}/plain.html`));
});
