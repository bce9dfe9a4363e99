import { getFocusFactor, LIGHT_SAMPLES, createLightTable } from '../../kernel/optics/light.js';
import { GAIN_SAMPLES, createGainTable, getMaxHeight } from '../../kernel/optics/snell.js';
import { PROFILE_ROW_LENGTH, RING_STRIDE, type Field } from '../../kernel/field.js';
import type { Rect } from '../../kernel/rect.js';
import type { Uniforms } from './program.js';
import type { Gpu } from './gpu.js';
import type { MaskDistanceField } from '../../kernel/mask-distance-field.js';
import type { CanvasWindow } from '../canvas-window.js';
import type { Renderer, RenderInput } from '../renderer.js';
import { windModule } from '../wind-module.js';
import { DirtyTiles } from './dirty-tiles.js';
import { RING_SIDES, type Pass } from './shaders.js';

/** Whether `field` is seen from above and has no wind. */
const hasOnlyRings = ({ perspective, wind }: Field): boolean => !perspective.convergence && !wind;

const getPasses = (field: Field): Pass[] => [
  field.perspective.convergence ? 'sumSlanted' : 'sum',
  field.wind ? 'refractWind' : hasOnlyRings(field) ? 'refract' : 'refractSlanted',
  field.taps ? 'paintTaps' : 'paint',
];

/** Refracts the image in a WebGL2 context, whose own canvas the page shows. */
export class WebGLRenderer implements Renderer {
  readonly canvas: HTMLCanvasElement;

  readonly #gpu: Gpu;
  readonly #input: RenderInput;
  readonly #mask?: MaskDistanceField;
  readonly #tiles: DirtyTiles;
  /** The values that the textures were last uploaded for. */
  #imageVersion?: number;
  #refractiveIndex = NaN;
  #light = NaN;
  /** The box of the image texture in the view. */
  #imageBox: number[] = [];

  constructor(gpu: Gpu, input: RenderInput, mask?: MaskDistanceField) {
    this.canvas = gpu.canvas;
    this.#gpu = gpu;
    this.#input = input;
    this.#mask = mask;
    this.#tiles = new DirtyTiles(input.viewport.view);
  }

  compile(field: Field): Promise<void> {
    const tracesRays = field.wind?.caustics && !this.#gpu.isSoftware;
    return this.#gpu.compile(tracesRays ? ['trace', ...getPasses(field)] : getPasses(field));
  }

  prepare(): void {
    const [{ gl }, mask] = [this.#gpu, this.#mask];
    gl.unpackColorSpace = this.#input.image.colorSpace;
    if (mask) this.#gpu.upload('mask', gl.RG32F, gl.RG, mask.width, mask.height, mask.cells);
    this.#uploadImage();
  }

  dispose(): void {
    this.#gpu.releaseTextures();
  }

  render(field: Field, { bounds, dirtyRect: area }: CanvasWindow): void {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const [sum, refract, paint] = getPasses(field);
    const { left, top } = area;
    // Setting it clears the canvas, which may show the last frame until now.
    if (gl.drawingBufferColorSpace !== gl.unpackColorSpace)
      gl.drawingBufferColorSpace = gl.unpackColorSpace;
    this.#uploadImage();
    const firstColumn = Math.floor(left / field.step);
    const firstRow = Math.floor(top / field.rowStep);
    const columns = Math.ceil(area.right / field.step) - firstColumn + 1;
    const rows = Math.ceil(area.bottom / field.rowStep) - firstRow + 1;
    this.#uploadTables(field);
    const uniforms = this.#getUniforms(field, bounds);
    uniforms.firstNode = [firstColumn, firstRow];
    uniforms.gridSize = [columns, rows];

    gl.enable(gl.BLEND);
    if (field.wind) windModule.exports!.renderWind(gpu, field.wind, uniforms);
    gpu.drawInto('sums', columns, rows);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gpu.useProgram(sum, uniforms);
    this.#drawInstances(2 * RING_SIDES + 2, field.rings, field.ringCount);
    gl.disable(gl.BLEND);

    gpu.drawInto('nodes', columns, rows);
    gpu.useProgram(refract, uniforms);
    gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);

    if (!this.#input.coveredRect.isEmpty || !hasOnlyRings(field)) this.#tiles.coverAll(area);
    else this.#tiles.coverRings(field);
    gpu.drawIntoCanvas();
    gl.clear(gl.COLOR_BUFFER_BIT);
    gpu.useProgram(paint, uniforms);
    this.#drawInstances(4, this.#tiles.corners, this.#tiles.count);

    if (gl.isContextLost()) throw new Error('The WebGL context was lost.');
    gpu.lagProbe.markFrameEnd();
  }

  #drawInstances(vertices: number, instances: Float32Array, count: number): void {
    const { gl } = this.#gpu;
    if (!count) return;
    gl.bufferData(gl.ARRAY_BUFFER, instances, gl.STREAM_DRAW, 0, RING_STRIDE * count);
    gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, vertices, count);
  }

  #uploadImage(): void {
    const { image, viewport } = this.#input;
    if (image.version === this.#imageVersion && !image.fronts.length) return;
    this.#imageVersion = image.version;
    // Safari uploads a video directly, but a canvas through main memory.
    const { liveImage } = image;
    this.#imageBox = liveImage?.box ?? [0, 0, viewport.view.width, viewport.view.height];
    this.#gpu.uploadImage(liveImage?.image ?? image.draw().canvas);
    if (!image.fronts.length) image.releaseCanvas();
  }

  #uploadTables({ optics, profiles, sampleCount }: Field): void {
    const gpu = this.#gpu;
    const { gl } = gpu;
    const { refractiveIndex, light } = optics;
    if (refractiveIndex !== this.#refractiveIndex) {
      this.#refractiveIndex = refractiveIndex;
      gpu.upload('gains', gl.R32F, gl.RED, GAIN_SAMPLES, 1, createGainTable(refractiveIndex));
    }
    if (light !== this.#light) {
      this.#light = light;
      gpu.upload('lights', gl.RGBA32F, gl.RGBA, LIGHT_SAMPLES, 1, createLightTable(light));
    }
    const rows = Math.ceil(sampleCount / PROFILE_ROW_LENGTH);
    if (rows) gpu.upload('profiles', gl.RGBA32F, gl.RGBA, PROFILE_ROW_LENGTH, rows, profiles);
  }

  #getUniforms(field: Field, { left, top, width, height }: Rect): Uniforms {
    const mask = this.#mask;
    const { view, step, rowStep, inset, optics, perspective, wind, taps } = field;
    const { centerX, bottom, horizon, convergence, aspect, refractionWeight } = perspective;
    return {
      viewSize: [view.width, view.height],
      canvasSize: [width, height],
      imageBox: this.#imageBox,
      canvasOrigin: [left, top],
      gridStep: [step, rowStep],
      inset,
      taps,
      tapCount: taps && taps.length / 2,
      scale: view.scale,
      depth: optics.depth,
      maxHeight: getMaxHeight(optics),
      focusFactor: getFocusFactor(optics),
      replacesSource: Number(!this.#input.coveredRect.isEmpty),
      maskCellSize: mask?.cellSize,
      maskMargin: mask?.getMargin(step),
      falloffDistance: mask?.falloffDistance,
      planeOrigin: [centerX, bottom],
      // Shaders need not handle infinity.
      horizon: Math.max(horizon, -rowStep),
      convergence,
      aspect,
      refractionWeight,
      trains: wind?.trains,
      trainCount: wind?.trainCount,
    };
  }
}
