import { splitValue } from '../../dom/css.js';

/** The file of a `background-image` layer, and its image pixels per CSS pixel. */
export interface ImageCandidate {
  readonly url: string;
  readonly density: number;
}

const SUPPORTED_TYPE_PATTERN = /^image\/(jpeg|png|gif|webp|avif|svg\+xml)$/;

/** Parses a computed `url()` or `image-set()`. Returns undefined for any other image type. */
export function selectCandidate(value: string): ImageCandidate | undefined {
  const options = /^(?:-webkit-)?image-set\((.*)\)$/.exec(value)?.[1];
  const candidates = splitValue(options ?? value, ',')
    .filter((option) =>
      SUPPORTED_TYPE_PATTERN.test(/ type\("(.*?)"\)/.exec(option)?.[1] ?? 'image/png'),
    )
    .map((option) => ({
      url: /^url\("(.*)"\)$/.exec(splitValue(option, ' ')[0])?.[1].replace(/\\(.)/g, '$1') ?? '',
      density: Number(/\) ([\d.]+)(dppx|x)\b/.exec(option)?.[1] ?? 1),
    }))
    .sort((a, b) => a.density - b.density);
  // As in browsers: the first with sufficient density, or else the first with the highest.
  const minDensity = Math.min(devicePixelRatio, candidates.at(-1)?.density ?? 0);
  const selected = candidates.find(({ density }) => density >= minDensity);
  return selected?.url ? selected : undefined;
}
