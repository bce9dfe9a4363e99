import type { Config } from './config.js';
import { serializeFragment } from './url.js';

/** Throttles `replaceState`: Safari throws after 100 calls in 10 seconds. */
const THROTTLE_INTERVAL_MS = 150;

let timerId: number | undefined;
let pendingConfig: Config | undefined;

function flushPendingConfig(): void {
  if (pendingConfig) history.replaceState(null, '', serializeFragment(pendingConfig));
  timerId = pendingConfig && setTimeout(flushPendingConfig, THROTTLE_INTERVAL_MS);
  pendingConfig = undefined;
}

/** Writes `config` to the current history entry, throttled. */
export function replaceConfig(config: Config): void {
  pendingConfig = config;
  if (!timerId) flushPendingConfig();
}

/** Adds a history entry for `config`, unless the current entry has the same fragment. */
export function pushConfig(config: Config): void {
  clearTimeout(timerId);
  flushPendingConfig();
  const fragment = serializeFragment(config);
  if (fragment !== location.hash) history.pushState(null, '', fragment);
}

/** Calls `listener` immediately, and after each `popstate` event. */
export function observeFragment(listener: (fragment: string) => unknown): void {
  addEventListener('popstate', () => {
    pendingConfig = undefined;
    listener(location.hash);
  });
  listener(location.hash);
}
