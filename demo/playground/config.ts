import {
  createDefaultSettings,
  settingNames,
  type SettingName,
  type Settings,
} from '../../src/element/settings.js';
import { quantities } from '../../src/kernel/index.js';
import { getKeys, pickProperties } from './objects.js';
import type { Stroke } from './strokes.js';

/** Omits `target`, as the stage shows its own image, and `paused`, as a paused page looks broken. */
export type ConfigSettingName = Exclude<SettingName, 'target' | 'paused'>;
export type SettingValue = Settings[ConfigSettingName];

/** The state that the playground shares and exports: the element's settings and two more fields. */
export interface Config extends Pick<Settings, ConfigSettingName> {
  /** The photo store key of a visitor's file, used instead of `image`. */
  photo: string;
  /** Painted over `mask`. */
  strokes: readonly Stroke[];
}

/** The fields that describe one image, and are reset when it is replaced. */
export type ImageConfig = Pick<Config, 'image' | 'photo' | 'alt' | 'horizon' | 'mask' | 'strokes'>;

export const isConfigSetting = (name: SettingName): name is ConfigSettingName =>
  name !== 'target' && name !== 'paused';

export const CONFIG_SETTING_NAMES = settingNames.filter(isConfigSetting);
export const QUANTITY_NAMES = getKeys(quantities);

export const EMPTY_IMAGE_CONFIG: ImageConfig = {
  image: '',
  photo: '',
  alt: '',
  horizon: null,
  mask: '',
  strokes: [],
};

export const DEFAULT_CONFIG: Config = {
  ...pickProperties(createDefaultSettings(), CONFIG_SETTING_NAMES),
  ...EMPTY_IMAGE_CONFIG,
};

export const getImageConfig = (config: Config): ImageConfig =>
  pickProperties(config, getKeys(EMPTY_IMAGE_CONFIG));

/** Returns the `object-position` that keeps the horizon, and so the water, visible in any crop. */
export const getObjectPosition = ({ horizon }: Config): string =>
  `50% ${horizon !== null && horizon > 0 ? horizon : 50}%`;

/** Returns the entries of the settings that differ from their defaults. */
export const getChangedSettings = (config: Config): [ConfigSettingName, SettingValue][] =>
  CONFIG_SETTING_NAMES.filter((name) => config[name] !== DEFAULT_CONFIG[name]).map((name) => [
    name,
    config[name],
  ]);
