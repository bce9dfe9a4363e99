import type { Host } from '../element/host.js';
import { LazyModule } from '../lazy-module.js';
import type { Source } from '../source/source.js';
import type { Viewport } from '../source/viewport.js';
import type { TaskTracker } from '../task-tracker.js';
import { CpuRenderer } from './cpu/renderer.js';
import type { RendererFactory, RendererName } from './renderer.js';
import type { Gpu } from './webgl/gpu.js';

const webglModule = new LazyModule(() => import('./webgl/index.js'));
const ringsModule = new LazyModule(() => import('./rings/renderer.js'));

/** Loads the renderer that the first frame will probably wait for. */
export function preloadRenderer(
  host: Host,
  source: Source | undefined,
  modules: TaskTracker,
): void {
  if (host.renderer === 'webgl') modules.require(webglModule);
  const isCrossOrigin =
    /^(http|file)/.test(source?.url ?? '') && !source!.url.startsWith(`${origin}/`);
  if (isCrossOrigin && !source!.element.hasAttribute('crossorigin')) modules.require(ringsModule);
}

/** Chooses one scene's renderer, and holds its lease on a pooled WebGL context. */
export class RendererSelector {
  /** Null before the first selection. */
  name: RendererName | null = null;
  gpu?: Gpu;
  /** Whether a context that would be selected may be about to become ready. */
  isGpuPending = false;

  readonly #host: Host;
  readonly #preparations: TaskTracker;
  #firstWarmUp?: Promise<void>;

  constructor(host: Host, preparations: TaskTracker) {
    this.#host = host;
    this.#preparations = preparations;
  }

  /** Undefined while the selected renderer's chunk is loading, or after it has failed to. */
  get factory(): RendererFactory | undefined {
    const { gpu } = this;
    if (gpu) return (input, mask) => new webglModule.exports!.WebGLRenderer(gpu, input, mask);
    const Renderer =
      this.name === 'rings' ? this.#preparations.require(ringsModule)?.RingsRenderer : CpuRenderer;
    return Renderer && ((input, mask) => new Renderer(input, mask));
  }

  select({ readable, allowsGpu, view, resolution }: Viewport, hasWaves: boolean): void {
    const { renderer } = this.#host;
    const force = renderer === 'webgl';
    const usesGpu = readable && allowsGpu && renderer !== 'canvas';
    const area = (view.width * view.height) / view.scale ** 2;
    const side = Math.max(view.width, view.height) / resolution;
    if (usesGpu) this.gpu = webglModule.exports?.contextPool.acquire(this, { area, side, force });
    else this.release();
    this.isGpuPending = usesGpu && !this.gpu && (force || hasWaves) && this.warmUp();
    this.name = this.gpu ? 'webgl' : readable ? 'canvas' : 'rings';
  }

  /** Starts to load WebGL and create a context, if that could help. Returns whether it is under way. */
  warmUp(): boolean {
    const { renderer } = this.#host;
    if (renderer === 'canvas') return false;
    const createContext = (): Promise<void> | undefined =>
      webglModule.exports?.contextPool.prepare(renderer === 'webgl');
    const task = webglModule.isSettled
      ? createContext()
      : (this.#firstWarmUp ??= webglModule.load().then(createContext));
    if (task) this.#preparations.add(task);
    return !!task;
  }

  /** Reports that the context has thrown `error` or is too slow, which stops its use for a while. */
  reportFailure(error?: unknown): void {
    webglModule.exports?.contextPool.reportFailure(error);
    this.release();
  }

  release(): void {
    webglModule.exports?.contextPool.release(this);
    this.gpu = undefined;
  }
}
