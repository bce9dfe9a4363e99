import {
  DEFAULT_CONFIG,
  EMPTY_IMAGE_CONFIG,
  QUANTITY_NAMES,
  type Config,
  type ImageConfig,
} from './config.js';
import { pickProperties } from './objects.js';

export const sampleImages = {
  tiles: { ...EMPTY_IMAGE_CONFIG, image: 'pictures/tiles.webp', alt: 'The tiled floor of a pool' },
  lake: {
    ...EMPTY_IMAGE_CONFIG,
    image: 'pictures/lake.webp',
    alt: 'A mountain lake at sunset',
    mask: 'pictures/lake-mask.png',
    horizon: 47,
  },
  pebbles: {
    ...EMPTY_IMAGE_CONFIG,
    image: 'pictures/pebbles.webp',
    alt: 'Pebbles in a shallow stream',
  },
} satisfies Record<string, ImageConfig>;

const DEFAULT_WATER = pickProperties(DEFAULT_CONFIG, [...QUANTITY_NAMES, 'wave', 'rain', 'bounce']);

export interface Preset {
  /** A sample image that suits `water`, used unless the visitor has a custom image. */
  imageConfig: ImageConfig;
  water: typeof DEFAULT_WATER;
}

const createPreset = (
  imageName: keyof typeof sampleImages,
  water: Partial<Preset['water']>,
): Preset => ({
  imageConfig: sampleImages[imageName],
  water: { ...DEFAULT_WATER, ...water },
});

export const presets = {
  pool: createPreset('tiles', { wind: 1.2, depth: 50, wavelength: 28, duration: 3.5 }),
  lake: createPreset('lake', { wind: 1, rain: 1.5, wavelength: 36, duration: 4 }),
  rain: createPreset('pebbles', { wavelength: 26, duration: 2, rain: 14 }),
  pond: createPreset('pebbles', { wind: 0.5, depth: 50, wavelength: 36, duration: 3.5, rain: 0.5 }),
  honey: createPreset('pebbles', {
    depth: 90,
    wavelength: 80,
    speed: 60,
    refractiveIndex: 1.5,
    duration: 6,
    light: 0.7,
  }),
  glass: createPreset('tiles', {
    depth: 110,
    wavelength: 120,
    speed: 420,
    refractiveIndex: 1.9,
    light: 0.3,
    bounce: true,
  }),
  classic: createPreset('tiles', { wave: 'classic', speed: 50, duration: 4, light: 0 }),
};

/** Applied on reset, and when the URL has no config. */
export const INITIAL_CONFIG: Config = {
  ...DEFAULT_CONFIG,
  ...presets.pool.imageConfig,
  ...presets.pool.water,
  trigger: 'press hover',
  controls: true,
};

export const usesCustomImage = (config: Config): boolean =>
  !Object.values(sampleImages).some(({ image }) => image === config.image);
