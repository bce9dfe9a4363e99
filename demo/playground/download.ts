import { strToU8, zipSync } from 'fflate';
import { SCRIPT_FILE_NAME, type Asset, type Assets } from './assets.js';
import { getObjectPosition, type Config } from './config.js';
import { snippetGenerators } from './snippets.js';

const OBJECT_URL_TTL_MS = 60_000;

const createPageHtml = (config: Config, snippet: string): string => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Water</title>
<style>
  body { margin: 0; }
  water-ripple { display: block; height: 100svh; object-position: ${getObjectPosition(config)}; }
</style>
<!-- Put this folder on a site. Opened from disk, the picture may not be read, so the water is coarser. -->
${snippet}
</html>
`;

async function fetchZipEntry({ name, url }: Asset): Promise<[string, Uint8Array]> {
  const response = await fetch(url).catch(() => undefined);
  if (response?.ok) return [name, new Uint8Array(await response.arrayBuffer())];
  throw new Error(
    location.protocol === 'file:'
      ? 'A page opened from disk may not read its own files. Serve the playground with npm start.'
      : `${name} could not be fetched for the download.`,
  );
}

/** Saves a zip of a page that uses `config`, with the script and `assets`. */
export async function downloadZip(config: Config, assets: Assets): Promise<void> {
  const files = [{ name: SCRIPT_FILE_NAME, url: SCRIPT_FILE_NAME }, ...Object.values(assets)];
  const entries = Object.fromEntries(await Promise.all(files.map(fetchZipEntry)));
  const page = strToU8(createPageHtml(config, snippetGenerators.HTML(config, assets).code));
  // The images are already compressed.
  const zip = zipSync({ ...entries, 'index.html': page }, { level: 0 });
  const href = URL.createObjectURL(new Blob([zip], { type: 'application/zip' }));
  Object.assign(document.createElement('a'), { href, download: 'water-ripple.zip' }).click();
  setTimeout(() => URL.revokeObjectURL(href), OBJECT_URL_TTL_MS);
}
