import { getRoot } from '../../dom/tree.js';
import { OverlayBox } from '../overlay-box.js';
import type { Insertion } from '../overlay.js';

/** An overlay needs copies, because `url(#id)` resolves in the tree of the styled element. */
export function createDefinitionCopier(element: Element): Insertion['copyDefinitions'] {
  let container: OverlayBox | undefined;
  let copiedMarkup = '';
  return (root, styles) => {
    const referenced = Array.from(
      styles.matchAll(/url\("#(.+?)"\)/g),
      // Copies the entire `<svg>`, because one definition may reference another.
      ([, id]) => getRoot(element).getElementById(id)?.closest('svg') ?? [],
    );
    const originals = [...new Set(referenced.flat())];
    const markup = originals.map(({ outerHTML }) => outerHTML).join('');
    if (markup === copiedMarkup) return;
    copiedMarkup = markup;
    container ??= new OverlayBox(root, 'width:0;height:0;contain:strict');
    container.element.replaceChildren(...originals.map((svg) => svg.cloneNode(true)));
  };
}
