/** Listeners by key. All listeners of one key share one platform subscription. */
export class ListenerRegistry<Key extends object, Listener = () => void> {
  readonly #entries = new WeakMap<
    Key,
    { subscriptions: Set<{ listener: Listener }>; connection: AbortController }
  >();
  readonly #connect?: (key: Key, signal: AbortSignal) => void;

  /** `connect` is called for a key's first listener. Its `signal` aborts when the last is removed. */
  constructor(connect?: (key: Key, signal: AbortSignal) => void) {
    this.#connect = connect;
  }

  /** Registers `listener` until `signal` aborts. */
  add(key: Key, listener: Listener, signal: AbortSignal): void {
    if (!this.#entries.has(key)) {
      const connection = new AbortController();
      this.#entries.set(key, { subscriptions: new Set(), connection });
      this.#connect?.(key, connection.signal);
    }
    const { subscriptions, connection } = this.#entries.get(key)!;
    const subscription = { listener };
    subscriptions.add(subscription);
    signal.addEventListener('abort', () => {
      subscriptions.delete(subscription);
      if (subscriptions.size) return;
      this.#entries.delete(key);
      connection.abort();
    });
  }

  get(key: Key): Listener[] {
    return Array.from(this.#entries.get(key)?.subscriptions ?? [], ({ listener }) => listener);
  }

  notify(this: ListenerRegistry<Key>, key: Key): void {
    for (const listener of this.get(key)) listener();
  }
}
