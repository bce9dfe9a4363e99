import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { after, test } from 'node:test';
import { assertEngineIsNotRequested, assertWindLoadsOnDemand } from '../support/code-splitting.js';
import { findFreePort } from '../support/serve.js';
import { assertRipples, readDocFiles, openPage } from '../support/page-driver.js';
import {
  ALT,
  createProject,
  env,
  createPlaygroundFiles,
  getProperties,
  runCommand,
} from './project.js';

const ROUTES = ['hero', 'counter', 'snippet', 'edge', 'unsized'];

const directory = await createProject(
  [
    'next@16.5.3',
    'react@19.3',
    'react-dom@19.3',
    'typescript@7.1',
    '@types/react@19.3',
    '@types/node@26',
  ],
  {
    ...(await readDocFiles('docs/frameworks.md')),
    ...(await createPlaygroundFiles('React', 'app/snippet', 'water.jsx')),
    'tsconfig.json':
      '{ "compilerOptions": { "strict": true, "moduleResolution": "bundler", "module": "esnext" }, "include": ["app", "next-env.d.ts"] }',
    'app/layout.jsx': 'export default ({ children }) => <html><body>{children}</body></html>',
    'app/page.jsx': `import Link from 'next/link';
      export default () => ${JSON.stringify(ROUTES)}.map((id) => <Link key={id} id={id} href={'/' + id} prefetch={false}>{id}</Link>)`,
    'app/snippet/page.jsx': `import { Water } from './water'; export default () => <Water />`,
    'app/empty/page.jsx': `'use client'; import 'water-ripple'; export default () => <p>No element</p>`,
    'app/edge/page.jsx': `import { Water } from '../water';
      export const runtime = 'edge';
      export default () => <Water image="/lake.jpg" refractiveIndex={1.5} />`,
    'app/unsized/page.jsx': `import Image from 'next/image';
      import { Water } from '../water';
      export default () => <div style={{ position: 'relative', height: '60vh' }}><Water refractiveIndex={1.5}><Image src="/lake.jpg" alt="" fill /></Water></div>`,
  },
);
runCommand(directory, 'npx', 'next', 'build');
const port = await findFreePort();
const command = ['node_modules/next/dist/bin/next', 'start', '-H', '127.0.0.1', '-p', port];
const server = spawn(process.execPath, command, {
  cwd: directory,
  env,
  stdio: ['ignore', 'pipe', 'inherit'],
});
after(() => server.kill('SIGKILL'));
await new Promise((resolve, reject) => {
  server.on('exit', reject).stdout.on('data', (text) => /Ready/.test(text) && resolve());
});
const origin = `http://127.0.0.1:${port}`;

const navigationModes = {
  'a direct load': (t, route) => openPage(t, `${origin}/${route}`),
  async navigation(t, route) {
    const page = await openPage(t, origin);
    await page.waitForNetworkIdle();
    await page.evaluate(() => (window.isSameDocument = true));
    await page.click(`#${route}`);
    await page.waitForSelector('water-ripple');
    assert.ok(await page.evaluate(() => window.isSameDocument));
    return page;
  },
};

for (const [name, navigate] of Object.entries(navigationModes)) {
  const openRoute = async (t, route) => {
    const page = await navigate(t, route);
    await page.waitForSelector('water-ripple:defined');
    await page.waitForNetworkIdle();
    assert.deepEqual(await getProperties(page, 'refractiveIndex'), [1.5]);
    return page;
  };

  test(`after ${name}, a server component's next/image fills its box and ripples`, async (t) => {
    const page = await openRoute(t, 'hero');
    assert.deepEqual(await getProperties(page, 'wind', 'controls'), [1, true]);
    await assertRipples(page);
    const getBox = async (selector) => (await page.$(selector)).boundingBox();
    assert.deepEqual(await getBox('img'), await getBox('div:has(> water-ripple)'));
  });

  test(`after ${name}, next/image fills the page's box in an element with no size`, async (t) => {
    const page = await openRoute(t, 'unsized');
    const box = await (await page.$('img')).boundingBox();
    assert.deepEqual(box, { x: 8, y: 8, width: 1184, height: 480 });
    await page.mouse.click(600, 300);
    await page.waitForSelector('water-ripple:state(rippling)');
  });

  test(`after ${name}, a client component receives events and changes settings`, async (t) => {
    const page = await openRoute(t, 'counter');
    await assertRipples(page);
    assert.deepEqual(await getProperties(page, 'refractiveIndex', 'innerText'), [2, '1']);
  });

  test(`after ${name}, the playground's snippet ripples, and its text stays text`, async (t) => {
    const page = await openRoute(t, 'snippet');
    assert.deepEqual(await getProperties(page, 'alt', 'wind', 'controls'), [ALT, 1, true]);
    await assertRipples(page);
  });

  test(`after ${name}, a page from the edge runtime ripples`, async (t) => {
    await assertRipples(await openRoute(t, 'edge'));
  });
}

test('with Next.js, a page without the element does not request the engine', async (t) => {
  await assertEngineIsNotRequested(await openPage(t, `${origin}/empty`));
});

test("with Next.js, the wind's code is requested only once wind is set", async (t) => {
  await assertWindLoadsOnDemand(await openPage(t, `${origin}/unsized`));
});
