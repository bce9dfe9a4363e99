/** Splits a computed value at `separator`, except inside parentheses and strings. */
export function splitValue(value: string, separator: ',' | ' '): string[] {
  const parts = [];
  let depth = 0;
  let start = 0;
  for (const { 0: token, index } of value.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[(), ]/g)) {
    if (token === '(') depth++;
    else if (token === ')') depth--;
    else if (token === separator && !depth) {
      parts.push(value.slice(start, index).trim());
      start = index + 1;
    }
  }
  return [...parts, value.slice(start).trim()];
}

/** Converts a computed length to pixels. Percentages are relative to `basis`. */
export function resolveLength(length: string, basis: number): number {
  const absolute = length.replace(
    /[\d.]+(e[+-]?\d+)?%/g,
    (percentage) => `${(parseFloat(percentage) * basis) / 100}px`,
  );
  // `DOMMatrix` evaluates `calc()`, `min()` and other math functions.
  return length.includes('(') ? new DOMMatrix(`translate(${absolute})`).e : parseFloat(absolute);
}

export const markImportant = (...declarations: string[]): string[] =>
  declarations.map((declaration) => `${declaration} !important`);

/** False on a server, which has no `CSS`. */
const supportsDeclaration = (text: string): boolean => !!globalThis.CSS?.supports?.(text);

/** For painting differences that feature detection cannot observe. */
export const IS_WEBKIT = supportsDeclaration('-webkit-nbsp-mode:space');
export const IS_FIREFOX = /* @__PURE__ */ supportsDeclaration('-moz-appearance:none');

export const isSelector = (text: string): boolean => {
  try {
    new DocumentFragment().querySelector(text);
    return true;
  } catch {
    return false;
  }
};
