// Bundles the modules that `tsc` has written to `dist`.
import { cp, readFile, rm, writeFile } from 'node:fs/promises';
import { nodeResolve } from '@rollup/plugin-node-resolve';
import terser from '@rollup/plugin-terser';
import { strToU8, zipSync } from 'fflate';

const templateMinifiers = {
  css: (text) => text.replace(/\/\*.*?\*\//g, '').replace(/\s*([{};,])\s*|(:) /g, '$1$2'),
  glsl: (text) => text.replace(/\/\/.*/g, '').replace(/\s*([-+*/%=<>|?:;,(){])\s*/g, '$1'),
  html: (text) => text.replace(/\s*([<>])\s*/g, '$1'),
};

/** Terser does not minify the contents of template literals. The `glsl` tag only marks them. */
const minifyTemplates = {
  name: 'minify-templates',
  transform: (code, id) =>
    id.includes('node_modules')
      ? null
      : code.replace(
          /\b(css|glsl|html) ?`([^`]*)`/g,
          (_, tag, text) =>
            `${tag === 'glsl' ? '' : tag}\`${templateMinifiers[tag](text).replace(/\s+/g, ' ').trim()}\``,
        ),
};

const zipWordPressPlugin = {
  name: 'zip-wordpress-plugin',
  async writeBundle({ file }) {
    const { version } = JSON.parse(await readFile('package.json'));
    const php = await readFile('src/wordpress/water-ripple.php', 'utf8');
    const files = {
      'water-ripple.php': strToU8(php.replaceAll('{version}', version)),
      'water-ripple.min.js': await readFile(file),
      LICENSE: await readFile('LICENSE'),
    };
    await writeFile('dist/water-ripple-wordpress.zip', zipSync({ 'water-ripple': files }));
  },
};

const createPlugins = () => [
  nodeResolve({ browser: true }),
  minifyTemplates,
  terser({ ecma: 2022, compress: { passes: 2 } }),
];

const classicScript = {
  input: 'dist/script.js',
  output: {
    file: 'dist/water-ripple.min.js',
    format: 'iife',
    inlineDynamicImports: true,
    // Running Lit twice would ask for its Trusted Types policy twice, which a page may forbid.
    banner: 'if (globalThis.document && !globalThis.WaterRipple?.wrapMatches)',
    footer: 'globalThis.WaterRipple?.wrapMatches(document.currentScript);',
  },
  plugins: [...createPlugins(), zipWordPressPlugin],
};

// The split build has two passes, so that no chunk imports the entry. A page that adds a query such
// as `?v=2` to the entry's URL would otherwise download and run it twice.
let engineFileName;

const engineChunks = {
  input: { engine: 'dist/engine/scene.js' },
  preserveEntrySignatures: 'allow-extension',
  output: {
    dir: 'dist/browser',
    entryFileNames: '[name]-[hash].js',
    chunkFileNames: ({ facadeModuleId, name }) =>
      `${/(background|rings|webgl|animated)\//.exec(facadeModuleId)?.[1] ?? name}-[hash].js`,
  },
  plugins: [
    ...createPlugins(),
    {
      name: 'record-engine-file-name',
      buildStart: () => rm('dist/browser', { recursive: true, force: true }),
      writeBundle(_, files) {
        engineFileName = Object.values(files).find(({ isEntry }) => isEntry).fileName;
      },
    },
  ],
};

const moduleEntry = {
  input: 'dist/browser.js',
  external: (id) => id.endsWith('/engine/scene.js'),
  output: { file: 'dist/browser/water-ripple.js', paths: () => `./${engineFileName}` },
  plugins: createPlugins(),
};

const copySite = {
  name: 'copy-site',
  async writeBundle() {
    const copy = (from, to) => cp(from, `dist/site/${to}`, { recursive: true });
    for (const name of ['index.html', 'style.css', 'pictures']) await copy(`demo/${name}`, name);
    for (const name of ['water-ripple.min.js', 'water-ripple-wordpress.zip'])
      await copy(`dist/${name}`, name);
    // Beside the script, as they will be when they are copied out.
    await copy('demo/examples', '');
  },
};

// Bundles the output of `tsc -p demo/playground` as a classic script, which also runs from `file:`.
const site = {
  input: '.cache/playground/demo/playground/main.js',
  output: { file: 'dist/site/playground.js', format: 'iife' },
  plugins: [nodeResolve({ browser: true }), terser(), copySite],
};

export default [classicScript, engineChunks, moduleEntry, site];
