import { markImportant } from '../dom/css.js';
import { MEDIA_SELECTOR } from '../dom/nodes.js';

const MEDIA = `:is(${MEDIA_SELECTOR})`;
const WRAPPER = `:not(${MEDIA_SELECTOR}, [hidden])`;
const ANY = ':not([hidden])';

/**
 * Rules that make a child source and its wrappers fill the element. Page styles override the normal
 * declarations, and the important ones outrank even CSS resets.
 */
const RULES: [state: string, nodes: string, ...styles: string[]][] = [
  ['', ANY, 'object-fit: inherit', 'object-position: inherit', 'border-radius: inherit'],
  ['contains-source', ANY, 'flex: auto', 'order: -1', 'min-height: 0', 'max-width: 100%'],
  [
    'contains-source',
    ANY,
    ...markImportant('min-width: 100%', 'margin: 0', 'box-sizing: border-box'),
  ],
  [
    'contains-source',
    MEDIA,
    'height: auto',
    'line-height: normal',
    ...markImportant('position: static'),
  ],
  ['contains-source', 'video', 'aspect-ratio: var(--water-ripple-video-ratio)'],
  // A column leaves space for a caption. Without one, whitespace and `<br>` have no height.
  [
    'contains-source',
    WRAPPER,
    'line-height: 0',
    ...markImportant('display: flex', 'flex-flow: column'),
  ],
  ['has-caption', WRAPPER, 'line-height: inherit'],
  ['has-width', ANY, ...markImportant('max-width: 100%')],
  ['has-height', ANY, ...markImportant('height: 100%', 'min-height: 0', 'max-height: none')],
  ['has-ratio', ANY, ...markImportant('flex: 1 0px', 'min-height: 0')],
  ['has-max-height', ANY, ...markImportant('max-height: inherit')],
  ['has-fit', ANY, ...markImportant('object-fit: inherit')],
  ['has-position', ANY, ...markImportant('object-position: inherit')],
  ['has-radius', ANY, ...markImportant('border-radius: inherit')],
];

function createCssText(getSelector: (state: string, nodes: string) => string): string {
  const formatRule = ([state, nodes, ...styles]: (typeof RULES)[number]): string =>
    `${getSelector(state ? `:state(${state})` : '*', `${nodes}:not(:fullscreen)`)}{${styles.join(';')}}`;
  return RULES.map(formatRule).join('');
}

/** For the shadow tree. `:where` equalizes specificity, so that rule order decides. */
export const slottedSourceStyles = createCssText(
  (state, nodes) => `:host(:where(${state})) .source ::slotted(:where(${nodes}))`,
);

/** For the page, because `::slotted` does not reach a source inside a wrapper. */
export function getNestedSourceStyles(tag: string): string {
  const host = `${tag}:state(nested-source)`;
  const sourceOrWrapper = `:is(${MEDIA_SELECTOR}, :has(${MEDIA_SELECTOR}))`;
  // Matches the first source and its wrappers, and no later element.
  const path = `${sourceOrWrapper}:not(${host} ${sourceOrWrapper} ~ *, ${host} ${sourceOrWrapper} ~ * *)`;
  const sheet = createCssText((state, nodes) => `:where(${host}:is(${state}) * ${path}${nodes})`);
  // Tailwind and similar frameworks have a `base` layer below their utilities.
  return `@layer base{${sheet}}`;
}
