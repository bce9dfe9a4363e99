import {
  MAX_RIPPLE_DIFFUSE,
  getFocusFactor,
  LIGHT_SAMPLES,
  GLINT_THRESHOLD,
  REFLECTED_SPECULAR,
  REFLECTED_DIFFUSE,
  RIPPLE_SHADING,
  LIGHT_DIRECTION_X,
  LIGHT_DIRECTION_Y,
  WIND_SHADING,
} from '../optics/light.js';
import { clamp } from '../math.js';
import { getWaveVisibility } from '../optics/perspective.js';
import type { MaskDistanceField } from '../mask-distance-field.js';
import { getShiftPerSlope } from '../optics/snell.js';
import {
  CENTER_X,
  CENTER_Y,
  FIRST_SAMPLE,
  INNER_RADIUS,
  OUTER_RADIUS,
  RING_STRIDE,
  RING_ROWS,
  SAMPLES_PER_PIXEL,
  WEIGHT,
  type Field,
} from '../field.js';
import { SAMPLE_STRIDE } from '../waves/profile.js';

/** Numbers per node. */
export const NODE_STRIDE = 4;
/** The log2 of the nodes, or cells, per block. Still water is skipped in whole blocks. */
export const BLOCK_BITS = 3;
/** Fixed-point units per pixel in a node's shift. */
export const SUBPIXELS = 256;
/** The light table index for flat water. */
export const NEUTRAL_LIGHT_INDEX = LIGHT_SAMPLES / 2;

/** One row of the CPU grid, which sums the waves at each node and refracts through the sum. */
export class GridRow {
  /**
   * Per node: shift x and y (in `SUBPIXELS`), then diffuse and specular (in light table steps), all
   * 0 in still water. While rings are being summed, they hold slope x, slope y, height and
   * curvature.
   */
  readonly nodes: number[] = [];
  /** Non-zero for each block that contains a moving node or immediately precedes one. */
  readonly dirty: Uint8Array;
  /** An upper bound on the shift, in whole pixels. */
  maxShift = 0;
  readonly #mask: MaskDistanceField | undefined;
  readonly #samplesCaustics: boolean;

  /** With `samplesCaustics`, the caller must trace the caustic map before `compute`. */
  constructor(width: number, mask: MaskDistanceField | undefined, samplesCaustics = false) {
    this.dirty = new Uint8Array((width >> BLOCK_BITS) + 2);
    // Pushing fractions makes a packed array of doubles, which V8 reads faster than a typed one.
    while (this.nodes.length <= (NODE_STRIDE * this.dirty.length) << BLOCK_BITS)
      this.nodes.push(0.5);
    this.nodes.fill(0);
    this.#mask = mask;
    this.#samplesCaustics = samplesCaustics;
  }

  /** Computes the first `columnCount` nodes of the row at pixel `y`. */
  compute(field: Field, y: number, columnCount: number): void {
    this.#clear();
    // Leaves this row at 0, so that pixels above the horizon lie between still nodes.
    if (y < field.perspective.horizon + field.rowStep) return;
    const cornerOffset = 0.5 - field.inset;
    this.#sumRings(field, cornerOffset, y + cornerOffset, columnCount);
    const wind = field.wind?.computeRow(cornerOffset, y + cornerOffset, field.step, columnCount);
    if (wind) this.dirty.fill(1, 0, ((columnCount - 1) >> BLOCK_BITS) + 1);
    this.#refract(field, y, columnCount, wind);
  }

  #clear(): void {
    const { nodes, dirty } = this;
    const size = NODE_STRIDE << BLOCK_BITS;
    for (let block = dirty.indexOf(1); block >= 0;) {
      const end = dirty.indexOf(0, block);
      nodes.fill(0, block * size, end * size);
      block = dirty.indexOf(1, end);
    }
    dirty.fill(0);
    this.maxShift = 0;
  }

  /** The CPU equivalent of the `SUM` shader. */
  #sumRings(field: Field, x: number, y: number, columnCount: number): void {
    const { nodes, dirty } = this;
    const { rings, ringCount, profiles, perspective } = field;
    const perspectiveScale = perspective.getPerspectiveScale(y);
    const planeX = perspective.getPlaneX(x, y);
    const planeY = perspective.getPlaneY(y);
    const step = field.step / perspectiveScale;
    for (let ring = 0; ring < ringCount * RING_STRIDE; ring += RING_STRIDE) {
      const dy = planeY - rings[ring + CENTER_Y];
      const outer = rings[ring + OUTER_RADIUS];
      if (Math.abs(dy) >= outer) continue;
      const weight =
        rings[ring + WEIGHT] *
        getWaveVisibility(rings[ring + RING_ROWS] * perspectiveScale * perspectiveScale);
      if (!weight) continue;
      const centerX = rings[ring + CENTER_X] - planeX;
      const inner = rings[ring + INNER_RADIUS];
      const firstSample = rings[ring + FIRST_SAMPLE] | 0;
      const samplesPerPixel = rings[ring + SAMPLES_PER_PIXEL];
      const outerHalfWidth = Math.sqrt(outer * outer - dy * dy);
      const innerHalfWidth = Math.sqrt(Math.max(inner * inner - dy * dy, 0));
      // The epsilon prevents a division by zero at the exact center.
      const dySquared = dy * dy + 1e-9;

      // The row intersects the annulus left of its inner circle, then right of it.
      for (let side = 0; side < 2; side++) {
        const from =
          Math.max(
            Math.ceil((side ? centerX + innerHalfWidth : centerX - outerHalfWidth) / step),
            0,
          ) | 0;
        const to =
          Math.min(
            Math.ceil((side ? centerX + outerHalfWidth : centerX - innerHalfWidth) / step),
            columnCount,
          ) | 0;
        if (from >= to) continue;
        for (let block = Math.max(from - 1, 0) >> BLOCK_BITS; block << BLOCK_BITS < to; block++) {
          dirty[block] = 1;
        }
        let dx = from * step - centerX;
        for (
          let node = from * NODE_STRIDE;
          node < to * NODE_STRIDE;
          node += NODE_STRIDE, dx += step
        ) {
          const radius = Math.sqrt(dx * dx + dySquared);
          const position = (radius - inner) * samplesPerPixel;
          const sampleIndex = position | 0;
          const nextWeight = (position - sampleIndex) * weight;
          const currentWeight = weight - nextWeight;
          const sample = Math.imul(firstSample + sampleIndex, SAMPLE_STRIDE);
          const slope =
            (profiles[sample + 1] * currentWeight + profiles[sample + 5] * nextWeight) / radius;
          nodes[node] += slope * dx;
          nodes[node + 1] += slope * dy;
          nodes[node + 2] += profiles[sample] * currentWeight + profiles[sample + 4] * nextWeight;
          nodes[node + 3] +=
            profiles[sample + 2] * currentWeight + profiles[sample + 6] * nextWeight;
        }
      }
    }
  }

  /** The CPU equivalent of the `REFRACT` shader. Change both together: a test compares their output. */
  #refract(field: Field, y: number, columnCount: number, wind: Float64Array | undefined): void {
    const { nodes, dirty } = this;
    const { step, rowStep, view, optics, perspective } = field;
    const { scale } = view;
    const { refractionWeight } = perspective;
    const focus = getFocusFactor(optics) * refractionWeight;
    const reflectedDiffuse = REFLECTED_DIFFUSE * (1 - refractionWeight);
    const shiftScaleX = perspective.getPerspectiveScale(y);
    const shiftScaleY = perspective.getShiftScaleY(shiftScaleX);
    const causticSampler = this.#samplesCaustics && field.wind?.caustics ? field.wind : undefined;
    const mask = this.#mask;
    const margin = mask ? mask.getMargin(step) : 0;
    // Limits a shift to half the distance to an edge, so that samples stay in the image and do not
    // streak.
    const lastX = view.width - 1 - step;
    const minShiftY = Math.min(Math.max(perspective.horizon, 0) + rowStep - y, 0) / 2;
    const maxShiftY = Math.max(view.height - 1 - rowStep - y, 0) / 2;

    let maxShift = 0;
    for (let column = 0; column < columnCount; column++) {
      if (dirty[column >> BLOCK_BITS] === 0) {
        column += (1 << BLOCK_BITS) - 1;
        continue;
      }
      const node = column * NODE_STRIDE;
      const x = column * step;
      let slopeX = nodes[node];
      let slopeY = nodes[node + 1];
      let specular = (slopeX * LIGHT_DIRECTION_X + slopeY * LIGHT_DIRECTION_Y) * refractionWeight;
      let diffuse = specular * RIPPLE_SHADING - nodes[node + 3] * focus;
      if (refractionWeight < 1)
        specular += Math.min(slopeY * REFLECTED_SPECULAR, GLINT_THRESHOLD) * (1 - refractionWeight);
      if (wind) {
        const windX = wind[2 * column];
        const windY = wind[2 * column + 1];
        slopeX += windX;
        slopeY += windY;
        diffuse +=
          (windX * LIGHT_DIRECTION_X + windY * LIGHT_DIRECTION_Y) * WIND_SHADING * refractionWeight;
      }
      const slopeSquared = slopeX * slopeX + slopeY * slopeY;
      if (slopeSquared === 0 && nodes[node + 2] === 0 && nodes[node + 3] === 0) continue;
      let shiftPerSlope = getShiftPerSlope(optics, nodes[node + 2], slopeSquared) * scale;
      const projectedSlopeX = slopeX * shiftScaleX;
      const projectedSlopeY = slopeY * shiftScaleY;
      let maskWeight = 1;
      if (mask) {
        const cell = mask.getCellOffset(x, y);
        const clearance = Math.max(mask.cells[cell + 1] - margin, 0);
        maskWeight = mask.cells[cell] * Math.min(clearance / mask.falloffDistance, 1);
        shiftPerSlope = Math.min(
          shiftPerSlope * maskWeight,
          clearance /
            Math.sqrt(projectedSlopeX * projectedSlopeX + projectedSlopeY * projectedSlopeY + 1e-9),
        );
      }
      let shiftX = shiftPerSlope * projectedSlopeX;
      if (2 * shiftX < step - x || 2 * shiftX > lastX - x) {
        shiftX = clamp(shiftX, Math.min(step - x, 0) / 2, Math.max(lastX - x, 0) / 2);
      }
      const shiftY = clamp(shiftPerSlope * projectedSlopeY, minShiftY, maxShiftY);
      const distance = Math.abs(shiftX) + Math.abs(shiftY);
      if (distance > maxShift) maxShift = distance;
      // Assigning an exported constant directly would make V8 box `diffuse` at every node.
      diffuse = Math.min(diffuse + slopeY * reflectedDiffuse, MAX_RIPPLE_DIFFUSE);
      if (causticSampler) diffuse += causticSampler.sampleCaustics(x + shiftX, y + shiftY);
      nodes[node] = shiftX * SUBPIXELS;
      nodes[node + 1] = shiftY * SUBPIXELS;
      nodes[node + 2] = clamp(diffuse * maskWeight, -0.999, 0.999) * NEUTRAL_LIGHT_INDEX;
      nodes[node + 3] = clamp(specular * maskWeight, -0.999, 0.999) * NEUTRAL_LIGHT_INDEX;
    }
    this.maxShift = (maxShift + 2) | 0;
  }
}
