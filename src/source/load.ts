export const isSvg = (url: string): boolean => /\.svg\b|^data:image\/svg/.test(url);

export function loadImage(
  url: string,
  crossOrigin: HTMLImageElement['crossOrigin'] = null,
): Promise<HTMLImageElement | undefined> {
  return new Promise((resolve) => {
    const image = new Image();
    image.onload = () => resolve(image);
    image.onerror = () => resolve(undefined);
    image.crossOrigin = crossOrigin;
    image.src = url;
  });
}

/** Loads a readable copy of an image, if its server sends CORS headers. */
export async function loadCorsImage(url: string): Promise<HTMLImageElement | undefined> {
  if (!url.startsWith('http')) return undefined;
  // The cache may hold a non-CORS response, which some servers send without the headers. A
  // different URL bypasses it. So would `fetch`, but the page's `connect-src` may forbid that.
  const uncached = new URL(url);
  uncached.search += `${uncached.search && '&'}water-ripple`;
  return (await loadImage(url, 'anonymous')) ?? loadImage(uncached.href, 'anonymous');
}
