// The entry for edge runtimes, which cannot import Lit and only render the tag as markup.

export class WaterRipple {}

export function wrap(): never {
  throw new Error('wrap() requires a DOM and is unavailable in edge runtimes.');
}
