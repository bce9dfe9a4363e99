// The loaders reject with errors whose messages are shown to the visitor.
import { loadImage } from '../../src/source/load.js';
import { drawMask } from './strokes.js';
import { isHttpUrl } from './url.js';

const LEADING_HOST_PATTERN = /^(localhost|[^/.:]+(\.[^/.:]+)+)(:\d+)?\//;

export interface LoadedMask {
  image: HTMLImageElement;
  /** Whether CORS permits reading its pixels, which painting over it requires. */
  isReadable: boolean;
}

/** Prepends a scheme if `url` starts with a host name. */
export function addMissingScheme(url: string): string {
  const [, host] = LEADING_HOST_PATTERN.exec(url) ?? [];
  return host ? `${/^(localhost$|127\.)/.test(host) ? 'http' : 'https'}://${url}` : url;
}

export async function loadPhoto(file: File): Promise<HTMLImageElement> {
  const { name, type, size } = file;
  if (type && !type.startsWith('image/')) throw new Error(`${name} is not a picture.`);
  if (!size) throw new Error(`${name} is empty.`);
  const url = URL.createObjectURL(file);
  const image = await loadImage(url);
  if (image && !(await isTruncated(file))) return image;
  URL.revokeObjectURL(url);
  throw new Error(
    /\.(jpe?g|png|gif|webp|avif|svg)$/i.test(name)
      ? `${name} is damaged or cut short. Save it again.`
      : `${name} is not a kind of picture that the web shows. Save it as a JPEG.`,
  );
}

/** Detects a JPEG or PNG with no end marker. Browsers load those, and leave the missing rows blank. */
async function isTruncated(file: File): Promise<boolean> {
  const bytes = new Uint8Array(await file.arrayBuffer());
  const text = new TextDecoder('latin1').decode(bytes);
  if (text.startsWith('PNG', 1)) return !text.includes('IEND');
  if (!text.startsWith('\xff\xd8')) return false;
  // Skips the segments before the scan, which may contain a thumbnail with its own end marker.
  let offset = 2;
  while (
    bytes[offset] === 0xff &&
    bytes[offset + 1] >= 0xc0 &&
    bytes[offset + 1] < 0xff &&
    bytes[offset + 1] !== 0xda
  )
    offset += 2 + 256 * bytes[offset + 2] + bytes[offset + 3];
  return !text.includes('\xff\xd9', offset);
}

export async function loadImageUrl(url: string): Promise<HTMLImageElement> {
  if (!isHttpUrl(url)) throw new Error(`${url} is not a web address. Choose the file instead.`);
  const image = await loadImage(url);
  if (image) return image;
  // An image's error event carries no cause, so a HEAD request diagnoses the failure.
  const response = await fetch(url, { method: 'HEAD' }).catch(() => undefined);
  if (!response) throw new Error(`${url} gave no picture. Check the address and your connection.`);
  if (!response.ok)
    throw new Error(`${url} gave no picture: its server answered ${response.status}.`);
  throw new Error(`${url} is a page or a damaged file. Copy the address of the picture itself.`);
}

export async function loadMask(url: string): Promise<LoadedMask> {
  const noCorsImage = await loadImageUrl(url);
  const image = await loadImage(url, 'anonymous');
  if (!image) return { image: noCorsImage, isReadable: false };
  const context = drawMask(image, image, []);
  const { data } = context.getImageData(0, 0, context.canvas.width, context.canvas.height);
  const hasAlpha = (predicate: (alpha: number) => boolean) =>
    data.some((value, index) => index % 4 === 3 && predicate(value));
  if (!hasAlpha((alpha) => alpha < 255))
    throw new Error(`${url} has no transparent part. A mask is transparent where there is land.`);
  if (!hasAlpha((alpha) => alpha > 0))
    throw new Error(`${url} is all transparent. A mask is opaque where there is water.`);
  return { image, isReadable: true };
}
