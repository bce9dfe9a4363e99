import { getClientCenter, toLocalPoint, type Point } from '../dom/box.js';
import { runInTimeSlice } from '../dom/time-slice.js';
import type { StyledNode } from '../dom/tree.js';
import type { HostContext } from '../element/host.js';
import { setStates } from '../element/states.js';
import { LazyModule } from '../lazy-module.js';
import { createSource } from '../source/create.js';
import type { Source, SourceStatus } from '../source/source.js';
import type { TaskTracker } from '../task-tracker.js';
import type { TargetController } from './target-controller.js';

const targetModule = new LazyModule(() => import('./target-controller.js'));

/** Keeps a `Source` for the element's image, child or target, and dispatches `load` and `error`. */
export class SourceController {
  source?: Source;
  /** Undefined until `target` is set and its chunk has loaded. */
  target?: TargetController;

  readonly #context: HostContext;
  readonly #modules: TaskTracker;
  readonly #onChange: () => void;
  #node?: StyledNode;
  #decoding?: Promise<void>;
  #loadEventTimer?: number;
  /** For each source element, the status and URL of its last `load` or `error`. */
  readonly #dispatchedKeys = new WeakMap<Element, string>();

  constructor(context: HostContext, modules: TaskTracker, onChange: () => void) {
    this.#context = context;
    this.#modules = modules;
    this.#onChange = onChange;
  }

  get status(): SourceStatus {
    const { host, parts } = this.#context;
    // A new `image` reaches the shadow tree only with the next render.
    const isRendered = host.target || host.image === (parts!.image?.getAttribute('src') ?? '');
    return (isRendered && this.source?.status) || 'loading';
  }

  /** Looks up the source again. It forces no layout. */
  refresh(): void {
    const { host, states, sourceElement } = this.#context;
    if (!host.isConnected) return;
    const TargetController = host.target && this.#modules.require(targetModule)?.TargetController;
    if (TargetController) this.target ??= new TargetController(host, this.#onChange);
    const node = host.target
      ? this.target?.findSourceNode()
      : sourceElement && { element: sourceElement };
    if (node?.element !== this.#node?.element || node?.pseudo !== this.#node?.pseudo)
      this.release();
    this.#node = node;
    this.source ??= node && createSource(node, this.#modules, this.#onSourceChange);
    this.source?.refresh();
    setStates(states, { 'has-error': this.status === 'error' });
    // A source that has already loaded raises no event of its own.
    if (this.#pendingLoadKey && !this.#loadEventTimer)
      this.#loadEventTimer = setTimeout(this.#dispatchLoadEvent);
  }

  /** Decodes the source outside the current frame. Returns undefined if it is already decoded. */
  prepare(): Promise<void> | undefined {
    if (this.source?.isDecoded !== false) return undefined;
    return (this.#decoding ??= runInTimeSlice(() => {
      this.#decoding = undefined;
      this.source?.decode?.();
    }));
  }

  /** The offset from the source's coordinates to those of the element's box, or its target's. */
  getHostOffset(): Point {
    const source = this.source!;
    const reference = this.target?.element ?? this.#context.host;
    // An inline element has no box to measure from, nor has a visually hidden image.
    if (reference.clientWidth <= 1 || (reference === source.element && !source.pseudo))
      return [0, 0];
    const center = getClientCenter(source.element);
    const sourcePoint = source.toLocalPoint(center);
    return toLocalPoint(reference, center).map(
      (position, axis) => Math.round(64 * (position - sourcePoint[axis])) / 64,
    ) as Point;
  }

  release(): void {
    this.source?.dispose();
    this.source = this.#node = undefined;
  }

  readonly #onSourceChange = (): void => {
    this.#onChange();
    this.#dispatchLoadEvent();
  };

  /** Defined if an event is due. `load` also waits for script chunks, so that `drop()` works in it. */
  get #pendingLoadKey(): string | undefined {
    if (!this.source || this.status === 'loading' || this.#modules.isBusy) return undefined;
    const { element, status, url } = this.source;
    return status + url === this.#dispatchedKeys.get(element) ? undefined : status + url;
  }

  readonly #dispatchLoadEvent = (): void => {
    const key = this.#pendingLoadKey;
    this.#loadEventTimer = undefined;
    if (!key) return;
    const { element, status, url } = this.source!;
    this.#dispatchedKeys.set(element, key);
    const message = `Could not load ${url}`;
    this.#context.host.dispatchEvent(
      status === 'error' ? new ErrorEvent('error', { message }) : new Event('load'),
    );
  };
}
