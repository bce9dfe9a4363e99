import type { View } from './field.js';
import { TAU } from './math.js';
import { Perspective } from './optics/perspective.js';
import { SAMPLE_STRIDE } from './waves/profile.js';
import { getProjectedState } from './waves/ripple.js';
import { getShiftPerSlope } from './optics/snell.js';
import type { Water } from './waves/water.js';
import { getWave } from './waves/waves.js';
import { PERIOD_WAVELENGTHS, trains } from './wind/trains.js';

/** The water surface at one point, in CSS pixels. */
export interface Probe {
  height: number;
  slopeX: number;
  slopeY: number;
  /** The offset from the point to where the view ray hits the image. */
  shiftX: number;
  shiftY: number;
}

/**
 * Evaluates the surface as of the last `advance`, ignoring edges, the mask and the fading of short
 * waves. `view` is in CSS pixels.
 */
export function probeSurface(
  { ripples, wind, parameters }: Water,
  view: View,
  x: number,
  y: number,
): Probe {
  const perspective = new Perspective(view, parameters.horizon);
  const { horizon, refractionWeight } = perspective;
  if (y <= horizon) return { height: 0, slopeX: 0, slopeY: 0, shiftX: 0, shiftY: 0 };
  const planeX = perspective.getPlaneX(x, y);
  const planeY = perspective.getPlaneY(y);
  const samples = new Float64Array(SAMPLE_STRIDE);
  let height = 0;
  let slopeX = 0;
  let slopeY = 0;

  for (const ripple of ripples) {
    const wave = getWave(ripple, parameters);
    const state = getProjectedState(perspective, ripple, ripple.x, ripple.y, 1);
    const deltaX = planeX - perspective.getPlaneX(ripple.x, ripple.y);
    const deltaY = planeY - perspective.getPlaneY(ripple.y);
    const radius = Math.hypot(deltaX, deltaY);
    if (ripple.y <= horizon || radius >= wave.getOuterRadius(state)) continue;
    wave.fill({ samples, offset: 0, count: 1, start: radius, spacing: 1e-5 }, state, parameters);
    height += samples[0];
    slopeX += (samples[1] * deltaX) / (radius || 1);
    slopeY += (samples[1] * deltaY) / (radius || 1);
  }

  // As in the renderers, the wind tilts the surface but adds nothing to the depth.
  const rippleHeight = height;
  trains.forEach(({ directionY, wavelength, slope, waves }, index) => {
    if (!wind) return;
    const directionX = trains[index].directionX * wind.getSpread(refractionWeight);
    const amplitude = slope * wind.getTrainWeight(index, refractionWeight);
    for (const wave of amplitude ? waves : []) {
      const wavenumber =
        (TAU * wave.cycles) /
        (PERIOD_WAVELENGTHS * wavelength * wind.getUnitLength(refractionWeight));
      const phase = wavenumber * (directionX * planeX + directionY * planeY) + wind.getPhase(wave);
      height += (amplitude * Math.sin(phase)) / wavenumber;
      slopeX += amplitude * Math.cos(phase) * directionX;
      slopeY += amplitude * Math.cos(phase) * directionY;
    }
  });

  const shiftPerSlope = getShiftPerSlope(
    parameters,
    rippleHeight,
    slopeX * slopeX + slopeY * slopeY,
  );
  const perspectiveScale = perspective.getPerspectiveScale(y);
  const shiftX = shiftPerSlope * slopeX * perspectiveScale;
  const shiftY = shiftPerSlope * slopeY * perspective.getShiftScaleY(perspectiveScale);
  return { height, slopeX, slopeY, shiftX, shiftY };
}
