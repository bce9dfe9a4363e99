// Serializes a config as a URL fragment. This is a stored format, specified in docs/playground.md:
// every later release must parse the URLs that were shared before it.
import { getAttributeName, getSettingName, parseSetting } from '../../src/element/settings.js';
import { DEFAULT_CONFIG, getChangedSettings, isConfigSetting, type Config } from './config.js';
import { COORDINATE_MAX, countPoints, MAX_POINTS, type Point, type Stroke } from './strokes.js';

const FORMAT_VERSION = '1';
const STROKE_PATTERN = /^[wl]([0-9a-z]{2})((?:[0-9a-z]{4})+)$/;

interface ParsedField {
  changes?: Partial<Config>;
  problem?: string;
}

export interface ParsedFragment {
  /** Absent unless the fragment has a supported `v` field. */
  config?: Config;
  /** A message for the visitor about the first invalid field. */
  problem?: string;
}

const encodeBase36 = (value: number): string => value.toString(36).padStart(2, '0');

const serializeStroke = ({ isWater, radius, points }: Stroke): string =>
  (isWater ? 'w' : 'l') + [radius, ...points.flat()].map(encodeBase36).join('');

const parseCoordinate = (digits: string): number => Math.min(parseInt(digits, 36), COORDINATE_MAX);

function parseStroke(text: string): Stroke | undefined {
  const match = STROKE_PATTERN.exec(text);
  if (!match) return undefined;
  const [, radius, coordinates] = match;
  return {
    isWater: text[0] === 'w',
    radius: parseInt(radius, 36),
    points: Array.from(coordinates.matchAll(/(..)(..)/g), ([, x, y]): Point => [
      parseCoordinate(x),
      parseCoordinate(y),
    ]),
  };
}

function parseStrokes(text: string): ParsedField {
  const strokes = text.split('.', MAX_POINTS + 1).map(parseStroke);
  if (!strokes.every((stroke) => stroke !== undefined))
    return { problem: 'Its painted mask is damaged.' };
  if (countPoints(strokes) > MAX_POINTS)
    return { problem: `Its painted mask has over ${MAX_POINTS} points.` };
  return { changes: { strokes } };
}

/** Accepts relative, `http:` and `https:` URLs. Other schemes are useless or unsafe in a snippet. */
export function isHttpUrl(url: string): boolean {
  const base = 'https://localhost';
  return URL.canParse(url, base) && /^https?:$/.test(new URL(url, base).protocol);
}

function parseField(key: string, text: string): ParsedField {
  if (key === 'photo') return { changes: { photo: text } };
  if (key === 'paint') return parseStrokes(text);
  const name = getSettingName(key);
  // Messaging apps and trackers append their own fields.
  if (!name || !isConfigSetting(name)) return {};
  const { value, problem } = parseSetting(name, text);
  if ((name === 'image' || name === 'mask') && !isHttpUrl(String(value)))
    return { problem: `Its ${name} is not a web address.` };
  return { changes: { [name]: value }, problem };
}

export function serializeFragment(config: Config): string {
  const fields = new URLSearchParams({ v: FORMAT_VERSION });
  for (const [name, value] of getChangedSettings(config))
    fields.set(getAttributeName(name), String(value));
  if (config.photo) fields.set('photo', config.photo);
  if (config.strokes.length) fields.set('paint', config.strokes.map(serializeStroke).join('.'));
  return `#${fields}`;
}

/** `fragment` includes its leading `#`. */
export function parseFragment(fragment: string): ParsedFragment {
  const fields = new URLSearchParams(fragment.slice(1));
  if (!fields.has('v')) return {};
  if (fields.get('v') !== FORMAT_VERSION) return { problem: 'It is from a later playground.' };
  const config = { ...DEFAULT_CONFIG };
  let firstProblem: string | undefined;
  for (const [key, text] of fields) {
    const { changes, problem } = parseField(key, text);
    Object.assign(config, changes);
    firstProblem ??= problem;
  }
  return { config, problem: firstProblem };
}
