import { ListenerRegistry } from './listener-registry.js';
import { getRoot, type Root } from './tree.js';

/** Events after which a pseudo-class may match other elements, or an animation has taken effect. */
const STYLE_EVENTS = [
  ...['over', 'out', 'down', 'up'].map((name) => `pointer${name}`),
  ...['start', 'end'].flatMap((name) => [`transition${name}`, `animation${name}`]),
  // Firefox updates `:hover` only after the pointer events.
  'mouseover',
  'mouseout',
  'focusin',
  'focusout',
  'change',
  'toggle',
];

const mutationObservers = new WeakMap<Root, MutationObserver>();

const treeListeners = new ListenerRegistry<Root>((root, signal) => {
  const notify = (): void => treeListeners.notify(root);
  const observer = new MutationObserver(notify);
  observer.observe(root, { childList: true, attributes: true, characterData: true, subtree: true });
  mutationObservers.set(root, observer);
  signal.addEventListener('abort', () => observer.disconnect());

  const ownerDocument = root.ownerDocument ?? root;
  const options = { signal, capture: true };
  // The capture phase receives the `load` of a style sheet.
  root.addEventListener('load', notify, options);
  ownerDocument.addEventListener('readystatechange', notify, options);
  ownerDocument.defaultView?.addEventListener('resize', notify, options);
});

const styleListeners = new ListenerRegistry<Document>((ownerDocument, signal) => {
  const notify = (): void => styleListeners.notify(ownerDocument);
  const options = { signal, capture: true };
  for (const type of STYLE_EVENTS) ownerDocument.addEventListener(type, notify, options);
  matchMedia('(prefers-color-scheme: dark)').addEventListener('change', notify, options);
});

/** Calls `listener` after any change in `root` that may affect selector matches or styles. */
export function observeTree(root: Root, listener: () => void, signal: AbortSignal): void {
  treeListeners.add(root, listener, signal);
}

/** Calls `listener` whenever `element` may have been restyled or moved, other than by scrolling. */
export function observeStyle(element: Element, listener: () => void, signal: AbortSignal): void {
  for (const root of getStyleRoots(element)) observeTree(root, listener, signal);
  styleListeners.add(element.ownerDocument, listener, signal);
}

/** Delivers pending mutation records to the listeners of `observeStyle(element)` synchronously. */
export function flushStyleChanges(element: Element): void {
  for (const root of getStyleRoots(element))
    if (mutationObservers.get(root)?.takeRecords().length) treeListeners.notify(root);
}

/** Returns the roots whose style sheets can affect `element`, from the innermost to the document. */
function getStyleRoots(element: Element): Root[] {
  const root = getRoot(element);
  const host = root.nodeType === root.DOCUMENT_FRAGMENT_NODE && (root as ShadowRoot).host;
  return host ? [root, ...getStyleRoots(host)] : [root];
}
