import { isSelector } from '../dom/css.js';
import { clamp } from '../kernel/math.js';
import type { Quantity, Range } from '../kernel/parameters.js';

/** Parses attribute text into one type of setting. */
export interface AttributeParser<Value> {
  readonly default: Value;
  /** Describes the valid values, for warnings and the docs. */
  readonly accepts: string;
  /** Whether `input` is used unchanged, instead of being parsed as text. */
  isValue?(input: unknown): input is Value;
  /** Returns undefined for invalid `text`. Calls `onClamp` if the value was out of range. */
  parse(text: string, onClamp: () => void): Value | undefined;
}

/** Whitespace, and the quotes that word processors insert into attribute values. */
const QUOTE_OR_SPACE = /[\s"'\u200b\u2018-\u201f\u2033«»]/;

export function stripQuotes(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && QUOTE_OR_SPACE.test(text[start])) start++;
  while (start < end && QUOTE_OR_SPACE.test(text[end - 1])) end--;
  return text.slice(start, end);
}

const normalizeText = (text: string): string => stripQuotes(text).toLowerCase();

const DECIMAL_PATTERN = /^[+-]?(\d+([.,]\d*)?|[.,]\d+)(e[+-]?\d+)?$/;
/** `1,000` is 1000 or 1, depending on the locale. */
const AMBIGUOUS_PATTERN = /^[+-]?[1-9]\d{0,2},\d{3}$/;

export function createNumberParser(quantity: Quantity): AttributeParser<number> & Range {
  const { min, max, unit } = quantity;
  return {
    ...quantity,
    accepts: `a number from ${min} to ${max} ${unit}`.trim(),
    parse(text, onClamp) {
      // Word processors and the docs use a typographic minus sign.
      let digits = normalizeText(text).replace(/^[−–]/, '-');
      if (digits.endsWith(unit)) digits = digits.slice(0, digits.length - unit.length).trim();
      if (!DECIMAL_PATTERN.test(digits) || AMBIGUOUS_PATTERN.test(digits)) return undefined;
      const value = Number(digits.replace(',', '.'));
      if (value < min || value > max) onClamp();
      return clamp(value, min, max);
    },
  };
}

/** Accepts one of `options`. The first is the default. */
export function createEnumParser<const Keyword extends string>(
  options: readonly Keyword[],
): AttributeParser<Keyword> & { options: readonly Keyword[] } {
  return {
    options,
    default: options[0],
    accepts: options.join(' or '),
    parse: (text) => options.find((option) => option === normalizeText(text)),
  };
}

/** Accepts any subset of `options`, or `none`. The first is the default. */
export function createTokenListParser(
  options: readonly string[],
): AttributeParser<string> & { options: readonly string[] } {
  return {
    options,
    default: options[0],
    accepts: `any of ${options.join(', ')}; or none`,
    parse(text) {
      const tokens = normalizeText(text).match(/[^\s,]+/g) ?? [''];
      if (tokens.join() === 'none') return 'none';
      if (tokens.some((token) => !options.includes(token))) return undefined;
      return options.filter((option) => tokens.includes(option)).join(' ');
    },
  };
}

/** Site builders can pass only text, so `"false"` parses as false. */
export function createBooleanParser(name: string): AttributeParser<boolean> {
  return {
    default: false,
    accepts: 'no value, true or false',
    parse(text) {
      const token = normalizeText(text);
      if (['', name, 'true', 'on', 'yes', '1'].includes(token)) return true;
      return ['false', 'off', 'no', '0'].includes(token) ? false : undefined;
    },
  };
}

/** Also accepts a boolean: true parses as `enabledValue`, and false as 0. */
export function createNumberOrBooleanParser(
  name: string,
  quantity: Quantity,
  enabledValue: number,
): AttributeParser<number> & Range {
  const parser = createNumberParser(quantity);
  return {
    ...parser,
    parse(text, onClamp) {
      const isEnabled = createBooleanParser(name).parse(text, onClamp);
      return (
        parser.parse(text, onClamp) ??
        (isEnabled === undefined ? isEnabled : isEnabled ? enabledValue : 0)
      );
    },
  };
}

/** Accepts a number in `range`, or `none`, which is null and the default. */
export function createOptionalNumberParser(range: Range): AttributeParser<number | null> & Range {
  const parser = createNumberParser({ ...range, default: 0 });
  return {
    ...parser,
    default: null,
    accepts: `${parser.accepts}, or none`,
    parse: (text, onClamp) =>
      /^(none|off|false|)$/.test(normalizeText(text)) ? null : parser.parse(text, onClamp),
  };
}

export const urlParser: AttributeParser<string> = {
  default: '',
  accepts: 'a URL',
  parse: stripQuotes,
};

export const textParser: AttributeParser<string> = { default: '', accepts: 'text', parse: String };

/** Blank text parses as `fallback`. */
export const createLabelParser = (fallback: string): AttributeParser<string> => ({
  ...textParser,
  default: fallback,
  parse: (text) => text.trim() || fallback,
});

/** A CSS selector or, through the property, an element. */
export const targetParser: AttributeParser<string | Element> = {
  default: '',
  accepts: 'a CSS selector',
  isValue: (input): input is Element => (input as Partial<Node>).nodeType === 1,
  parse(text) {
    const selector = stripQuotes(text);
    // A server has no DOM to validate the selector with.
    return !selector || !globalThis.document || isSelector(selector) ? selector : undefined;
  },
};

const credentialsParser = createEnumParser(['anonymous', 'use-credentials']);

/** As on `<img>`: null if absent, and `anonymous` if empty. */
export const crossOriginParser: AttributeParser<'anonymous' | 'use-credentials' | null> = {
  ...credentialsParser,
  default: null,
  parse: (text, onClamp) =>
    credentialsParser.parse(normalizeText(text) || credentialsParser.default, onClamp),
};
