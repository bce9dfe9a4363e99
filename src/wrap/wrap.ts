import { getRoot } from '../dom/tree.js';
import { isElement } from '../dom/nodes.js';
import type { Settings } from '../element/settings.js';
import type { WaterRipple } from '../element/water-ripple.js';

const elementsByTarget = new WeakMap<Element, WaterRipple>();
/** Elements that are disconnected only because their targets are. */
const detachedElements = new WeakSet<WaterRipple>();
let observer: MutationObserver | undefined;

/** Adds water over the image of `element` without modifying it, and returns the `<water-ripple>`. */
export function wrap(element: Element, properties: Partial<Settings> = {}): WaterRipple {
  const ancestor = element.closest('water-ripple');
  if (ancestor) return Object.assign(ancestor, properties);
  const target = element.querySelector(':scope:is(picture) > img') ?? element;
  const host = Object.assign(elementsByTarget.get(target) ?? createHost(target), properties);
  if (!host.isConnected || getDialog(host)?.contains(host) === false) attachHost(host);
  return host;
}

function createHost(target: Element): WaterRipple {
  const host = Object.assign(document.createElement('water-ripple'), { target });
  elementsByTarget.set(target, host);
  observer ??= new MutationObserver((records) => {
    for (const { addedNodes, removedNodes } of records) {
      for (const nodes of [addedNodes, removedNodes]) nodes.forEach(syncHostsInSubtree);
    }
  });
  for (const root of [document, getRoot(target)])
    observer.observe(root, { childList: true, subtree: true });
  return host;
}

/** Everything outside a modal dialog is inert, so a pause button has to be inside it. */
const getDialog = ({ controls, target }: WaterRipple): Element | undefined =>
  (controls && typeof target === 'object' && target.closest('dialog')) || undefined;

/** Appends after `<body>`, where it does not affect the page's structural selectors. */
function attachHost(host: WaterRipple): void {
  detachedElements.delete(host);
  (getDialog(host) ?? document.documentElement).append(host);
}

/** Disconnects and reconnects each element together with its target. */
function syncHostsInSubtree(node: Node): void {
  if (!isElement(node)) return;
  const host = elementsByTarget.get(node);
  if (host?.target === node) {
    if (node.isConnected && detachedElements.has(host)) attachHost(host);
    if (!node.isConnected && host.isConnected) detachedElements.add(host);
    if (!node.isConnected) host.remove();
  }
  node.childNodes.forEach(syncHostsInSubtree);
  node.shadowRoot?.childNodes.forEach(syncHostsInSubtree);
}
