import { LazyModule } from '../lazy-module.js';

/** It has loaded whenever a field has wind. */
export const windModule = new LazyModule(() => import('./wind-chunk.js'));
