// Keeps the visitor's photos in IndexedDB, so that a URL can refer to one by its key. The database
// name, the store name, the keys and `PhotoRecord` are a stored format.
import { createStore, delMany, entries, get, set } from 'idb-keyval';

const MAX_STORED_PHOTOS = 8;

interface PhotoRecord {
  name: string;
  type: string;
  bytes: ArrayBuffer;
  /** When it was stored, in milliseconds since the epoch. */
  time: number;
}

const store = createStore('water-ripple-playground', 'photos');
const registeredFiles = new Map<string, File>();

export const getPhotoName = (key: string): string => key.slice(key.indexOf('-') + 1);

/** Makes `file` available to `findPhoto` until the page reloads, and returns its key. */
export function registerPhoto(file: File): string {
  const key = `${file.size}-${file.name}`;
  registeredFiles.set(key, file);
  return key;
}

/** Writes a registered photo to IndexedDB, and evicts the oldest beyond `MAX_STORED_PHOTOS`. */
export async function persistPhoto(key: string): Promise<void> {
  const file = registeredFiles.get(key);
  if (!file) throw new Error(`No photo is registered with the key "${key}".`);
  const { name, type } = file;
  const record: PhotoRecord = { name, type, bytes: await file.arrayBuffer(), time: Date.now() };
  await set(key, record, store);
  const newestFirst = (await entries<string, PhotoRecord>(store)).sort(
    ([, a], [, b]) => b.time - a.time,
  );
  await delMany(
    newestFirst.slice(MAX_STORED_PHOTOS).map(([evictedKey]) => evictedKey),
    store,
  );
}

export async function findPhoto(key: string): Promise<File | undefined> {
  if (registeredFiles.has(key)) return registeredFiles.get(key);
  const record = await get<PhotoRecord>(key, store).catch(() => undefined);
  return record && new File([record.bytes], record.name, { type: record.type });
}
