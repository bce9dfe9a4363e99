// Typed wrappers for `Object.keys` and `Object.fromEntries`, which widen every key to `string`.

/** `object` must have no keys beyond those of its type. */
export const getKeys = <Key extends string>(object: Record<Key, unknown>): Key[] =>
  Object.keys(object) as Key[];

export const pickProperties = <Source, Key extends keyof Source>(
  source: Source,
  keys: readonly Key[],
): Pick<Source, Key> =>
  Object.fromEntries(keys.map((key) => [key, source[key]])) as Pick<Source, Key>;
