import { copyFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { projectRoot } from './serve.js';

export const getConsumerPath = (name) => join(projectRoot, 'test/support/consumer', name);

/** Bundles an app as its author would, and writes a page for it into a directory. */
export async function bundleApp(entry, directory) {
  await build({
    entryPoints: [entry],
    outfile: join(directory, 'app.js'),
    bundle: true,
    jsx: 'automatic',
    alias: { vue: 'vue/dist/vue.esm-browser.js' },
  });
  await writeFile(
    join(directory, 'index.html'),
    '<!doctype html><main></main><script src="app.js"></script>',
  );
  await copyFile(join(projectRoot, 'demo/pictures/lake.webp'), join(directory, 'lake.webp'));
}
