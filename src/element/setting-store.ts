import { warn } from '../warn.js';
import { createDefaultSettings, parseSetting, type SettingName } from './settings.js';

interface PendingWarning {
  readonly name: SettingName;
  problem: string | undefined;
  /** Whether the write may represent a `rain` or `wind` attribute without a value. */
  readonly mayBeValueless: boolean;
}

/**
 * One element's settings. Vue unsets a property by writing 0 or '' and then removing its attribute,
 * so warnings are deferred to a microtask.
 */
export class SettingStore {
  readonly values = createDefaultSettings();
  /** Increases with every write. */
  version = 0;
  readonly #pendingWarnings: PendingWarning[] = [];

  /** `attribute` is the current value of the setting's attribute. */
  set(name: SettingName, input: unknown, attribute: string | null): void {
    const { value, problem } = parseSetting(name, input);
    const mayBeValueless = input === 0 && !attribute && (name === 'rain' || name === 'wind');
    Object.assign(this.values, { [name]: value });
    this.version++;
    if (!problem && !mayBeValueless) return;
    if (this.#pendingWarnings.push({ name, problem, mayBeValueless }) === 1)
      queueMicrotask(() => this.#flushWarnings());
  }

  /** Called when the attribute is removed. */
  unset(name: SettingName): void {
    this.set(name, null, null);
    const warning = this.#pendingWarnings.at(-1);
    if (warning?.name !== name) return;
    warning.problem = warning.mayBeValueless
      ? `Vue passes 0 for both ${name} and :${name}="undefined"; using 0. Expected :${name}="true" or :${name}="false".`
      : undefined;
  }

  #flushWarnings(): void {
    for (const { problem } of this.#pendingWarnings.splice(0)) if (problem) warn(problem);
  }
}
