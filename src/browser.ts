// The entry of the split build, an ES module that loads the rest on demand.
import { wrap } from './index.js';
import { wrapMatches } from './wrap/data-wrap.js';

export { WaterRipple, wrap } from './index.js';

const scope = globalThis as {
  WaterRipple?: { wrap: typeof wrap; wrapMatches: typeof wrapMatches };
};
// An earlier copy has defined the element, and knows which matches are already wrapped.
scope.WaterRipple ??= { wrap, wrapMatches };
// A module has no `document.currentScript`, and runs once however many tags name it.
for (const script of Array.from(globalThis.document?.scripts ?? []))
  if (script.src === import.meta.url) scope.WaterRipple.wrapMatches(script);
