// Detects animated image files, which no DOM API does.

type Timing = PerformanceResourceTiming & { contentType?: string };

/** The bytes before each frame of an animated GIF, as Latin-1. */
const GIF_FRAME_MARKER = '!\xf9\x04';
/** The headers of animated files in the other formats. */
const ANIMATED_HEADERS = {
  'image/webp': /^RIFF.{26}ANIM/s,
  'image/avif': /^.{4}ftypavis/s,
  'image/png': /^.PNG(?:(?!IDAT).)*acTL/s,
};
/** Large enough to include a color profile. */
const HEADER_BYTES = 8192;

/** Returns the file with its sniffed MIME type, or undefined if it is static or the fetch fails. */
export async function fetchAnimatedFile(
  url: string,
  pixelCount: number,
): Promise<Blob | undefined> {
  if (!mayBeAnimated(url, pixelCount)) return undefined;
  try {
    const file = await (await fetch(url, { cache: 'force-cache' })).blob();
    const type = await getAnimatedType(file);
    return type ? file.slice(0, undefined, type) : undefined;
  } catch {
    return undefined;
  }
}

/** Filters out needless requests, which the page's `connect-src` may forbid for another origin. */
function mayBeAnimated(url: string, pixelCount: number): boolean {
  const timings = performance.getEntriesByName(url) as Timing[];
  const format = (
    /(?:\.|^data:image\/)(gif|webp|avif|a?png)\b/i.exec(url)?.[1] ??
    timings[0]?.contentType?.split('/')[1]
  )?.toLowerCase();
  const isSameOrigin = url.startsWith(`${location.origin}/`);
  // A lossy static image needs much less than one byte per pixel.
  const isLarge = timings.some(({ encodedBodySize }) => encodedBodySize > pixelCount);
  if (format === 'webp' || format === 'avif') return isSameOrigin || isLarge;
  return format === 'png' ? isSameOrigin : format === 'gif' || format === 'apng';
}

/** Returns the MIME type of an animated `file` from its content, or undefined if it is static. */
async function getAnimatedType(file: Blob): Promise<string | undefined> {
  const header = await readLatin1(file.slice(0, HEADER_BYTES));
  if (!header.startsWith('GIF8'))
    return Object.entries(ANIMATED_HEADERS).find(([, pattern]) => pattern.test(header))?.[0];
  return (await readLatin1(file)).split(GIF_FRAME_MARKER, 3).length > 2 ? 'image/gif' : undefined;
}

const readLatin1 = async (blob: Blob): Promise<string> =>
  new TextDecoder('latin1').decode(await blob.arrayBuffer());
