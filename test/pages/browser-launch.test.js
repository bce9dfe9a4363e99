import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertBrowserStarts } from '../support/chrome.js';

test('a downloaded browser that does not start is reported with an installation hint', () =>
  assert.rejects(assertBrowserStarts(process.execPath), /does not start.*CHROME_PATH/));
