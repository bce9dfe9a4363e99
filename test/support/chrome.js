import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import * as browsers from '@puppeteer/browsers';
import puppeteer from 'puppeteer-core';

const isRoot = process.getuid?.() === 0;
const cacheDir = join(import.meta.dirname, '../../.cache/browsers');

export const findExecutable = (name) =>
  process.env.PATH.split(delimiter)
    .map((directory) => join(directory, name))
    .find(existsSync);

function findInstalledChrome() {
  const programFiles = [
    process.env.PROGRAMFILES,
    process.env['PROGRAMFILES(X86)'],
    process.env.LOCALAPPDATA,
  ];
  return [
    ...[
      'google-chrome',
      'google-chrome-stable',
      'chromium',
      'chromium-browser',
      'microsoft-edge',
    ].map(findExecutable),
    ...['Google Chrome', 'Chromium', 'Microsoft Edge'].map(
      (app) => `/Applications/${app}.app/Contents/MacOS/${app}`,
    ),
    ...programFiles
      .filter(Boolean)
      .flatMap((directory) => [
        join(directory, 'Google/Chrome/Application/chrome.exe'),
        join(directory, 'Microsoft/Edge/Application/msedge.exe'),
      ]),
  ].find((path) => path && existsSync(path));
}

const INSTALL_HINT =
  'Install Chrome, Chromium or Edge with your package manager, or set CHROME_PATH to one.';

async function downloadChrome() {
  if (process.platform === 'linux' && process.arch !== 'x64')
    throw new Error(`There is no Chrome for Testing for Linux on ${process.arch}. ${INSTALL_HINT}`);
  console.log(
    `No Chrome, Chromium or Edge was found. Downloading Chrome for Testing to ${cacheDir}.`,
  );
  const buildId = await browsers.resolveBuildId(
    'chrome',
    browsers.detectBrowserPlatform(),
    'stable',
  );
  return browsers.install({ browser: 'chrome', buildId, cacheDir });
}

/** A browser that no package manager installed may lack libraries, or the right to a sandbox. */
export async function assertBrowserStarts(executablePath) {
  try {
    await (await puppeteer.launch(createLaunchOptions(executablePath))).close();
  } catch (cause) {
    throw new Error(
      `${executablePath} does not start: it may lack libraries, and Ubuntu 23.10 and later deny it a sandbox. ${INSTALL_HINT}`,
      { cause },
    );
  }
}

/** The path of Chrome, Chromium or Edge. Installs one if none is found. */
async function resolveChromePath() {
  const found = process.env.CHROME_PATH || findInstalledChrome();
  if (found) return found;

  if (isRoot && findExecutable('apt-get')) {
    console.log('No Chrome, Chromium or Edge was found. Installing chromium with apt.');
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    execSync('apt-get update -qq && apt-get install -y -qq chromium', { stdio: 'inherit', env });
    return findInstalledChrome();
  }
  const [cached] = await browsers.getInstalledBrowsers({ cacheDir });
  const { executablePath } = cached ?? (await downloadChrome());
  await assertBrowserStarts(executablePath);
  return executablePath;
}

function createLaunchOptions(executablePath, args = []) {
  return {
    executablePath,
    args: [
      '--disable-component-update',
      '--enable-unsafe-swiftshader',
      '--force-color-profile=srgb',
      // Chromium refuses to start as root with its sandbox on.
      ...(isRoot ? ['--no-sandbox'] : []),
      ...(process.env.CHROME_ARGS?.split(' ') ?? []),
      ...args,
    ],
  };
}

export const getChromeOptions = async (args) =>
  createLaunchOptions(await resolveChromePath(), args);

export const launchChrome = async (args) => puppeteer.launch(await getChromeOptions(args));

/** The name of the browser's WebGL renderer. */
export async function getGlRendererName(browser) {
  const page = await browser.newPage();
  const name = await page.evaluate(() => {
    const gl = new OffscreenCanvas(1, 1).getContext('webgl2');
    return gl?.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
  });
  await page.close();
  return name ?? 'no WebGL2';
}
