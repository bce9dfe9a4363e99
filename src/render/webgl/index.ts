import { ContextPool } from './context-pool.js';
import { Gpu } from './gpu.js';

export { WebGLRenderer } from './renderer.js';

export const contextPool = new ContextPool(
  () => Gpu.create(),
  () => performance.now(),
);
