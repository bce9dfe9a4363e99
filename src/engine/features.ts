import type { HostContext } from '../element/host.js';
import type { Rain } from '../kernel/waves/rain.js';
import { LazyModule } from '../lazy-module.js';
import type { ControlsPositioner } from '../present/controls-positioner.js';
import { insertionModule } from '../present/overlay.js';
import { preloadRenderer } from '../render/renderer-selector.js';
import { windModule } from '../render/wind-module.js';
import type { Mirror } from '../source/viewport.js';
import type { MaskController } from './mask-controller.js';
import type { SceneModel } from './scene-model.js';
import type { TransitionController } from './transition-controller.js';

const rainModule = new LazyModule(() => import('../kernel/waves/rain.js'));
const maskModule = new LazyModule(() => import('./mask-controller.js'));
const mirrorModule = new LazyModule(() => import('../source/mirror.js'));
const transitionModule = new LazyModule(() => import('./transition-controller.js'));
const controlsModule = new LazyModule(() => import('../present/controls-positioner.js'));

/** The optional parts of a scene. Each is undefined until a setting needs it and it has loaded. */
export class Features {
  rain?: Rain;
  mask?: MaskController;
  transitions?: TransitionController;
  controls?: ControlsPositioner;

  readonly #context: HostContext;
  readonly #model: SceneModel;
  readonly #onChange: () => void;

  constructor(context: HostContext, model: SceneModel, onChange: () => void) {
    this.#context = context;
    this.#model = model;
    this.#onChange = onChange;
  }

  /** Undefined unless there is something above the horizon to reflect. */
  get mirror(): Mirror | undefined {
    const { mirror, horizon } = this.#context.host;
    const createLayer = mirrorModule.exports?.createMirrorLayer;
    return mirror && horizon && horizon > 0 && createLayer ? { horizon, createLayer } : undefined;
  }

  /** Whether the features without which nothing may be drawn have loaded. */
  get isReady(): boolean {
    const isMaskReady = this.mask?.isReady ?? !this.#context.host.mask;
    return isMaskReady && (!this.#needsInsertion || !!insertionModule.exports);
  }

  /** Requests the modules that the settings need, and instantiates those that have loaded. */
  update(): void {
    const { host, parts } = this.#context;
    const { modules, water, sources } = this.#model;
    const require = <Exports>(
      isNeeded: unknown,
      module: LazyModule<Exports>,
    ): Exports | undefined => (isNeeded ? modules.require(module) : undefined);

    require(this.#needsInsertion, insertionModule);
    require(host.mirror, mirrorModule);
    const { Wind } = require(host.wind, windModule) ?? {};
    water.wind ??= Wind && new Wind(water.parameters);
    const { Rain } = require(host.rain || host.autoplay, rainModule) ?? {};
    this.rain ??= Rain && new Rain(this.#model.startRipple);
    const { MaskController } = require(host.mask, maskModule) ?? {};
    this.mask ??= MaskController && new MaskController(host, this.#onChange);
    this.mask?.update();
    const { TransitionController } = require(host.transition, transitionModule) ?? {};
    this.transitions ??=
      TransitionController && new TransitionController(host, this.#model, this.#onChange);
    const { ControlsPositioner } = require(host.target && parts!.controls, controlsModule) ?? {};
    this.controls ??= ControlsPositioner && new ControlsPositioner();
    preloadRenderer(host, sources.source, modules);
  }

  /** Only the element's own `<img>` has a fixed position for its overlay. */
  get #needsInsertion(): boolean {
    const { host, parts, sourceElement } = this.#context;
    return !!host.target || (!!sourceElement && sourceElement !== parts!.image);
  }
}
