import assert from 'node:assert/strict';
import { test } from 'node:test';
import { isSelected } from '../support/matrix.js';

const countSelected = (labels, engine, matrix = 'ci') =>
  Array.from({ length: 1000 }, (_, i) => `case ${i} ${labels}`).filter((title) =>
    isSelected(title, engine, matrix),
  ).length;

for (const [labels, engine] of [
  ['', 'chromium'],
  ['[canvas]', 'chromium'],
  ['[rings] @rings', 'chromium'],
  ['@webkit', 'webkit'],
  ['[webgl] @webgl @firefox', 'firefox'],
]) {
  test(`a ci run in ${engine} includes every test labeled "${labels}"`, () => {
    assert.equal(countSelected(labels, engine), 1000);
  });
}

for (const [labels, engine] of [
  ['[webgl]', 'chromium'],
  ['[webgl] @rings', 'chromium'],
  ['', 'firefox'],
  ['@firefox', 'webkit'],
]) {
  test(`a ci run in ${engine} includes about a fifth of the tests labeled "${labels}"`, () => {
    const count = countSelected(labels, engine);
    assert.ok(count > 150 && count < 250, `${count} of 1000 selected`);
  });
}

test('a quick run excludes @slow tests, and a full run excludes nothing', () => {
  assert.equal(countSelected('@slow', 'chromium', 'quick'), 0);
  assert.equal(countSelected('@slow', 'chromium', 'ci'), 1000);
  assert.equal(countSelected('[webgl] @slow', 'webkit', 'full'), 1000);
});
