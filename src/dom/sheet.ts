import type { Root } from './tree.js';

/** By document and text. A constructed style sheet works only in the document that created it. */
const sharedSheets = new WeakMap<Document, Map<string, CSSStyleSheet>>();

/** Adds a style sheet with `cssText` to `root`, unless it already has one. */
export function adoptSheet(root: Root, cssText: string): void {
  const ownerDocument = root.ownerDocument ?? root;
  // A document without a window, such as a DOMParser's, renders nothing and cannot create sheets.
  if (!ownerDocument.defaultView) return;
  const sheets = sharedSheets.get(ownerDocument) ?? new Map<string, CSSStyleSheet>();
  let sheet = sheets.get(cssText);
  if (!sheet) {
    sheet = new ownerDocument.defaultView.CSSStyleSheet();
    sheet.replaceSync(cssText);
    sharedSheets.set(ownerDocument, sheets.set(cssText, sheet));
  }
  if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets.push(sheet);
}
