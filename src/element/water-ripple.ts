import {
  html,
  LitElement,
  nothing,
  type CSSResult,
  type PropertyDeclarations,
  type PropertyValues,
  type TemplateResult,
} from 'lit';
import { adoptSheet } from '../dom/sheet.js';
import type { WaterRippleEventMap } from '../engine/events.js';
import type { Scene } from '../engine/scene.js';
import { assertFinite } from '../kernel/assert.js';
import type { WaveName } from '../kernel/parameters.js';
import type { DropOptions } from '../kernel/waves/ripple.js';
import type { RendererName } from '../render/renderer.js';
import { warn } from '../warn.js';
import { controlsStyles, hasControls, renderControls } from './controls.js';
import { EarlyPresses } from './early-presses.js';
import type { HostContext } from './host.js';
import { PendingDrops } from './pending-drops.js';
import { SceneLoader } from './scene-loader.js';
import { SettingStore } from './setting-store.js';
import {
  attributeNames,
  getAttributeName,
  getSettingName,
  settingNames,
  type Settings,
} from './settings.js';
import { SlotController } from './slots.js';
import { styles } from './styles.js';

export type { RippleEvent, SettleEvent, WaterRippleEventMap } from '../engine/events.js';
export type { DropOptions, RendererName, Settings };

/** Represents a removed attribute. Given null, Lit would restore the property's initial value. */
const REMOVED = Symbol();

/** Passes attributes to the setters unparsed, so that markup and properties share one parser. */
const converter = {
  fromAttribute: (text: string | null): string | symbol => text ?? REMOVED,
  toAttribute: (value: unknown): unknown =>
    value === true ? '' : value === false || typeof value === 'object' ? null : value,
};

/**
 * Shows a picture as if under water: press it, and it refracts through spreading rings.
 *
 * @tag water-ripple
 * @slot - The picture, unless `image` is set: the first child that is or holds an `<img>`, `<picture>`, `<video>` or `<canvas>`. Every other child lies on top.
 * @fires {Event} load - The picture loaded. It does not bubble.
 * @fires {ErrorEvent} error - The picture failed to load, and `message` names its URL. It does not bubble.
 * @fires {RippleEvent} ripple - A ripple started at `x`, `y`. It bubbles.
 * @fires {SettleEvent} settle - The water is still again. It bubbles.
 * @csspart image - The `<img>` that shows `image`.
 * @csspart canvas - The canvas that shows the moving water.
 * @csspart content - The box around the children that lie on top.
 * @csspart pause - The button that `controls` shows.
 * @cssState rippling - Set while there are ripples.
 */
export class WaterRipple extends LitElement implements Settings {
  static override styles = [styles, controlsStyles];

  static override shadowRootOptions: ShadowRootInit = {
    mode: 'open',
    // Slots the source and the content separately, without adding `slot` attributes to page nodes.
    slotAssignment: 'manual',
  };

  static override properties: PropertyDeclarations = Object.fromEntries(
    settingNames.map((name) => [
      name,
      { attribute: getAttributeName(name), converter, reflect: true, useDefault: true },
    ]),
  );

  static {
    for (const name of settingNames) {
      Object.defineProperty(this.prototype, name, {
        configurable: true,
        get(this: WaterRipple) {
          return this.#context.settings.values[name];
        },
        set(this: WaterRipple, value: unknown) {
          if (value === REMOVED) this.#context.settings.unset(name);
          else this.#context.settings.set(name, value, this.getAttribute(getAttributeName(name)));
        },
      });
    }
  }

  static override get observedAttributes(): string[] {
    return [...super.observedAttributes, ...attributeNames, 'src'];
  }

  /** The picture's address. Without it, the picture is a child. */
  declare image: string;
  /** What a screen reader says for `image`. */
  declare alt: string;
  /** Ripples a picture that is elsewhere on the page. The property also takes an element. */
  declare target: string | Element;
  /** The CORS mode of `image`, as on `<img>`. */
  declare crossOrigin: 'anonymous' | 'use-credentials' | null;
  /** When `image` loads, as on `<img>`. */
  declare loading: 'eager' | 'lazy';
  /** How deep the water looks. In deeper water the picture wobbles further. */
  declare depth: number;
  /** How broad the waves are, from crest to crest. */
  declare wavelength: number;
  /** How fast rings spread and wind moves. */
  declare speed: number;
  /** How strongly the liquid bends the picture: 1 not at all, 1.33 like water, 1.5 like honey or glass. */
  declare refractiveIndex: number;
  /** How long a ripple takes to fade. */
  declare duration: number;
  /** How hard a drop hits: higher rings bend and shine more. */
  declare strength: number;
  /** How much the waves glint and shade. At 0 they only bend the picture. */
  declare light: number;
  /** What a ripple looks like: rings that fade behind the first, or a hard-edged disc of even ones. */
  declare wave: WaveName;
  /** What a visitor does to stir the water. `press` makes rings; `drag` and `hover` leave a wake. */
  declare trigger: string;
  /** Raindrops a second, from a drip to a downpour. The bare attribute means 3. */
  declare rain: number;
  /** Endless gentle waves over all the water, with moving light. The bare attribute means 1. */
  declare wind: number;
  /** The line that the water runs out to, seen at a slant, as a share of the picture's height from its top. All above it is dry. */
  declare horizon: number | null;
  /** With `horizon`, the water reflects what is above the line. */
  declare mirror: boolean;
  /** A new picture spreads behind a ripple, instead of appearing at once. */
  declare transition: boolean;
  /** One ripple greets the visitor when the picture first comes into view. */
  declare autoplay: boolean;
  /** Rings come back from the edges, as in a basin. */
  declare bounce: boolean;
  /** Keeps parts of the picture dry: the address of an image that is opaque only where there is water. */
  declare mask: string;
  /** Freezes the water. */
  declare paused: boolean;
  /** Shows a pause button, while there is rain or wind. */
  declare controls: boolean;
  /** What a screen reader says for that button. */
  declare pauseLabel: string;
  /** With `auto`, a visitor who asks for reduced motion sees a still picture. */
  declare motion: 'auto' | 'always';
  /** What draws the water. Both look the same, and `auto` picks the faster on each device. */
  declare renderer: 'auto' | 'webgl' | 'canvas';

  /** @ignore */
  declare addEventListener: TypedListenerMethod;
  /** @ignore */
  declare removeEventListener: TypedListenerMethod;

  readonly #context: HostContext = {
    host: this,
    settings: new SettingStore(),
    // Safari before 17.4 has no `states`, and must still show the source.
    states: this.attachInternals().states ?? new Set<string>(),
    pendingDrops: new PendingDrops(),
    earlyPresses: new EarlyPresses(this),
  };
  readonly #loader: SceneLoader;

  constructor() {
    super();
    new SlotController(this.#context, () => this.#loader.scene?.invalidate('content'));
    this.#loader = new SceneLoader(this.#context);
  }

  /** The renderer of the latest ripple, or `null` before the first. `rings` means that the picture's pixels may not be read. */
  get activeRenderer(): RendererName | null {
    return this.#loader.scene?.rendererName ?? null;
  }

  /** Starts a ripple at a point of the element's own box, or its target's, by default the centre of the water. Before the picture has loaded, it starts once it has. `options` may give this ripple its own `strength` and `wavelength`. A non-finite argument throws a `TypeError`. */
  drop(x?: number, y?: number, options?: DropOptions): void {
    const { strength, wavelength } = options ?? {};
    assertFinite({}, { x, y, strength, wavelength });
    const start = (scene: Scene): void => scene.drop(x, y, { strength, wavelength });
    if (this.#loader.scene) start(this.#loader.scene);
    else this.#context.pendingDrops.add(start);
  }

  /** Stills the water now. */
  clear(): void {
    this.#context.pendingDrops.clear();
    this.#loader.scene?.clear();
  }

  /** @ignore */
  override connectedCallback(): void {
    super.connectedCallback();
    // Lit creates its sheets for one document, but an element may be moved to another.
    for (const { cssText } of (this.constructor as typeof WaterRipple)
      .elementStyles as CSSResult[]) {
      adoptSheet(this.shadowRoot!, cssText);
    }
  }

  /** @ignore */
  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    const setting = getSettingName(name);
    super.attributeChangedCallback(setting ? getAttributeName(setting) : name, old, value);
    if (name === 'src' && value !== null)
      warn(`src="${value}" is not supported. Use image="${value}".`);
  }

  /** @ignore */
  override removeAttribute(name: string): void {
    // A property that is not yet reflected has no attribute, so the browser would not call back.
    if (getSettingName(name) && !this.hasAttribute(name))
      this.attributeChangedCallback(name, null, null);
    super.removeAttribute(name);
  }

  protected override createRenderRoot(): ShadowRoot {
    return this.attachShadow((this.constructor as typeof WaterRipple).shadowRootOptions);
  }

  protected override render(): TemplateResult {
    // `src` comes last, because the attributes before it decide how it is fetched.
    const image = html`<img
      part="image"
      alt=${this.alt}
      loading=${this.loading}
      crossorigin=${this.crossOrigin ?? nothing}
      src=${this.image}
    />`;
    const controls = hasControls(this) ? renderControls(this) : nothing;
    return html`
      <div class="frame">
        <div class="source">
          ${this.image && !this.target ? image : nothing}
          <slot name="source"></slot>
          <div class="overlay" aria-hidden="true"></div>
        </div>
        <div class="content" part="content"><slot></slot></div>
        ${this.target ? nothing : controls}
      </div>
      ${this.target ? controls : nothing}
      <div class="size-probe"></div>
      <div class="display-probe"></div>
    `;
  }

  protected override update(changes: PropertyValues): void {
    super.update(changes);
    const queryPart = <Part extends HTMLElement>(selector: string): Part =>
      this.renderRoot.querySelector(selector)!;
    this.#context.parts = {
      frame: queryPart('.frame'),
      image: queryPart('img'),
      sourceSlot: queryPart('.source slot'),
      contentSlot: queryPart('.content slot'),
      overlayContainer: queryPart('.overlay'),
      controls: queryPart('.controls'),
      sizeProbe: queryPart('.size-probe'),
      displayProbe: queryPart('.display-probe'),
    };
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.#loader.waitUntilPrepared();
    return super.getUpdateComplete();
  }
}

type TypedListenerMethod = (<Type extends keyof WaterRippleEventMap>(
  type: Type,
  listener: (this: WaterRipple, event: WaterRippleEventMap[Type]) => unknown,
  options?: boolean | AddEventListenerOptions,
) => void) &
  HTMLElement['addEventListener'];
