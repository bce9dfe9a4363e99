import { getViewportSize } from '../dom/box.js';
import { IS_WEBKIT } from '../dom/css.js';
import type { Cleanup } from '../dom/style-override.js';
import type { LayoutTask } from '../dom/layout-task.js';
import { getStyle } from '../dom/tree.js';
import type { Size } from '../kernel/rect.js';
import { LazyModule } from '../lazy-module.js';
import type { Viewport } from '../source/viewport.js';
import type { SourceLayout, Source } from '../source/source.js';
import { Alignment, type AlignmentPair } from './alignment.js';
import { OverlayBox, type Styles } from './overlay-box.js';
import { getInnerRadius } from './inner-radius.js';

/** Properties that affect the source's pixels, and so have to apply to the canvas too. */
const EFFECT_PROPERTIES = [
  'filter',
  'opacity',
  'clipPath',
  'transform',
  'transformOrigin',
  'translate',
  'rotate',
  'scale',
  'backfaceVisibility',
] as const;
/** Properties that paint around the source, and disappear when it is hidden. */
const DECORATION_PROPERTIES = [
  'borderRadius',
  'borderWidth',
  'padding',
  'borderStyle',
  'borderColor',
  'boxShadow',
  'outline',
  'outlineOffset',
] as const;
/** Fades the canvas out over a video's controls. */
const VIDEO_CONTROLS_MASK = 'linear-gradient(to top, transparent 64px, black 112px)';

/** Finds a position in the tree for any source but the element's own `<img>`. */
export const insertionModule = new LazyModule(() => import('./insertion/insert.js'));

/** A position in the tree from which an overlay is painted just above its source. */
export interface Insertion {
  readonly container: HTMLElement | ShadowRoot;
  readonly zIndex: number;
  /** The ancestors that clip the source but not the overlay, outermost first. */
  readonly clips: { element: HTMLElement; getStyles(): Styles }[];
  /** Whether the source is now painted over this position. */
  isBelowSource?(): boolean;
  /** Copies the SVG filters, clip paths and masks that `styles` reference into `root`. */
  copyDefinitions?: (root: OverlayBox, styles: string) => void;
  remove?(): void;
}

/** By source element. Null while one is being inserted. */
const overlays = new WeakMap<Element, Overlay | null>();

/**
 * Holds canvases just above a source, and takes no part in the layout. All scenes on one source
 * share it, so that the page's styles are read and overridden only once.
 */
export class Overlay {
  isDisposed = false;

  readonly #source: Source;
  readonly #insertion: Insertion;
  readonly #style: CSSStyleDeclaration;
  /** Whether the source's box is a sibling of the overlay, and not an ancestor. */
  readonly #isSibling: boolean;
  readonly #stackingKey: string;
  readonly #parent: Node | null;

  // WebKit does not blend a zero-size box. With `rtl`, a growing canvas is a layout shift.
  readonly #root = new OverlayBox(
    undefined,
    'width:1px;height:1px;pointer-events:none;direction:ltr;writing-mode:horizontal-tb',
  );
  readonly #alignment = new Alignment(this.#root);
  /** One pair for each clip that the overlay escapes, then one for the source's element. */
  readonly #pairs: AlignmentPair[] = [];
  /** Coincides with the source's element. */
  readonly #anchor: OverlayBox;
  /** The offset from `#anchor` to a pseudo-element, or to the visible part of a page background. */
  readonly #inset: OverlayBox;
  /** The source's border box, with its effects. */
  readonly #frame: OverlayBox;
  readonly #decoration: OverlayBox;
  readonly #clip: OverlayBox;
  /** Cancels the offset of `#clip`, so that canvases are positioned from the origin of `#frame`. */
  readonly #slotContainer: OverlayBox;

  /** The box of each scene's canvas, bottom first, and whether that canvas replaces the source. */
  readonly #slots = new Map<HTMLElement, boolean>();
  /** Whether the source was replaced at the last `update`. Undefined before the first. */
  #wasSourceReplaced?: boolean;
  #restoreSource?: Cleanup;
  /** The source's original `mask`, which hiding it overrides. */
  #mask = '';

  /** Returns the valid overlay of `source`. `container` is a box in the element's shadow tree. */
  static *acquire(source: Source, container: HTMLElement): LayoutTask<Overlay> {
    const { element } = source;
    while (overlays.get(element) === null) yield* ['write', 'read'];
    const existing = overlays.get(element);
    if (existing && existing.#isValid) return existing;
    overlays.set(element, null);
    let overlay: Overlay | undefined;
    try {
      if (existing) {
        yield 'write';
        existing.#dispose();
        yield 'read';
      }
      const insertion =
        element.parentNode === container.parentNode
          ? { container, zIndex: Number(getStyle(source).zIndex) || 0, clips: [] }
          : yield* insertionModule.exports!.insertOverlay(source, container);
      return (overlay = new Overlay(source, insertion));
    } finally {
      if (overlay) overlays.set(element, overlay);
      else overlays.delete(element);
    }
  }

  private constructor(source: Source, insertion: Insertion) {
    this.#source = source;
    this.#insertion = insertion;
    this.#style = getStyle(source);
    this.#isSibling = source.kind === 'content' || !!source.pseudo;
    this.#parent = source.element.parentNode;
    this.#stackingKey = this.#getStackingKey();

    // WebKit paints an element's content under a canvas that is promoted to a layer only later.
    if (IS_WEBKIT && !this.#isSibling) this.#root.setStyles({ willChange: 'opacity' });

    let parent = this.#root;
    for (const original of [...insertion.clips.map(({ element }) => element), source.element]) {
      const container = new OverlayBox(parent);
      parent = new OverlayBox(container);
      this.#pairs.push({ original, container, copy: parent });
    }
    this.#anchor = parent;
    this.#inset = new OverlayBox(parent);
    this.#frame = new OverlayBox(this.#inset);
    this.#decoration = new OverlayBox(this.#frame, 'width:100%;height:100%');
    this.#clip = new OverlayBox(this.#frame, 'overflow:clip');
    this.#slotContainer = new OverlayBox(this.#clip);
    // The source's client rectangle includes its transform, which `#frame` also has.
    if (source.kind === 'content') this.#pairs.push({ ...this.#pairs.pop()!, copy: this.#frame });
  }

  get needsUpdate(): boolean {
    return this.#isSourceReplaced !== this.#wasSourceReplaced;
  }

  /** Whether the canvas has to replace the entire source, even an opaque one. */
  get requiresFullCover(): boolean {
    // No child of an element is painted after its `::after`.
    return this.#hasEffects || this.#source.pseudo === '::after';
  }

  /** Adds or updates the box of a scene's canvas. */
  addSlot(slot: HTMLElement, replacesSource: boolean): void {
    if (this.#slots.get(slot) === replacesSource) return;
    if (!this.#slots.has(slot)) this.#slotContainer.element.append(slot);
    this.#slots.set(slot, replacesSource);
    this.#updateSlots();
  }

  removeSlot(slot: HTMLElement): void {
    this.#slots.delete(slot);
    slot.remove();
    if (this.#slots.size) this.#updateSlots();
    else this.#dispose();
  }

  /** Copies the source's position and effects. It hides a replaced source that would show through. */
  *update({ layout, pixelRatio }: Viewport): LayoutTask {
    yield 'read';
    const replacesSource = this.#isSourceReplaced;
    const { box } = layout;
    const style = this.#style;
    // Hiding a video would hide its controls, and a page's background can only be painted over.
    const canHide = this.#source.kind !== 'page' && (!this.#hasControls || this.#hasEffects);
    const hidesSource = replacesSource && canHide && (!layout.opaque || this.requiresFullCover);
    if (!this.#restoreSource) this.#mask = style.maskImage === 'none' ? '' : style.mask;
    const changes = this.#readStyles(layout, hidesSource);
    const effects = this.#isSibling ? style.filter + style.clipPath + this.#mask : '';
    yield 'write';
    if (this.isDisposed) return;
    this.#wasSourceReplaced = replacesSource;
    for (const [box, styles] of changes) box.setStyles(styles);
    this.#insertion.copyDefinitions?.(this.#root, effects);
    this.#inset.moveTo([box[0], box[1]], pixelRatio);
    if (!this.#root.element.parentNode) this.#insertion.container.append(this.#root.element);
    this.#setHidden(hidesSource);
    yield* this.#alignment.align(this.#pairs, pixelRatio);
  }

  #updateSlots(): void {
    // Two copies of a translucent source would add up, so only the topmost is shown.
    const slots = [...this.#slots];
    const topmost = slots.findLastIndex(([, replacesSource]) => replacesSource);
    slots.forEach(([slot], index) => slot.toggleAttribute('hidden', index < topmost));
    if (topmost < 0) this.#setHidden(false);
  }

  #dispose(): void {
    if (this.isDisposed) return;
    this.isDisposed = true;
    if (overlays.get(this.#source.element) === this) overlays.delete(this.#source.element);
    this.#setHidden(false);
    this.#root.element.remove();
    this.#insertion.remove?.();
  }

  /** False once the page has moved or restacked the source. */
  get #isValid(): boolean {
    return (
      this.#source.element.parentNode === this.#parent &&
      this.#insertion.container.isConnected &&
      this.#getStackingKey() === this.#stackingKey
    );
  }

  get #isSourceReplaced(): boolean {
    return [...this.#slots.values()].includes(true);
  }

  /** Whether drawing part of the source over the original would apply an effect twice. */
  get #hasEffects(): boolean {
    const { filter, opacity, mixBlendMode, maskImage } = this.#style;
    const isMasked = this.#restoreSource ? !!this.#mask : maskImage !== 'none';
    return (
      this.#isSibling &&
      (filter !== 'none' || opacity !== '1' || mixBlendMode !== 'normal' || isMasked)
    );
  }

  /** The inputs that determined the insertion point. Media queries make the viewport width one. */
  #getStackingKey(): string {
    const { zIndex, position } = this.#style;
    const isAbove = !this.#restoreSource && !!this.#insertion.isBelowSource?.();
    return String([zIndex, position, isAbove, getViewportSize(this.#source.element).width]);
  }

  get #hasControls(): boolean {
    return this.#source.element.matches('video[controls]');
  }

  #readStyles(layout: SourceLayout, hidesSource: boolean): [OverlayBox, Styles][] {
    const { kind } = this.#source;
    const { box, clip } = layout;
    const style = this.#style;
    return [
      ...this.#insertion.clips.map((clip, index): [OverlayBox, Styles] => [
        this.#pairs[index].copy,
        clip.getStyles(),
      ]),
      [
        this.#root,
        {
          position: layout.isFixed ? 'fixed' : 'absolute',
          zIndex: String(this.#insertion.zIndex),
          visibility: style.visibility,
          mixBlendMode: this.#isSibling ? style.mixBlendMode : '',
        },
      ],
      [this.#anchor, getSizeStyles(layout.size)],
      [
        this.#frame,
        {
          ...getSizeStyles({ width: box[2], height: box[3] }),
          ...(this.#isSibling && { ...pickStyles(style, EFFECT_PROPERTIES), mask: this.#mask }),
        },
      ],
      [
        this.#decoration,
        hidesSource && this.#isSibling
          ? {
              display: '',
              ...pickStyles(style, DECORATION_PROPERTIES),
              background: kind === 'content' ? style.background : '',
            }
          : { display: 'none' },
      ],
      [this.#slotContainer, { left: `${box[0] - clip[0]}px`, top: `${box[1] - clip[1]}px` }],
      [
        this.#clip,
        {
          left: `${clip[0] - box[0]}px`,
          top: `${clip[1] - box[1]}px`,
          ...getSizeStyles({ width: clip[2], height: clip[3] }),
          borderRadius: kind === 'page' ? '' : getInnerRadius(style, box, clip),
          maskImage: this.#hasControls ? VIDEO_CONTROLS_MASK : '',
          backgroundColor: this.#isSourceReplaced && kind === 'page' ? 'Canvas' : '',
        },
      ],
    ];
  }

  #setHidden(isHidden: boolean): void {
    if (isHidden === !!this.#restoreSource) return;
    this.#restoreSource?.();
    this.#restoreSource = isHidden ? this.#source.hide() : undefined;
  }
}

const getSizeStyles = ({ width, height }: Size): Styles => ({
  width: `${width}px`,
  height: `${height}px`,
});

const pickStyles = (
  style: CSSStyleDeclaration,
  names: readonly (typeof EFFECT_PROPERTIES | typeof DECORATION_PROPERTIES)[number][],
): Styles => Object.fromEntries(names.map((name) => [name, style[name]]));
