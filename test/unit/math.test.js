import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { cosTurns } from '../../dist/kernel/math.js';

test('cosTurns is within 1e-7 of Math.cos for up to 1000 turns', async () => {
  const turns = fc.integer({ min: -1e8, max: 1e8 }).map((n) => n / 1e5);
  const isClose = (angle) => Math.abs(cosTurns(angle) - Math.cos(2 * Math.PI * angle)) < 1e-7;
  assert.ok([0, 0.25, 0.5, -0.5, 1].every(isClose));
  await fc.assert(fc.property(turns, isClose), { seed: 7, numRuns: 5000 });
});
