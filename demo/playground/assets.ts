import type { Editor } from './editor.js';
import { getPhotoName } from './photo-store.js';

export const SCRIPT_FILE_NAME = 'water-ripple.min.js';

export interface Asset {
  /** The file name in the exported page's directory. */
  name: string;
  url: string;
}

/** The files that an exported page must host, by the setting that refers to each. */
export type Assets = Partial<Record<'image' | 'mask', Asset>>;

/** Returns undefined for a cross-origin `url`, which an exported page links to instead of hosting. */
function getSameOriginFileName(url: string): string | undefined {
  const { origin, pathname } = new URL(url, location.href);
  if (origin !== new URL(location.href).origin) return undefined;
  return pathname.slice(pathname.lastIndexOf('/') + 1).replace(/[^\w.-]+/g, '-') || 'picture';
}

export function getAssets({ config, image, maskUrl }: Editor): Assets {
  if (!image) return {};
  const imageName = config.photo ? getPhotoName(config.photo) : getSameOriginFileName(config.image);
  const isPainted = maskUrl !== config.mask;
  const stem = (imageName ?? 'water').replace(/\.\w+$/, '');
  const maskName = isPainted ? `${stem}-mask.png` : maskUrl && getSameOriginFileName(maskUrl);
  const assets: Assets = {};
  if (imageName) assets.image = { name: imageName, url: image.src };
  if (maskName)
    assets.mask = { name: maskName === imageName ? `mask-${imageName}` : maskName, url: maskUrl };
  return assets;
}
