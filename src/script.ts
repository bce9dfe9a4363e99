import { wrap } from './index.js';
import { wrapMatches } from './wrap/data-wrap.js';

// The entry of the classic script. The build skips it on a second load, and calls `wrapMatches`
// after every load.
Object.assign(globalThis, { WaterRipple: { wrap, wrapMatches } });
