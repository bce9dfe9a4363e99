import { findExecutable } from './chrome.js';

/** Firefox has WebGL2 only with a display, so run it under `xvfb-run`. */
export const getFirefoxOptions = () => ({
  browser: 'firefox',
  executablePath:
    process.env.FIREFOX_PATH ?? findExecutable('firefox-esr') ?? findExecutable('firefox'),
});
