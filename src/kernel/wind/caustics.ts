import type { Caustics, Field, WindField } from '../field.js';
import { getShiftPerSlope } from '../optics/snell.js';
import type { Perspective } from '../optics/perspective.js';
import {
  CAUSTIC_BORDER,
  CAUSTIC_THRESHOLD,
  CAUSTIC_HALF_SATURATION,
  RAY_SPACING,
  SUN_OFFSET,
} from './constants.js';
import { RMS_CURVATURE } from './trains.js';
import type { Wind } from './wind.js';

/** The maximum focus: focal length times root mean square curvature. Caustic lines connect from about 1. */
const MAX_FOCUS = 1.35;
/** The shift, in CSS pixels for a slope equal to the wind level, at which the focus nears `MAX_FOCUS`. */
const FOCUSING_SHIFT = 6;
const CELLS_PER_UNIT = 10.4;
const MAX_CELLS = 400_000;
/** The slope that the wind rarely exceeds at level 1. */
const PEAK_SLOPE = 0.4;
/** The range of the caustics' diffuse term, and its offset below zero, which balances the bright lines. */
const CONTRAST = 1.3;
const SHADE = 0.175;

/** Returns the tracing parameters for `field`, or undefined if no caustics are visible. */
export function planCaustics(wind: Wind, field: Field): Caustics | undefined {
  const { view, optics, perspective } = field;
  const shift = getShiftPerSlope(optics, 0, 0) * wind.level;
  if (!(shift && optics.light && perspective.refractionWeight)) return undefined;
  // The sun is an area light, so in deeper or rougher water blur offsets the additional focus.
  const focus = Math.tanh(shift / FOCUSING_SHIFT);
  const unit = wind.getUnitLength(perspective.refractionWeight) * view.scale;
  const focalLength = (MAX_FOCUS * focus * unit) / (RMS_CURVATURE * wind.level);
  const cellSize = Math.max(
    (unit / CELLS_PER_UNIT) * Math.sqrt(perspective.aspect),
    Math.sqrt((view.width * view.height) / MAX_CELLS),
    field.step,
  );
  const columns = Math.ceil(view.width / cellSize) + 2 * CAUSTIC_BORDER;
  const rows = Math.ceil(view.height / cellSize) + 2 * CAUSTIC_BORDER;
  const margin = Math.ceil((focalLength * PEAK_SLOPE * wind.level) / cellSize);
  return {
    focalLength,
    cellSize,
    columns,
    rows,
    margin,
    rayColumns: Math.ceil((columns + 2 * margin) / RAY_SPACING),
    rayRows: Math.ceil((rows + 2 * margin) / RAY_SPACING),
    contrast: CONTRAST * perspective.refractionWeight,
    shade: SHADE * perspective.refractionWeight * focus ** 0.7,
  };
}

/**
 * Traces a grid of rays through the surface and accumulates them in `light`. Curvature alone gives
 * spots, because caustic lines form where distant rays converge. The CPU equivalent of the `RAY`
 * shaders.
 */
export function traceRays(wind: WindField, perspective: Perspective, light: Float32Array): void {
  const { focalLength, cellSize, columns, rows, margin, rayColumns, rayRows } = wind.caustics!;
  const startX = -(margin + CAUSTIC_BORDER + SUN_OFFSET) * cellSize;
  light.fill(0);
  for (let rayRow = 0; rayRow < rayRows; rayRow++) {
    const row = rayRow * RAY_SPACING - margin;
    const y = (row - CAUSTIC_BORDER) * cellSize;
    const perspectiveScale = perspective.getPerspectiveScale(y);
    const scaleX = (focalLength / cellSize) * perspectiveScale;
    const scaleY = scaleX * perspectiveScale * perspective.aspect;
    const slopes = wind.computeRow(startX, y, cellSize * RAY_SPACING, rayColumns);
    for (let ray = 0; ray < rayColumns; ray++) {
      const hitX = ray * RAY_SPACING - margin + scaleX * slopes[2 * ray] + 0.5;
      const hitY = row + scaleY * slopes[2 * ray + 1] + 0.5;
      if (!(hitX >= 1 && hitY >= 1 && hitX < columns - 1 && hitY < rows - 1)) continue;
      // Distributes the ray over 3×3 cells with a quadratic B-spline, so that lines are
      // antialiased.
      const fractionX = hitX - (hitX | 0);
      const fractionY = hitY - (hitY | 0);
      const left = 0.5 * (1 - fractionX) * (1 - fractionX);
      const right = 0.5 * fractionX * fractionX;
      const middle = 1 - left - right;
      const above = 0.5 * (1 - fractionY) * (1 - fractionY);
      const below = 0.5 * fractionY * fractionY;
      const center = 1 - above - below;
      const index = (hitY | 0) * columns + (hitX | 0);
      light[index - columns - 1] += above * left;
      light[index - columns] += above * middle;
      light[index - columns + 1] += above * right;
      light[index - 1] += center * left;
      light[index] += center * middle;
      light[index + 1] += center * right;
      light[index + columns - 1] += below * left;
      light[index + columns] += below * middle;
      light[index + columns + 1] += below * right;
    }
  }
}

/** Returns the diffuse term that the caustic map `light` adds at a view pixel. */
export function sampleLight(
  light: Float32Array,
  { cellSize, columns, contrast, shade }: Caustics,
  x: number,
  y: number,
): number {
  const column = x / cellSize + CAUSTIC_BORDER;
  const row = y / cellSize + CAUSTIC_BORDER;
  const index = (row | 0) * columns + (column | 0);
  const fractionX = column - (column | 0);
  const upper = light[index] + (light[index + 1] - light[index]) * fractionX;
  const lower =
    light[index + columns] + (light[index + columns + 1] - light[index + columns]) * fractionX;
  const intensity = (upper + (lower - upper) * (row - (row | 0))) * RAY_SPACING * RAY_SPACING;
  const excess = intensity > CAUSTIC_THRESHOLD ? intensity - CAUSTIC_THRESHOLD : 0;
  return (contrast * excess) / (excess + CAUSTIC_HALF_SATURATION) - shade;
}
