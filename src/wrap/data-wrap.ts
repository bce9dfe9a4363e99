import { isSelector } from '../dom/css.js';
import { isElement } from '../dom/nodes.js';
import { stripQuotes } from '../element/parsers.js';
import { findSourceNode } from '../source/find.js';
import { warn } from '../warn.js';
import { readMarkupSettings } from './markup-settings.js';
import { wrap } from './wrap.js';

/** Matches and their sources, so that two matches with one source create only one element. */
const visited = new WeakSet<Element>();

/** Wraps every element that matches the `data-wrap` selector of `script`, now and after DOM changes. */
export function wrapMatches(script: HTMLOrSVGScriptElement | null): void {
  if (script?.dataset.wrap === undefined) return;
  const selector = stripQuotes(script.dataset.wrap);
  if (!isSelector(selector)) {
    return warn(`data-wrap="${selector}" is invalid. Expected a CSS selector.`);
  }

  /** Searches only the subtrees that have changed. */
  const wrapWithin = (roots: Iterable<Element>): void => {
    const matches = Array.from(roots).flatMap((root) => [
      root.closest<HTMLElement>(selector) ?? [],
      Array.from(root.querySelectorAll<HTMLElement>(selector)),
    ]);
    wrapAll(matches.flat(), script);
  };
  const start = (): void => {
    wrapWithin([document.documentElement]);
    new MutationObserver((records) => {
      const changed = records.flatMap(({ type, target, addedNodes }) =>
        type === 'attributes' ? target : Array.from(addedNodes),
      );
      wrapWithin(new Set(changed.filter(isElement)));
    }).observe(document, { childList: true, subtree: true, attributeFilter: ['class'] });
  };
  if (document.readyState === 'loading') document.addEventListener('DOMContentLoaded', start);
  else start();
}

function wrapAll(matches: HTMLElement[], script: Element): void {
  // Reads all styles before any insertion, so that they are recalculated only once.
  const pairs = matches
    .filter((match) => match.isConnected && !visited.has(match))
    // A rich text editor would save the overlay with its content.
    .filter((match) => !match.closest('water-ripple') && !match.isContentEditable)
    .map((match) => [match, findSourceNode(match)?.element ?? match]);
  for (const [match, source] of pairs) {
    const isNew = !visited.has(source);
    visited.add(match).add(source);
    if (isNew) wrap(match, readMarkupSettings(script, match, source));
  }
}
