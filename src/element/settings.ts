import { horizonRange, quantities, waveNames } from '../kernel/parameters.js';
import {
  createTokenListParser,
  createEnumParser,
  crossOriginParser,
  createBooleanParser,
  createLabelParser,
  createNumberParser,
  createOptionalNumberParser,
  createNumberOrBooleanParser,
  targetParser,
  textParser,
  urlParser,
  type AttributeParser,
} from './parsers.js';

/** The parser of each attribute, by property name. */
export const settings = {
  image: urlParser,
  alt: textParser,
  target: targetParser,
  crossOrigin: crossOriginParser,
  loading: createEnumParser(['eager', 'lazy']),
  depth: createNumberParser(quantities.depth),
  wavelength: createNumberParser(quantities.wavelength),
  speed: createNumberParser(quantities.speed),
  refractiveIndex: createNumberParser(quantities.refractiveIndex),
  duration: createNumberParser(quantities.duration),
  strength: createNumberParser(quantities.strength),
  light: createNumberParser(quantities.light),
  wave: createEnumParser(waveNames),
  trigger: createTokenListParser(['press', 'drag', 'hover']),
  rain: createNumberOrBooleanParser('rain', { default: 0, min: 0, max: 60, unit: '/s' }, 3),
  wind: createNumberOrBooleanParser('wind', quantities.wind, 1),
  horizon: createOptionalNumberParser(horizonRange),
  mirror: createBooleanParser('mirror'),
  transition: createBooleanParser('transition'),
  autoplay: createBooleanParser('autoplay'),
  bounce: createBooleanParser('bounce'),
  mask: urlParser,
  paused: createBooleanParser('paused'),
  controls: createBooleanParser('controls'),
  pauseLabel: createLabelParser('Pause the water'),
  motion: createEnumParser(['auto', 'always']),
  renderer: createEnumParser(['auto', 'webgl', 'canvas']),
};

export type SettingName = keyof typeof settings;
export type Settings = { [Name in SettingName]: (typeof settings)[Name]['default'] };

export const settingNames = Object.keys(settings) as SettingName[];

export const createDefaultSettings = (): Settings =>
  Object.fromEntries(settingNames.map((name) => [name, settings[name].default])) as Settings;

export const getAttributeName = (name: SettingName): string =>
  (name === 'crossOrigin' ? name : name.replace(/[A-Z]/, '-$&')).toLowerCase();

const settingsByAttribute = new Map(
  // On a server, React writes a property's name as the attribute: `refractiveindex`.
  settingNames.flatMap((name) => [
    [getAttributeName(name), name] as const,
    [name.toLowerCase(), name],
  ]),
);

export const attributeNames = [...settingsByAttribute.keys()];

export const getSettingName = (attribute: string): SettingName | undefined =>
  settingsByAttribute.get(attribute.toLowerCase());

/** Converts any `input` to a valid value. `problem` is a warning if it was invalid or clamped. */
export function parseSetting<Name extends SettingName>(
  name: Name,
  input: unknown,
): { value: Settings[Name]; problem?: string } {
  const parser = settings[name] as AttributeParser<Settings[Name]>;
  if (input === null || input === undefined) return { value: parser.default };
  if (parser.isValue?.(input)) return { value: input };
  const inputText = toText(input);
  let isClamped = false;
  const parsed = parser.parse(inputText, () => (isClamped = true));
  const value = parsed ?? parser.default;
  if (parsed !== undefined && !isClamped) return { value };
  const attributeText = `${getAttributeName(name)}="${inputText.slice(0, 80)}"`;
  const valueText = toText(value ?? '') || 'none';
  return {
    value,
    problem: `${attributeText} is invalid; using ${valueText}. Expected ${parser.accepts}.`,
  };
}

function toText(input: unknown): string {
  try {
    return String(input);
  } catch {
    // For example, an object without a prototype.
    return typeof input;
  }
}
