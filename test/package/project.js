// Projects that install the package, and their other dependencies from the package registry.
import { execFileSync } from 'node:child_process';
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import sharp from 'sharp';
import { INITIAL_CONFIG } from '../../.cache/playground/demo/playground/presets.js';
import { snippetGenerators } from '../../.cache/playground/demo/playground/snippets.js';
import { projectRoot } from '../support/serve.js';
import { createTempDirectory, writeFiles } from '../support/page-driver.js';

export const env = { ...process.env, NEXT_TELEMETRY_DISABLED: '1' };

export function runCommand(cwd, command, ...args) {
  try {
    return execFileSync(command, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  } catch (error) {
    throw Object.assign(error, { message: error.message + error.stdout });
  }
}

/** Packs the existing build. A rebuild would rewrite `dist` while other test files read it. */
export async function packTarball() {
  const directory = await createTempDirectory();
  runCommand(projectRoot, 'npm', 'pack', '--ignore-scripts', '--pack-destination', directory);
  return join(directory, (await readdir(directory))[0]);
}

/** Text that would be code if a snippet did not escape it. */
export const ALT = '"}{{ 1 + 1 }}</template></script> &amp;\n  more';

/** What the playground gives for a framework, with the script that goes beside it. */
export async function createPlaygroundFiles(kind, directory, name) {
  const config = { ...INITIAL_CONFIG, alt: ALT, refractiveIndex: 1.5, wind: 1 };
  return {
    [`${directory}/${name}`]: snippetGenerators[kind](config, { image: { name: 'lake.jpg' } }).code,
    [`${directory}/water-ripple.min.js`]: await readFile(
      join(projectRoot, 'dist/water-ripple.min.js'),
    ),
  };
}

/** Returns the directory of a new project with these files, an image and the package. */
export async function createProject(dependencies, files) {
  const directory = await createTempDirectory();
  await writeFiles(directory, {
    'package.json': '{ "type": "module" }',
    'public/lake.jpg': await sharp(join(projectRoot, 'demo/pictures/pebbles.webp'))
      .resize(800)
      .jpeg()
      .toBuffer(),
    ...files,
  });
  runCommand(directory, 'npm', 'install', await packTarball(), ...dependencies);
  return directory;
}

/** The first element's values for some properties. */
export const getProperties = (page, ...names) =>
  page.$eval('water-ripple', (element, names) => names.map((name) => element[name]), names);
