import { waitForNextTask } from '../../dom/time-slice.js';
import { warn } from '../../warn.js';
import type { Gpu } from './gpu.js';
import { ShaderError } from './program.js';
import { BASIC_PASSES } from './shaders.js';

/** Browsers drop a page's oldest context beyond 8 to 16, and the page may need some itself. */
const MAX_CONTEXTS = 4;
const INITIAL_BACKOFF_MS = 1000;
const MAX_BACKOFF_MS = 600_000;

export interface ContextRequest {
  /** In CSS pixels. The largest requests get the contexts. */
  readonly area: number;
  /** The longest side at full resolution, in pixels. */
  readonly side: number;
  /** Whether software GL is accepted, although the CPU renderer is faster. */
  readonly force: boolean;
}

/** Leases a page's WebGL contexts to its largest moving scenes, and backs off after failures. */
export class ContextPool {
  readonly #createGpu: () => Gpu | undefined;
  readonly #getTimeMs: () => number;
  /** By owner, in the order of their first requests. */
  readonly #leases = new Map<object, { area: number; gpu?: Gpu }>();
  #gpus: Gpu[] = [];
  #preparation?: Promise<void>;
  #backoffMs = 0;
  #backoffEndMs = -Infinity;

  constructor(createGpu: () => Gpu | undefined, getTimeMs: () => number) {
    this.#createGpu = createGpu;
    this.#getTimeMs = getTimeMs;
  }

  /** Adds a context with compiled shaders. Returns undefined if another would not help. */
  prepare(force: boolean): Promise<void> | undefined {
    const hasEnough = this.#findFree() || this.#gpus.length >= MAX_CONTEXTS;
    if (hasEnough || this.#isBackingOff || (this.#gpus[0]?.isSoftware && !force)) return undefined;
    return (this.#preparation ??= this.#addContext(force));
  }

  /** Renews the lease of `owner`. If this returns undefined, any context it held is released. */
  acquire(owner: object, { area, side, force }: ContextRequest): Gpu | undefined {
    const heldGpu = this.#leases.get(owner)?.gpu;
    if (heldGpu?.gl.isContextLost()) this.reportFailure();
    const lease: { area: number; gpu?: Gpu } = { area };
    this.#leases.set(owner, lease);
    if (this.#isBackingOff || this.#getRank(lease) >= MAX_CONTEXTS) return undefined;
    const gpu = heldGpu ?? this.#findFree();
    if (gpu && (force || !gpu.isSoftware) && side <= gpu.maxSide) lease.gpu = gpu;
    return lease.gpu;
  }

  release(owner: object): void {
    this.#leases.delete(owner);
  }

  /** Starts a backoff, which grows with repeated failures. After a `ShaderError` it never ends. */
  reportFailure(error?: unknown): void {
    if (error instanceof ShaderError && this.#backoffEndMs < Infinity) {
      warn(`WebGL is disabled, and the CPU renders instead. ${error.message}`);
      this.#backoffEndMs = Infinity;
    }
    if (this.#isBackingOff) return;
    const nowMs = this.#getTimeMs();
    const isRepeatedFailure = nowMs - this.#backoffEndMs < 30 * this.#backoffMs;
    this.#backoffMs = isRepeatedFailure
      ? Math.min(4 * this.#backoffMs, MAX_BACKOFF_MS)
      : INITIAL_BACKOFF_MS;
    this.#backoffEndMs = nowMs + this.#backoffMs;
  }

  get #isBackingOff(): boolean {
    return this.#getTimeMs() < this.#backoffEndMs;
  }

  async #addContext(force: boolean): Promise<void> {
    // Creating a context blocks, so it must not delay the event or frame that asked for it.
    await waitForNextTask();
    try {
      const gpu = this.#createGpu();
      if (!gpu) return this.reportFailure();
      if (force || !gpu.isSoftware) await gpu.compile(BASIC_PASSES);
      this.#gpus.push(gpu);
    } catch (error) {
      this.reportFailure(error);
    } finally {
      this.#preparation = undefined;
    }
  }

  #findFree(): Gpu | undefined {
    this.#gpus = this.#gpus.filter(({ gl }) => !gl.isContextLost());
    const leased = Array.from(this.#leases.values(), ({ gpu }) => gpu);
    return this.#gpus.find((gpu) => !leased.includes(gpu));
  }

  /** The number of leases that are larger than `lease`, or as large and earlier. */
  #getRank(lease: { area: number }): number {
    let rank = 0;
    let isEarlier = true;
    for (const other of this.#leases.values()) {
      isEarlier &&= other !== lease;
      if (other.area > lease.area || (isEarlier && other.area === lease.area)) rank++;
    }
    return rank;
  }
}
