import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { PageLoad } from '../../dist/render/page-load.js';
import { ResolutionController } from '../../dist/render/resolution-controller.js';

const BUDGET_MS = 22;
/** Within the limit for a first frame. */
const SAMPLE_COUNT = 500_000;

/** Runs frames whose time is `getFrameMs(resolution, index)`, and returns the resolution of each. */
function runFrames(controller, frameCount, getFrameMs, getSampleCount = () => SAMPLE_COUNT) {
  return Array.from({ length: frameCount }, (_, index) => {
    controller.limit(getSampleCount(index));
    const { resolution } = controller;
    controller.record(getFrameMs(resolution, index), BUDGET_MS, getSampleCount(index));
    return resolution;
  });
}

const costing = (fullResolutionMs) => (resolution) => fullResolutionMs * resolution ** 2;
const countChanges = (values) => values.filter((value, i) => i && value !== values[i - 1]).length;

test('a steady load settles at the highest resolution that fits the budget', () =>
  fc.assert(
    fc.property(fc.double({ min: 0.1, max: 170, noNaN: true }), (fullMs) => {
      const resolutions = runFrames(new ResolutionController(), 200, costing(fullMs));
      const expected = [1, 0.7, 0.5, 0.35].find((level) => fullMs * level ** 2 <= BUDGET_MS);
      assert.deepEqual([...new Set(resolutions.slice(40))], [expected]);
    }),
    { seed: 17, numRuns: 300 },
  ));

test('two slow frames among fast ones leave the resolution alone, wherever they fall', () => {
  for (let first = 0; first < 24; first++) {
    const getFrameMs = (resolution, index) =>
      index === first || index === first + 1 ? 80 : 15 * resolution ** 2;
    const resolutions = runFrames(new ResolutionController(), 600, getFrameMs);
    assert.deepEqual([...new Set(resolutions)], [1], `from frame ${first}`);
  }
});

test('after a slow spell, it returns to a resolution that takes 15 ms', () => {
  const controller = new ResolutionController();
  assert.equal(runFrames(controller, 60, costing(80)).at(-1), 0.5);
  assert.equal(runFrames(controller, 30, costing(15)).at(-1), 1);
});

test('a step down that makes frames slower is reverted, and is not repeated', () => {
  const frameMs = { 1: 65, 0.7: 42, 0.5: 28, 0.35: 36 };
  const resolutions = runFrames(new ResolutionController(), 600, (level) => frameMs[level]);
  assert.deepEqual([...new Set(resolutions.slice(40))], [0.5]);
});

test('a reverted step down is tried again once frames get much slower', () => {
  const controller = new ResolutionController();
  assert.equal(runFrames(controller, 60, () => 30).at(-1), 1);
  assert.equal(runFrames(controller, 60, costing(80)).at(-1), 0.5);
});

test('a step down is kept when frames stay slow only because the waves have grown', () => {
  const getSampleCount = (index) => (SAMPLE_COUNT / 2) * Math.min(1.1 ** index, 4);
  const getFrameMs = (level, index) => (50 * level ** 2 * getSampleCount(index)) / SAMPLE_COUNT;
  const resolutions = runFrames(new ResolutionController(), 60, getFrameMs, getSampleCount);
  assert.deepEqual(resolutions, resolutions.toSorted().reverse());
  assert.equal(resolutions.at(-1), 0.35);
});

test('a step up that does not fit is tried less and less often', () => {
  const resolutions = runFrames(new ResolutionController(), 6000, (level) => (level < 1 ? 9 : 30));
  assert.ok(countChanges(resolutions.slice(0, 600)) >= 4);
  assert.ok(countChanges(resolutions.slice(600)) <= 4);
});

test('very slow frames step down after three', () => {
  const resolutions = runFrames(new ResolutionController(), 4, costing(150));
  assert.deepEqual(resolutions, [1, 1, 1, 0.7]);
});

test('a large first frame starts at a lower resolution, which a fast device soon leaves', () => {
  const resolutions = runFrames(new ResolutionController(), 40, costing(8), () => 2880 * 1800);
  assert.deepEqual([resolutions[0], resolutions.at(-1)], [0.25, 1]);
});

test('a sudden increase in samples is limited by the measured time per sample', () =>
  fc.assert(
    fc.property(
      fc.double({ min: 1, max: 60, noNaN: true }),
      fc.array(fc.integer({ min: 0, max: 8 * 3840 * 2160 }), { minLength: 1, maxLength: 40 }),
      (sampleNs, sampleCounts) => {
        const getFrameMs = (level, index) => 1e-6 * sampleNs * sampleCounts[index] * level ** 2;
        const controller = new ResolutionController();
        const resolutions = runFrames(
          controller,
          sampleCounts.length,
          getFrameMs,
          (i) => sampleCounts[i],
        );
        assert.ok(Math.max(...resolutions.map(getFrameMs)) <= 200.001);
      },
    ),
    { seed: 17, numRuns: 300 },
  ));

test('a static frame gets full resolution, if the measured time allows one such frame', () => {
  for (const [fullMs, sampleCount, expected] of [
    [80, 8 * SAMPLE_COUNT, 1],
    [640, 32 * SAMPLE_COUNT, 0.5],
  ]) {
    const controller = new ResolutionController();
    runFrames(controller, 60, costing(fullMs), () => sampleCount);
    controller.restoreFullResolution();
    controller.limit(sampleCount);
    assert.equal(controller.resolution, expected);
  }
});

test('a lagging GPU steps down three times, and fast script does not soon undo that', () => {
  const controller = new ResolutionController();
  assert.deepEqual(
    [1, 2, 3, 4].map(() => controller.stepDown()),
    [true, true, true, false],
  );
  assert.equal(runFrames(controller, 600, () => 1).at(-1), 0.35);
});

test('a slow scene takes no budget from a scene that stays within its fraction of the area', () => {
  const [load, slow, fast] = [new PageLoad(), {}, {}];
  load.set(slow, 100, 90);
  load.set(fast, 100, 4);
  assert.deepEqual([load.getBudgetMs(slow), load.getBudgetMs(fast)], [18, 11]);
  load.delete(fast);
  assert.deepEqual([load.getBudgetMs(slow), load.getAreaFraction(slow)], [BUDGET_MS, 1]);
});
