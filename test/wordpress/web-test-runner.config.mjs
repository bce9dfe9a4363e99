import config from '../../web-test-runner.config.mjs';
import { startWordPress } from './site.js';

export default {
  ...config,
  files: 'test/wordpress/*.test.js',
  middleware: [await startWordPress(), ...config.middleware],
};
