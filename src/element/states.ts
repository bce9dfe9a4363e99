export type States = Record<string, boolean>;

/** Writes only changed states, because Chromium recalculates styles at every `add`. */
export function setStates(set: CustomStateSet, states: States): void {
  for (const [name, isEnabled] of Object.entries(states)) {
    if (set.has(name) !== isEnabled) set[isEnabled ? 'add' : 'delete'](name);
  }
}
