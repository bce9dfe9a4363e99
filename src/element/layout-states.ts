import { isOutOfFlow } from '../dom/stacking.js';
import type { LayoutTask } from '../dom/layout-task.js';
import type { States } from './states.js';

/**
 * Returns which properties the page has set on `host`, which CSS cannot query. A child source keeps
 * its own values for the others. Forces no layout.
 */
export function readLayoutStates(host: Element, sizeProbe: Element, sourcePath: Element[]): States {
  const style = getComputedStyle(host);
  const { width, height, minHeight } = getComputedStyle(sizeProbe);
  const hasRatio = !style.aspectRatio.includes('auto');
  const positioned = sourcePath
    .map((node) => getComputedStyle(node))
    .find(({ position }) => position !== 'static');
  const isSized = height !== 'auto' || hasRatio || parseFloat(minHeight) > 0;
  return {
    flex: style.display.includes('flex'),
    grid: style.display.includes('grid'),
    'has-width': width !== 'auto',
    'has-height': height !== 'auto',
    'has-ratio': hasRatio && height === 'auto',
    'has-max-height': style.maxHeight !== 'none',
    'has-fit': style.objectFit !== 'cover',
    'has-position': style.objectPosition !== '50% 50%',
    'has-radius': style.borderRadius !== '0px',
    'ignores-pointer': style.pointerEvents === 'none',
    // An absolutely positioned source in an unsized element fills a containing block in the page.
    'contains-source': isSized || !positioned || !isOutOfFlow(positioned),
  };
}

const PROBE_HEIGHT_PX = 1e6;

/**
 * Sets a percentage `max-height` of `host` on `frame` in pixels, because `frame` would resolve it
 * against `host`. Returns whether `max-height` is a percentage.
 */
export function* limitHeight(host: Element, frame: HTMLElement): LayoutTask<boolean> {
  yield 'read';
  const style = getComputedStyle(host);
  const isRelative = style.maxHeight.includes('%');
  yield 'write';
  const paddingTop = isRelative ? `${PROBE_HEIGHT_PX}px` : '';
  Object.assign(frame.style, { maxHeight: '', paddingTop });
  if (!isRelative) return false;
  yield 'read';
  const height = parseFloat(style.height);
  yield 'write';
  const maxHeight = height < PROBE_HEIGHT_PX ? `${height}px` : 'none';
  Object.assign(frame.style, { maxHeight, paddingTop: '' });
  return true;
}
