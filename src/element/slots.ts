import type { ReactiveController } from 'lit';
import { scheduleLayoutTask, type LayoutTask } from '../dom/layout-task.js';
import { observeResize } from '../dom/resizes.js';
import { adoptSheet } from '../dom/sheet.js';
import { getRoot } from '../dom/tree.js';
import { hasText } from '../dom/nodes.js';
import { getNestedSourceStyles } from './child-styles.js';
import { partitionChildren } from './children.js';
import { hasControls } from './controls.js';
import type { HostContext } from './host.js';
import { limitHeight, readLayoutStates } from './layout-states.js';
import { setStates } from './states.js';

/** Assigns the element's children to slots, and maintains the custom states that its styles use. */
export class SlotController implements ReactiveController {
  readonly #context: HostContext;
  readonly #onSourceChange: () => void;
  #sourcePath: HTMLElement[] = [];
  #observers?: AbortController;
  #isObservingParent = false;

  constructor(context: HostContext, onSourceChange: () => void) {
    this.#context = context;
    this.#onSourceChange = onSourceChange;
    context.host.addController(this);
  }

  hostConnected(): void {
    if (this.#context.parts) this.hostUpdated();
  }

  hostUpdated(): void {
    const { host, states } = this.#context;
    setStates(states, { targeting: !!host.target, 'has-controls': hasControls(host) });
    if (host.target || !host.isConnected) return this.hostDisconnected();
    if (!this.#observers) this.#observe((this.#observers = new AbortController()).signal);
    this.#assignSlots();
    this.#scheduleStateUpdate();
  }

  hostDisconnected(): void {
    this.#observers?.abort();
    this.#observers = undefined;
    this.#isObservingParent = false;
  }

  #observe(signal: AbortSignal): void {
    const { host, parts } = this.#context;
    const isRestyle = ({ type, target }: MutationRecord): boolean =>
      type === 'attributes' &&
      (target === host || this.#sourcePath.includes(target as HTMLElement));
    const observer = new MutationObserver((records) => {
      const isRestyled = records.some(isRestyle);
      if (isRestyled || records.some(({ type }) => type !== 'attributes')) this.#assignSlots();
      if (!isRestyled) return;
      this.#scheduleStateUpdate();
      this.#onSourceChange();
    });
    observer.observe(host, {
      attributes: true,
      childList: true,
      characterData: true,
      subtree: true,
    });
    signal.addEventListener('abort', () => observer.disconnect());
    host.addEventListener('slotchange', this.#assignSlots, { signal });
    observeResize(parts!.frame, this.#scheduleStateUpdate, signal);
    observeResize(parts!.displayProbe, this.#scheduleStateUpdate, signal);
  }

  readonly #assignSlots = (): void => {
    const context = this.#context;
    const { host, states } = context;
    const { frame, image, sourceSlot, contentSlot } = context.parts!;
    const { sourcePath, sourceChild, content } = partitionChildren(host, !!image);
    const source = image ?? sourcePath.at(-1);
    assignNodes(sourceSlot, sourceChild ? [sourceChild] : []);
    assignNodes(contentSlot, content);
    setStates(states, {
      'has-source': !!source,
      'has-caption': sourcePath.slice(0, -1).some(hasText),
      'source-in-content': sourcePath.length > 0 && !sourceChild,
      'nested-source': sourcePath.length > 1,
    });
    if (sourcePath.length > 1) adoptSheet(getRoot(host), getNestedSourceStyles(host.localName));
    frame.style.setProperty(
      '--water-ripple-video-ratio',
      source?.localName === 'video' ? getAttributeRatio(source) : 'auto',
    );

    if (source === context.sourceElement && areSameNodes(sourcePath, this.#sourcePath)) return;
    context.sourceElement = source;
    this.#sourcePath = sourcePath;
    this.#scheduleStateUpdate();
    this.#onSourceChange();
  };

  readonly #scheduleStateUpdate = (): void => scheduleLayoutTask(this.#createStateUpdate);

  readonly #createStateUpdate = (): LayoutTask => this.#updateStates();

  *#updateStates(): LayoutTask {
    const signal = this.#observers?.signal;
    if (!signal) return;
    const { host, states, parts } = this.#context;
    const layoutStates = readLayoutStates(host, parts!.sizeProbe, this.#sourcePath);
    yield 'write';
    setStates(states, layoutStates);
    const dependsOnParent = yield* limitHeight(host, parts!.frame);
    if (!dependsOnParent || !host.parentElement || this.#isObservingParent || signal.aborted)
      return;
    this.#isObservingParent = true;
    observeResize(host.parentElement, this.#scheduleStateUpdate, signal);
  }
}

/** Without this ratio, a video takes its shape from its poster until it plays. */
function getAttributeRatio(video: Element): string {
  const [width, height] = ['width', 'height'].map((name) => Number(video.getAttribute(name)));
  return width && height ? `${width} / ${height}` : 'auto';
}

const areSameNodes = (first: Node[], second: Node[]): boolean =>
  first.length === second.length && first.every((node, index) => node === second[index]);

function assignNodes(slot: HTMLSlotElement, nodes: (Element | Text)[]): void {
  // WebKit rebuilds the children's boxes at every assignment, which stalls a playing video.
  if (!areSameNodes(slot.assignedNodes(), nodes)) slot.assign(...nodes);
}
