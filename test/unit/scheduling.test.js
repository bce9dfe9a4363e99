import assert from 'node:assert/strict';
import { test } from 'node:test';
import { runLayoutTasks, scheduleLayoutTask } from '../../dist/dom/layout-task.js';
import { ListenerRegistry } from '../../dist/dom/listener-registry.js';
import { runInTimeSlice } from '../../dist/dom/time-slice.js';

function* logPhases(log, name, ...phases) {
  log.push(`${name} read`);
  for (const phase of phases) {
    yield phase;
    log.push(`${name} ${phase}`);
  }
}

test('layout tasks share their phases, and a repeated phase continues at once', () => {
  const log = [];
  runLayoutTasks([logPhases(log, 'a', 'write', 'read'), logPhases(log, 'b', 'read', 'write')]);
  assert.deepEqual(log, ['a read', 'b read', 'b read', 'a write', 'b write', 'a read']);
});

test('a layout task that throws is reported, and the others finish', (t) => {
  const log = [];
  globalThis.reportError = (error) => log.push(error.message);
  t.after(() => delete globalThis.reportError);
  function* fail() {
    yield 'write';
    throw new Error('failed');
  }
  runLayoutTasks([fail(), logPhases(log, 'b', 'write', 'read')]);
  assert.deepEqual(log, ['b read', 'failed', 'b write', 'b read']);
});

test('a layout task that is scheduled twice runs once, in a microtask', async () => {
  const log = [];
  const createTask = () => logPhases(log, 'a');
  scheduleLayoutTask(createTask);
  scheduleLayoutTask(createTask);
  assert.deepEqual(log, []);
  await Promise.resolve();
  assert.deepEqual(log, ['a read']);
});

test('steps share a task until they have used up its time slice', async (t) => {
  let [nowMs, taskIndex] = [0, 0];
  const setRealTimeout = setTimeout;
  t.mock.method(performance, 'now', () => nowMs);
  t.mock.method(globalThis, 'setTimeout', (callback) =>
    setRealTimeout(() => callback(taskIndex++)),
  );
  const taskIndexes = [];
  const runStep = (durationMs, sliceMs) =>
    runInTimeSlice(() => {
      nowMs += durationMs;
      taskIndexes.push(taskIndex);
    }, sliceMs);
  await Promise.all([1, 1, 40, 40, 10, 10, 1].map((durationMs) => runStep(durationMs)));
  assert.deepEqual(taskIndexes, [0, 0, 0, 1, 2, 2, 3]);
  await Promise.all([150, 150, 150].map((durationMs) => runStep(durationMs, 200)));
  assert.deepEqual(taskIndexes.slice(-3), [3, 3, 4]);
});

test('the listeners of one key share a connection, which ends with the last of them', () => {
  const connections = [];
  const registry = new ListenerRegistry((_, signal) => connections.push(signal));
  const [key, listener] = [{}, () => {}];
  const subscriptions = [new AbortController(), new AbortController()];
  for (const { signal } of subscriptions) registry.add(key, listener, signal);
  const states = subscriptions.map((subscription) => {
    subscription.abort();
    return [registry.get(key).length, connections.map(({ aborted }) => aborted)];
  });
  assert.deepEqual(states, [
    [1, [false]],
    [0, [true]],
  ]);
});
