// These install from the package registry, and the git URL gives the last commit.
import assert from 'node:assert/strict';
import { copyFile, readdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { bundleApp, getConsumerPath } from '../support/bundle.js';
import { projectRoot } from '../support/serve.js';
import {
  assertRipples,
  startServer,
  createTempDirectory,
  openPage,
} from '../support/page-driver.js';
import { packTarball, runCommand } from './project.js';

const tarball = await packTarball();

test('publint and arethetypeswrong report no problems', () => {
  assert.match(runCommand(projectRoot, 'npx', 'publint', tarball, '--strict'), /All good/);
  assert.doesNotThrow(() =>
    runCommand(projectRoot, 'npx', 'attw', tarball, '--profile', 'esm-only'),
  );
});

test('the tarball contains every file of the split build', async () => {
  const prefix = 'package/dist/browser/';
  const packedNames = runCommand(projectRoot, 'tar', '-tzf', tarball)
    .split(/\r?\n/)
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length));
  assert.ok(packedNames.includes('water-ripple.js'), `${prefix}water-ripple.js is missing`);
  assert.deepEqual(packedNames.sort(), (await readdir(join(projectRoot, 'dist/browser'))).sort());
});

for (const [name, ...command] of [
  ['a tarball with npm', 'npm', 'install', tarball],
  ['a tarball with pnpm', 'npx', '--yes', 'pnpm@12', 'add', tarball],
  ['a git URL', 'npm', 'install', `git+${pathToFileURL(projectRoot).href.replace(/\/$/, '')}`],
]) {
  test(`installed from ${name}, the modules, the script and the split build ripple`, async (t) => {
    const directory = await createTempDirectory();
    await writeFile(join(directory, 'package.json'), '{}');
    runCommand(directory, ...command);
    await copyFile(getConsumerPath('plain.ts'), join(directory, 'plain.ts'));
    await bundleApp(join(directory, 'plain.ts'), directory);
    await writeFile(
      join(directory, 'script.html'),
      '<script src="node_modules/water-ripple/dist/water-ripple.min.js"></script><water-ripple image="lake.webp"></water-ripple>',
    );
    await writeFile(
      join(directory, 'module.html'),
      '<script type="module" src="node_modules/water-ripple/dist/browser/water-ripple.js"></script><water-ripple image="lake.webp"></water-ripple>',
    );
    const origin = await startServer(directory);
    await assertRipples(await openPage(t, origin));
    await assertRipples(await openPage(t, `${origin}/script.html`));
    await assertRipples(await openPage(t, `${origin}/module.html`));
  });
}
