import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createView } from '../../dist/kernel/field.js';
import { Rain } from '../../dist/kernel/waves/rain.js';
import { seededRandom } from '../support/random.js';

const DROPS_PER_SECOND = 20;
const DURATION_SECONDS = 30;

for (const hertz of [10, 60]) {
  test(`rain falls at random times and positions, at its mean rate, at ${hertz} frames a second`, (t) => {
    t.mock.method(Math, 'random', seededRandom(5));
    const view = createView({ width: 320, height: 240 }, 1);
    const drops = [];
    let time = 0;
    const rain = new Rain((x, y) => drops.push({ x, y, second: Math.floor(time) }) > 0);
    for (let frame = 0; frame <= DURATION_SECONDS * hertz; frame++) {
      time = frame / hertz;
      rain.advance(time, DROPS_PER_SECOND, view, null);
    }
    assert.ok(Math.abs(drops.length - 600) <= 70, `${drops.length} drops`);
    const quadrantCount = drops.filter(({ x, y }) => x < 160 && y >= 120).length;
    assert.ok(Math.abs(quadrantCount - 150) <= 40, `${quadrantCount} drops in one quadrant`);
    const dropsBySecond = Object.values(Object.groupBy(drops, ({ second }) => second));
    assert.ok(new Set(dropsBySecond.map(({ length }) => length)).size > 6);
  });
}
