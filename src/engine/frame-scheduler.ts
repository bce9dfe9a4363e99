import { runLayoutTasks, type LayoutTask } from '../dom/layout-task.js';

export interface FrameClient {
  runFrame(nowMs: number): LayoutTask;
  /** Called after every client has run its frame, so that event listeners see none half done. */
  finishFrame(): void;
}

const clients = new Set<FrameClient>();
let requestId = 0;

function runFrames(nowMs: number): void {
  const current = [...clients];
  requestId = requestAnimationFrame(runFrames);
  runLayoutTasks(current.map((client) => client.runFrame(nowMs)));
  for (const client of current) client.finishFrame();
}

/** Adds `client` to the page's one animation loop or removes it. The loop stops when it is empty. */
export function setRunning(client: FrameClient, isRunning: boolean): void {
  if (isRunning) {
    if (!clients.size) requestId = requestAnimationFrame(runFrames);
    clients.add(client);
  } else if (clients.delete(client) && !clients.size) {
    cancelAnimationFrame(requestId);
  }
}
