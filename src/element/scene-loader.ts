import type { ReactiveController } from 'lit';
import type { Scene } from '../engine/scene.js';
import { LazyModule } from '../lazy-module.js';
import type { HostContext } from './host.js';

const engineModule = new LazyModule(() => import('../engine/scene.js'));

/** Imports the engine when the element connects, creates its scene, and keeps that up to date. */
export class SceneLoader implements ReactiveController {
  scene?: Scene;

  readonly #context: HostContext;
  #loading?: Promise<void>;

  constructor(context: HostContext) {
    this.#context = context;
    context.host.addController(this);
  }

  hostConnected(): void {
    if (!engineModule.isSettled) this.#loading ??= this.#loadEngine();
    this.#updateScene();
  }

  hostUpdated(): void {
    this.#updateScene();
  }

  hostDisconnected(): void {
    this.#updateScene();
  }

  /** Resolves once no script chunk is loading and no renderer is being prepared. */
  async waitUntilPrepared(): Promise<void> {
    await this.#loading;
    await this.scene?.waitUntilPrepared();
  }

  async #loadEngine(): Promise<void> {
    const listeners = new AbortController();
    this.#context.earlyPresses.record(listeners.signal);
    await engineModule.load();
    listeners.abort();
    this.#updateScene();
  }

  #updateScene(): void {
    if (!engineModule.exports || !this.#context.parts) return;
    this.scene ??= new engineModule.exports.Scene(this.#context);
    this.scene.syncWithHost();
  }
}
