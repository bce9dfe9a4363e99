import { assertFinite, assertPixels } from './assert.js';
import { Displacer, PADDING_ROWS } from './raster/displacer.js';
import { DropLog } from './drop-log.js';
import { FieldBuilder } from './field-builder.js';
import { createView, type View } from './field.js';
import { clamp } from './math.js';
import { applyReflection } from './optics/mirror.js';
import { horizonRange, quantities, waveNames, type Parameters } from './parameters.js';
import { getPixelWords, type Pixels } from './raster/pixels.js';
import { probeSurface, type Probe } from './probe.js';
import type { DropOptions } from './waves/ripple.js';
import { MaskDistanceField } from './mask-distance-field.js';
import { Transition } from './transition.js';
import { Water } from './waves/water.js';
import { Wind } from './wind/wind.js';

/** The maximum ripple count per frame. The newest are kept. */
const MAX_RENDERED_RIPPLES = 4096;

export interface PondOptions extends Partial<Parameters> {
  /** Image pixels per CSS pixel. Defaults to 1. */
  pixelRatio?: number;
  /** Must match the image size. Opaque pixels are water and transparent pixels are land. */
  mask?: Pixels;
}

/** Renders water over an image without a DOM, in Node or a worker. */
export class Pond {
  readonly #drops = new DropLog();
  /** Each image with the transition that introduces it. The first has no transition. */
  readonly #images: [Transition | undefined, Pixels][];
  readonly #mask: Pixels | undefined;
  readonly #water: Water;
  readonly #view: View;
  readonly #fieldBuilder: FieldBuilder;
  readonly #displacer: Displacer;
  /** The image loaded in the displacer. Undefined while that holds a blend of images. */
  #loadedImage?: Pixels;

  constructor(picture: Pixels, options: PondOptions = {}) {
    const { pixelRatio: scale = 1, mask } = options;
    assertPixels('picture', picture);
    if (mask) assertPixels('mask', mask, picture);
    const { width, height } = picture;
    if (!(scale > 0 && scale < Infinity))
      throw new RangeError(`pixelRatio must be a finite number greater than 0; received ${scale}.`);

    this.#water = new Water(resolveParameters(options), MAX_RENDERED_RIPPLES);
    this.#water.wind = new Wind(this.#water.parameters);
    this.#view = createView(picture, scale);
    this.#mask = mask && copyPixels(mask);
    this.#images = [[undefined, this.#prepareImage(picture)]];
    this.#fieldBuilder = new FieldBuilder(this.#water);
    const words = new Int32Array(width * (height + PADDING_ROWS));
    this.#displacer = new Displacer(words, width, mask && new MaskDistanceField(mask, scale));
  }

  /** Starts a ripple at a point, in CSS pixels, at `time` seconds. */
  drop(x: number, y: number, time = 0, { strength, wavelength }: DropOptions = {}): void {
    assertFinite({ x, y, time }, { strength, wavelength });
    const hasDefaultShape = strength === undefined && wavelength === undefined;
    this.#drops.add(x, y, time, hasDefaultShape ? undefined : { strength, wavelength });
  }

  /** Starts a transition to an image of the same size, spreading from a point at `time` seconds. */
  transition(picture: Pixels, x: number, y: number, time = 0): void {
    assertFinite({ x, y, time });
    assertPixels('picture', picture, this.#view);
    const transition = new Transition(x, y, time, this.#view, this.#water.parameters);
    const nextIndex = this.#images.findIndex(([other]) => other && other.startTime > time);
    this.#images.splice(nextIndex < 0 ? Infinity : nextIndex, 0, [
      transition,
      this.#prepareImage(picture),
    ]);
    this.#drops.add(x, y, time, transition.shape);
  }

  /** Returns the frame at `time` seconds. Pass an earlier `frame` to reuse its memory. */
  render(time: number, frame?: Pixels): Pixels {
    assertFinite({ time });
    const { width, height } = this.#view;
    frame ??= { data: new Uint8ClampedArray(4 * width * height), width, height };
    assertPixels('frame', frame, this.#view);
    if (frame.data.byteOffset % 4)
      throw new RangeError(
        `frame.data.byteOffset must be a multiple of 4; received ${frame.data.byteOffset}.`,
      );
    const words = getPixelWords(frame);
    this.#seek(time);
    this.#loadImages(time);
    words.set(this.#displacer.pixels.subarray(0, width * height));
    const field = this.#fieldBuilder.build(this.#view);
    this.#displacer.prepare(field);
    this.#displacer.paint(field, words, 0, height);
    return frame;
  }

  /** Returns the surface height, slope and refraction shift at a point, at `time` seconds. */
  probe(x: number, y: number, time: number): Probe {
    assertFinite({ x, y, time });
    this.#seek(time);
    const { width, height, scale } = this.#view;
    return probeSurface(
      this.#water,
      createView({ width: width / scale, height: height / scale }, 1),
      x,
      y,
    );
  }

  /** Returns a copy of `image`, with the reflection applied if `mirror` and `horizon` are set. */
  #prepareImage(image: Pixels): Pixels {
    const { mirror, horizon } = this.#water.parameters;
    const copy = copyPixels(image);
    if (mirror && horizon !== null) applyReflection(copy, horizon, this.#mask);
    return copy;
  }

  /** Loads the images that are visible at `time` into the displacer. */
  #loadImages(time: number): void {
    const started = this.#images.filter(
      ([transition]) => !transition || transition.startTime <= time,
    );
    const visible = started.slice(
      started.findLastIndex(([transition]) => !transition || transition.endTime <= time),
    );
    const images = visible.map(([, image]) => image);
    const fronts = visible.slice(1).map(([transition]) => transition!.getFront(time, this.#view));
    if (fronts.length || images[0] !== this.#loadedImage) this.#displacer.load(images, fronts);
    this.#loadedImage = fronts.length ? undefined : images[0];
  }

  /** Rebuilds the water's state from the drop log, so that frames can be rendered in any order. */
  #seek(time: number): void {
    const water = this.#water;
    // Not `clear()`, which would also release the wind's buffers.
    water.ripples.length = 0;
    for (const drop of this.#drops.getRange(
      time - water.parameters.duration,
      time,
      MAX_RENDERED_RIPPLES,
    ))
      water.drop(...drop);
    water.advance(time);
    water.wind!.seek(time);
  }
}

const copyPixels = ({ data, width, height }: Pixels): Pixels => ({
  data: new Uint8ClampedArray(data),
  width,
  height,
});

function resolveParameters(options: Partial<Parameters>): Parameters {
  const { wave = waveNames[0], bounce = false, mirror = false, horizon = null } = options;
  if (!waveNames.includes(wave))
    throw new RangeError(`wave must be ${waveNames.join(' or ')}; received ${wave}.`);
  assertFinite({}, { horizon: horizon ?? undefined });
  const parameters = {
    wave,
    bounce,
    mirror,
    horizon: horizon && clamp(horizon, horizonRange.min, horizonRange.max),
  } as Parameters;
  for (const name of Object.keys(quantities) as (keyof typeof quantities)[]) {
    const quantity = quantities[name];
    assertFinite({}, { [name]: options[name] });
    parameters[name] = clamp(options[name] ?? quantity.default, quantity.min, quantity.max);
  }
  return parameters;
}
