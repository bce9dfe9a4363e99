import {
  getAttributeName,
  settingNames,
  type SettingName,
  type Settings,
} from '../element/settings.js';

const ATTRIBUTES = settingNames.map(getAttributeName).filter((name) => name !== 'target');

/** Excludes URL and text settings: a class such as `ripple-image` is more likely unrelated. */
export const isClassSetting = (name: SettingName): boolean =>
  !['target', 'image', 'alt', 'mask', 'crossOrigin', 'pauseLabel'].includes(name);

const CLASS_PATTERN = new RegExp(
  `^ripple-(${settingNames.filter(isClassSetting).map(getAttributeName).join('|')})(?:-(.+))?$`,
  'i',
);

type Attributes = [name: string, value: string][];

/** Returns the unparsed settings from `script` and the markup. Later entries take precedence. */
export function readMarkupSettings(
  script: Element,
  match: Element,
  source: Element,
): Partial<Settings> {
  let container = source.parentElement;
  while (container && !readClassSettings(container).length) container = container.parentElement;
  const rawValues = new Map([
    ...readDataSettings(script),
    ...(container ? readClassSettings(container) : []),
    ...readClassSettings(source),
    ...readDataSettings(match),
    ...readDataSettings(source),
  ]);
  const specifiedNames = settingNames.filter((name) => rawValues.has(getAttributeName(name)));
  return Object.fromEntries(
    specifiedNames.map((name) => [name, rawValues.get(getAttributeName(name))]),
  );
}

const readDataSettings = (element: Element): Attributes =>
  ATTRIBUTES.flatMap((name): Attributes => {
    const value = element.getAttribute(`data-ripple-${name}`);
    return value === null ? [] : [[name, value]];
  });

/** `ripple-trigger-press-hover` means `trigger="press hover"`. */
const readClassSettings = ({ classList }: Element): Attributes =>
  Array.from(classList).flatMap((name): Attributes => {
    const [, attribute, value = ''] = CLASS_PATTERN.exec(name) ?? [];
    return attribute ? [[attribute.toLowerCase(), value.replace(/\b-(?=[a-z])/gi, ' ')]] : [];
  });
