/** The time after which further steps wait for the next task. */
const SLICE_MS = 10;

let slice: { startMs: number; end: Promise<void> } | undefined;

/** Safari has no `scheduler.yield()`. */
export const waitForNextTask = (): Promise<void> => new Promise((resolve) => setTimeout(resolve));

/**
 * Runs `step` in a microtask or, if earlier steps have used `sliceMs` of this task, in a later one.
 * This keeps the set-up of many elements from adding up to one long task.
 */
export async function runInTimeSlice(step?: () => void, sliceMs = SLICE_MS): Promise<void> {
  await Promise.resolve();
  while (slice && performance.now() - slice.startMs > sliceMs) await slice.end;
  slice ??= { startMs: performance.now(), end: waitForNextTask().then(() => (slice = undefined)) };
  step?.();
}
