import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ContextPool } from '../../dist/render/webgl/context-pool.js';
import { ShaderError } from '../../dist/render/webgl/program.js';

const REQUEST = { area: 100, side: 100, force: false };

function createPool(overrides) {
  const gpus = [];
  const clock = { nowMs: 0 };
  const createGpu = () => {
    const gl = { isLost: false, isContextLost: () => gl.isLost };
    gpus.push({ gl, isSoftware: false, maxSide: 4096, compile: async () => {}, ...overrides });
    return gpus.at(-1);
  };
  return { pool: new ContextPool(createGpu, () => clock.nowMs), gpus, clock };
}

test('a context is leased only after its shaders have compiled', async () => {
  const { promise, resolve } = Promise.withResolvers();
  const started = Promise.withResolvers();
  const { pool, gpus } = createPool({ compile: () => (started.resolve(), promise) });
  const preparation = pool.prepare(false);
  await started.promise;
  assert.equal(pool.acquire({}, REQUEST), undefined);
  assert.equal(pool.prepare(false), preparation);
  resolve();
  await preparation;
  assert.equal(pool.acquire({}, REQUEST), gpus[0]);
});

test('four contexts go to the largest requests, and equal ones are served in order', async () => {
  const { pool, gpus } = createPool();
  const owners = [100, 100, 100, 100, 100, 200].map((area) => ({ area }));
  const acquireAll = () => owners.map((owner) => pool.acquire(owner, { ...REQUEST, ...owner }));
  for (let round = 0; round < 6; round++) {
    acquireAll();
    await pool.prepare(false);
  }
  const leased = acquireAll();
  assert.deepEqual(leased.map(Boolean), [true, true, true, false, false, true]);
  assert.deepEqual([gpus.length, new Set(leased.filter(Boolean)).size], [4, 4]);
});

test('software GL is leased only with force, and no second context is created without it', async () => {
  const { pool, gpus } = createPool({ isSoftware: true });
  await pool.prepare(false);
  assert.equal(pool.acquire({}, REQUEST), undefined);
  assert.equal(pool.acquire({}, { ...REQUEST, force: true }), gpus[0]);
  assert.equal(pool.prepare(false), undefined);
});

test('a view with a side beyond the texture limit gets no context', async () => {
  const { pool } = createPool();
  await pool.prepare(false);
  assert.equal(pool.acquire({}, { ...REQUEST, side: 4097 }), undefined);
});

test('the backoff after a lost context grows fourfold while contexts keep being lost', async () => {
  const { pool, gpus, clock } = createPool();
  const owner = {};
  const creationTimesMs = [];
  for (; clock.nowMs < 60_000; clock.nowMs += 500) {
    const preparation = pool.prepare(false);
    if (!preparation) continue;
    await preparation;
    creationTimesMs.push(clock.nowMs);
    pool.acquire(owner, REQUEST);
    gpus.at(-1).gl.isLost = true;
    assert.equal(pool.acquire(owner, REQUEST), undefined);
  }
  assert.deepEqual(creationTimesMs, [0, 1000, 5000, 21_000]);
});

test('a rejected shader is reported once, and disables WebGL for good', async (t) => {
  const warn = t.mock.method(console, 'warn', () => {});
  const { pool, clock } = createPool({ compile: () => Promise.reject(new ShaderError('Line 7')) });
  await pool.prepare(false);
  pool.reportFailure(new ShaderError('Line 8'));
  clock.nowMs = 1e12;
  assert.equal(pool.prepare(true), undefined);
  assert.equal(warn.mock.callCount(), 1);
  assert.match(warn.mock.calls[0].arguments[0], /Line 7/);
});
