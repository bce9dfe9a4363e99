import { availableParallelism } from 'node:os';
import { chromeLauncher } from '@web/test-runner';
import { createBrowserPool } from './test/support/browser-pool.js';
import { getChromeOptions } from './test/support/chrome.js';
import { getFirefoxOptions } from './test/support/firefox.js';
import { serveHostPages } from './test/support/host-pages.js';
import { serveImages } from './test/support/image-server.js';
import { matrix } from './test/support/matrix.js';
import { createWebKitLauncher } from './test/support/webkit.js';

const defaultViewport = { width: 1000, height: 700 };

const engines = (process.env.BROWSERS ?? 'chromium').split(',');

// A test spends about half of its time waiting for frames, so there are more browsers than cores.
const poolSize = Math.ceil(Math.min(availableParallelism() + 1, 6) / engines.length);

const createPuppeteerPool = (name, options) =>
  createBrowserPool(
    name,
    Array.from({ length: poolSize }, () =>
      chromeLauncher({ launchOptions: { ...options, defaultViewport } }),
    ),
  );

const launchers = {
  chromium: async () => createPuppeteerPool('Chromium', await getChromeOptions()),
  firefox: () => createPuppeteerPool('Firefox', getFirefoxOptions()),
  webkit: () => createWebKitLauncher(defaultViewport.width, defaultViewport.height),
};

/** Lets a test call the methods of its own Puppeteer page, such as `mouse.click`. */
const pageCommand = {
  name: 'page',
  async executeCommand({ command, payload, session }) {
    if (command !== 'page') return undefined;
    const page = session.browser.getPage(session.id);
    const [owner, method] = payload.method.includes('.')
      ? payload.method.split('.')
      : [null, payload.method];
    const result = await (owner ? page[owner] : page)[method](...payload.args);
    return typeof result === 'string' ? result : true;
  },
};

export default {
  files: 'test/browser/*.test.js',
  browsers: await Promise.all(engines.map((engine) => launchers[engine]())),
  concurrentBrowsers: engines.length,
  testRunnerHtml: (testFramework) =>
    `<!doctype html><html data-matrix="${matrix}"><body><script type="module" src="${testFramework}"></script></body></html>`,
  nodeResolve: { exportConditions: ['production'] },
  middleware: [serveImages, serveHostPages],
  plugins: [pageCommand],
  testFramework: { config: { timeout: 60_000 } },
  browserStartTimeout: 120_000,
  testsStartTimeout: 60_000,
  testsFinishTimeout: 600_000,
  filterBrowserLogs: ({ args }) => !String(args[0]).includes('Lit is in dev mode'),
};
