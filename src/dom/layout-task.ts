export type LayoutPhase = 'read' | 'write';

/** DOM work that starts in a read phase, and yields the phase that its next statements need. */
export type LayoutTask<Result = void> = Generator<LayoutPhase, Result, void>;

/** Runs `tasks` synchronously with their phases batched, so that they share each forced layout. */
export function runLayoutTasks(tasks: LayoutTask[]): void {
  let phase: LayoutPhase = 'read';
  while (tasks.length) {
    tasks = tasks.filter((task) => runPhase(task, phase));
    phase = phase === 'read' ? 'write' : 'read';
  }
}

/** Returns whether `task` is unfinished. An exception ends only the task that threw it. */
function runPhase(task: LayoutTask, phase: LayoutPhase): boolean {
  try {
    let step = task.next();
    while (step.value === phase) step = task.next();
    return !step.done;
  } catch (error) {
    reportError(error);
    return false;
  }
}

const scheduled = new Set<() => LayoutTask>();

/** Runs a task in a microtask, batched with all others. Repeated calls with one `createTask` coalesce. */
export function scheduleLayoutTask(createTask: () => LayoutTask): void {
  if (!scheduled.size) {
    queueMicrotask(() => {
      const tasks = Array.from(scheduled, (create) => create());
      scheduled.clear();
      runLayoutTasks(tasks);
    });
  }
  scheduled.add(createTask);
}
