import type { LitElement } from 'lit';
import type { EarlyPresses } from './early-presses.js';
import type { PendingDrops } from './pending-drops.js';
import type { SettingStore } from './setting-store.js';
import type { Settings } from './settings.js';

/** The element, as its controllers see it. */
export type Host = LitElement & Readonly<Settings>;

/** The nodes of the shadow tree, as of the last render. */
export interface Parts {
  /** The box around the source and the content. */
  readonly frame: HTMLElement;
  /** The `<img>` that shows `image`, if that is set. */
  readonly image: HTMLImageElement | null;
  readonly sourceSlot: HTMLSlotElement;
  readonly contentSlot: HTMLSlotElement;
  /** The box that holds the overlay of `image` or of a child. */
  readonly overlayContainer: HTMLElement;
  /** The box around the pause button, if there is one. */
  readonly controls: HTMLElement | null;
  /** Has `display: none`, so that its computed sizes are the element's specified ones. */
  readonly sizeProbe: HTMLElement;
  /** Resizes when the element's `display` changes, for which there is no event. */
  readonly displayProbe: HTMLElement;
}

/** The private state that the element shares with its controllers and its scene. */
export interface HostContext {
  readonly host: Host;
  readonly settings: SettingStore;
  readonly states: CustomStateSet;
  readonly pendingDrops: PendingDrops;
  readonly earlyPresses: EarlyPresses;
  /** Undefined before the first render. */
  parts?: Parts;
  /** The `<img>` that shows `image`, or the child that is the source. */
  sourceElement?: HTMLElement;
}

export const isPauseButton = (event: Event): boolean =>
  !!(event.composedPath()[0] as Partial<Element>).part?.contains('pause');
