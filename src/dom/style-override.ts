import { markImportant } from './css.js';
import { getRoot, type Root, type StyledNode } from './tree.js';

export type Cleanup = () => void;

/**
 * One cascade layer for each root, in which important declarations outrank the page's. Its sheet
 * stays adopted, because Chromium lays out the whole page when a sheet with `@layer` is removed.
 */
const overrideSheets = new WeakMap<Root, CSSStyleSheet>();
let overrideCount = 0;

/** Overrides the styles of a page's node with a rule, so that its `style` attribute is unchanged. */
export function overrideStyles({ element, pseudo }: StyledNode, declarations: string[]): Cleanup {
  const root = getRoot(element);
  let sheet = overrideSheets.get(root);
  if (!sheet || !root.adoptedStyleSheets.includes(sheet)) {
    sheet = new element.ownerDocument.defaultView!.CSSStyleSheet();
    sheet.replaceSync('@layer {}');
    overrideSheets.set(root, sheet);
    root.adoptedStyleSheets.push(sheet);
  }
  // The name is unique, so that deleting the rule also releases any clone of the node.
  const attribute = `data-water-ripple-${overrideCount++}`;
  const layer = sheet.cssRules[0] as CSSLayerBlockRule;
  layer.insertRule(
    `[${attribute}]${pseudo ?? ''} { ${markImportant(...declarations).join(';')} }`,
    layer.cssRules.length,
  );
  const rule = layer.cssRules[layer.cssRules.length - 1];
  element.setAttribute(attribute, '');
  return () => {
    element.removeAttribute(attribute);
    layer.deleteRule(Array.prototype.indexOf.call(layer.cssRules, rule));
  };
}
