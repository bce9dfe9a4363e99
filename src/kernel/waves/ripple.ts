import { clamp, smoothstep } from '../math.js';
import { quantities, type Parameters } from '../parameters.js';
import { FULL_WAVE_ROWS, type Perspective } from '../optics/perspective.js';
import type { Wave } from './profile.js';

export interface DropOptions {
  /** Overrides the water's `strength` for this ripple. */
  strength?: number;
  /** Overrides the water's `wavelength` for this ripple. */
  wavelength?: number;
}

/** A drop's options, plus scale factors that apply to the water's current parameters. */
export interface DropShape extends DropOptions {
  /** Multiplies the strength. */
  strengthScale?: number;
  /** Multiplies the wavelength. */
  wavelengthScale?: number;
  /** Multiplies the duration. */
  durationScale?: number;
  /** Multiplies the speed. */
  speedScale?: number;
  /** Replaces the wave that the water's parameters name. */
  wave?: Wave;
}

/** Starts a ripple that began `age` seconds ago. Returns false if the point is on land. */
export type DropFunction = (x: number, y: number, shape: DropShape, age: number) => boolean;

/** The ripple state that determines a wave's profile. */
export type RippleState = Pick<Ripple, 'front' | 'progress' | 'wavelength' | 'strength'>;

/** The fade-out duration of a ripple that exceeds the ripple limit. */
const FADE_OUT_SECONDS = 0.25;
/** The maximum factor by which a distant ripple's wavelength is increased. */
const MAX_WAVELENGTH_SCALE = 6;

/** One drop and its state as of the last `update`. */
export class Ripple {
  /** The distance from the center to the front. */
  front = 0;
  /** From 0 at the start to 1 at the end of its duration. */
  progress = 0;
  wavelength = 0;
  strength = 0;
  /** The time at which it is removed. */
  endTime = Infinity;
  /** The time at which it began to fade out early. */
  fadeStart = Infinity;

  constructor(
    readonly x: number,
    readonly y: number,
    readonly startTime: number,
    readonly shape: DropShape,
  ) {}

  update(time: number, parameters: Parameters): void {
    const { strength, wavelength } = quantities;
    const { shape } = this;
    const age = Math.max(time - this.startTime, 0);
    const duration = parameters.duration * (shape.durationScale ?? 1);
    this.front = parameters.speed * (shape.speedScale ?? 1) * age;
    this.progress = age / duration;
    this.endTime = Math.min(this.startTime + duration, this.fadeStart + FADE_OUT_SECONDS);
    this.wavelength = clamp(
      (shape.wavelength ?? parameters.wavelength) * (shape.wavelengthScale ?? 1),
      wavelength.min,
      wavelength.max,
    );
    this.strength =
      clamp(shape.strength ?? parameters.strength, strength.min, strength.max) *
      (shape.strengthScale ?? 1) *
      (1 - smoothstep((time - this.fadeStart) / FADE_OUT_SECONDS));
  }
}

/**
 * Returns the state with which to draw a ripple at view pixel `x`, `y`. Distant ripples get a
 * longer wavelength, so that their rings remain visible.
 */
export function getProjectedState(
  perspective: Perspective,
  ripple: Ripple,
  x: number,
  y: number,
  scale: number,
): RippleState {
  if (!perspective.convergence) return ripple;
  const { front, progress, wavelength, strength } = ripple;
  const rows =
    perspective.getWaveRows(wavelength * scale, x) * perspective.getPerspectiveScale(y) ** 2;
  const wavelengthScale = Math.min(
    Math.hypot(1, (1.15 * FULL_WAVE_ROWS) / rows),
    MAX_WAVELENGTH_SCALE,
  );
  return { front, progress, strength, wavelength: wavelength * wavelengthScale };
}
