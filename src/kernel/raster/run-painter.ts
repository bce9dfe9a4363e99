import type { Field } from '../field.js';
import { NEUTRAL_LIGHT_INDEX, NODE_STRIDE, SUBPIXELS } from './grid.js';
import { LIGHT_SAMPLES, createLightTable } from '../optics/light.js';
import { GREEN_MASK, RED_BLUE_MASK } from './pixels.js';

const OPAQUE = 255 << 24;

/** The image that is sampled through the water. */
export interface SourceBuffer {
  readonly pixels: Int32Array;
  readonly stride: number;
  readonly opaque: boolean;
}

/** A run of adjacent cells between two grid rows. */
export interface Run {
  upper: number[];
  lower: number[];
  /** The cell range, with `end` exclusive. */
  first: number;
  end: number;
  /** The pixel row range, with `bottom` exclusive. It is shorter than a cell at a strip boundary. */
  top: number;
  bottom: number;
}

/** Interpolates the grid nodes, then samples and lights the image. This is the CPU renderer's hot loop. */
export class RunPainter {
  readonly #source: SourceBuffer;
  /** Packed gain and bias for each diffuse value, then for each specular value. */
  #lightTable: number[] = [];
  #light = NaN;

  constructor(source: SourceBuffer) {
    this.#source = source;
  }

  setLight(light: number): void {
    if (light === this.#light) return;
    this.#light = light;
    const table = createLightTable(light);
    this.#lightTable = [...packLightTable(table, 0), ...packLightTable(table, 2)];
  }

  /** Paints one tap of `run`. `target` has the view's width, and the run's top row is at offset `start`. */
  paint(field: Field, run: Run, tap: number, target: Int32Array, start: number): void {
    const { pixels } = this.#source;
    const stride = this.#source.stride | 0;
    const translucent = this.#source.opaque ? 0 : 1;
    const lightTable = this.#lightTable;
    const { upper, lower, first, end, top } = run;
    const { taps, rowStep } = field;
    const step = field.step | 0;
    const width = field.view.width | 0;
    const endIndex = (start + Math.imul(run.bottom - top, width)) | 0;
    const inverseStep = 1 / step;
    const inverseRowStep = 1 / rowStep;
    // The offset from a cell's corner to the sample position of its first pixel.
    const insetX = taps ? taps[2 * tap] : field.inset;
    const insetY = (top % rowStep) + (taps ? taps[2 * tap + 1] : field.inset);

    // Makes V8 check these arrays' types once here instead of in every row of a cell.
    void (pixels[0] + target[0] + lightTable[0]);

    // The edge shared with the next cell: its values in the top row, and their increments per row.
    let node = first * NODE_STRIDE;
    let edgeXPerRow = (lower[node] - upper[node]) * inverseRowStep;
    let edgeYPerRow = (lower[node + 1] - upper[node + 1]) * inverseRowStep;
    let edgeDiffusePerRow = (lower[node + 2] - upper[node + 2]) * inverseRowStep;
    let edgeSpecularPerRow = (lower[node + 3] - upper[node + 3]) * inverseRowStep;
    let edgeX = upper[node] + edgeXPerRow * insetY;
    let edgeY = upper[node + 1] + edgeYPerRow * insetY;
    let edgeDiffuse = upper[node + 2] + edgeDiffusePerRow * insetY;
    let edgeSpecular = upper[node + 3] + edgeSpecularPerRow * insetY;

    for (let cell = first; cell < end; cell++) {
      let rowX = edgeX;
      let rowY = edgeY;
      let rowDiffuse = edgeDiffuse;
      let rowSpecular = edgeSpecular;
      let xPerRow = edgeXPerRow;
      let yPerRow = edgeYPerRow;
      let diffusePerRow = edgeDiffusePerRow;
      let specularPerRow = edgeSpecularPerRow;
      node = (node + NODE_STRIDE) | 0;
      edgeXPerRow = (lower[node] - upper[node]) * inverseRowStep;
      edgeYPerRow = (lower[(node + 1) | 0] - upper[(node + 1) | 0]) * inverseRowStep;
      edgeDiffusePerRow = (lower[(node + 2) | 0] - upper[(node + 2) | 0]) * inverseRowStep;
      edgeSpecularPerRow = (lower[(node + 3) | 0] - upper[(node + 3) | 0]) * inverseRowStep;
      edgeX = upper[node] + edgeXPerRow * insetY;
      edgeY = upper[(node + 1) | 0] + edgeYPerRow * insetY;
      edgeDiffuse = upper[(node + 2) | 0] + edgeDiffusePerRow * insetY;
      edgeSpecular = upper[(node + 3) | 0] + edgeSpecularPerRow * insetY;

      // A cross term is the change of the per-column increment from one row to the next.
      let xPerColumn = (edgeX - rowX) * inverseStep;
      let yPerColumn = (edgeY - rowY) * inverseStep;
      let diffusePerColumn = (edgeDiffuse - rowDiffuse) * inverseStep;
      let specularPerColumn = (edgeSpecular - rowSpecular) * inverseStep;
      const xCross = (edgeXPerRow - xPerRow) * inverseStep;
      const yCross = (edgeYPerRow - yPerRow) * inverseStep;
      const diffuseCross = (edgeDiffusePerRow - diffusePerRow) * inverseStep;
      const specularCross = (edgeSpecularPerRow - specularPerRow) * inverseStep;

      // Adds the values for still water. Adding 0.5 makes truncation round to nearest.
      const left = Math.imul(cell, step);
      rowX += xPerColumn * insetX + (left * SUBPIXELS + 0.5);
      rowY += yPerColumn * insetX + (top * SUBPIXELS + 0.5);
      rowDiffuse += diffusePerColumn * insetX + (NEUTRAL_LIGHT_INDEX + 0.5);
      rowSpecular += specularPerColumn * insetX + (LIGHT_SAMPLES + NEUTRAL_LIGHT_INDEX + 0.5);
      xPerRow += xCross * insetX;
      yPerRow += yCross * insetX + SUBPIXELS;
      diffusePerRow += diffuseCross * insetX;
      specularPerRow += specularCross * insetX;
      xPerColumn += SUBPIXELS;

      const columnCount = Math.min(step, (width - left) | 0);
      for (let row = (start + left) | 0; row < endIndex; row = (row + width) | 0) {
        let x = rowX;
        let y = rowY;
        let diffuse = rowDiffuse;
        let specular = rowSpecular;
        for (
          let index = row, rowEnd = (row + columnCount) | 0;
          index < rowEnd;
          index = (index + 1) | 0
        ) {
          const sampleX = x | 0;
          const sampleY = y | 0;
          const upperIndex = (Math.imul(sampleY >> 8, stride) + (sampleX >> 8)) | 0;
          const lowerIndex = (upperIndex + stride) | 0;
          const light = (lightTable[diffuse | 0] + lightTable[specular | 0]) | 0;
          const gain = light >> 16;
          const bias = light & 0xffff;

          // Bilinear weights that add up to the gain, so that one sum both samples and lights.
          const lowerWeight = Math.imul(gain, sampleY & 255) >> 8;
          let d = Math.imul(lowerWeight, sampleX & 255) >> 8;
          let b = ((Math.imul(gain, sampleX & 255) >> 8) - d) | 0;
          let c = (lowerWeight - d) | 0;
          let a = (gain - lowerWeight - b) | 0;
          let alpha = OPAQUE;
          if (translucent === 1) {
            // Weighting by alpha is the same as premultiplying, blending and dividing again.
            a *= pixels[upperIndex] >>> 24;
            b = a + b * (pixels[upperIndex + 1] >>> 24);
            c = b + c * (pixels[lowerIndex] >>> 24);
            const total = c + d * (pixels[lowerIndex + 1] >>> 24);
            const normalization = (gain + 0.5) / (total || 1);
            alpha = (total / gain + 0.5) << 24;
            a = (a * normalization) | 0;
            b = ((b * normalization) | 0) - a;
            c = ((c * normalization) | 0) - a - b;
            d = gain - a - b - c;
          }

          // Red and blue are packed in one word, 16 bits each. `| 0` avoids overflow checks.
          let pixel = pixels[upperIndex];
          let redBlue = (Math.imul(bias, 0x00010001) + Math.imul(pixel & RED_BLUE_MASK, a)) | 0;
          let allChannels = (Math.imul(bias, 0x00010101) + Math.imul(pixel, a)) | 0;
          pixel = pixels[(upperIndex + 1) | 0];
          redBlue = (redBlue + Math.imul(pixel & RED_BLUE_MASK, b)) | 0;
          allChannels = (allChannels + Math.imul(pixel, b)) | 0;
          pixel = pixels[lowerIndex];
          redBlue = (redBlue + Math.imul(pixel & RED_BLUE_MASK, c)) | 0;
          allChannels = (allChannels + Math.imul(pixel, c)) | 0;
          pixel = pixels[(lowerIndex + 1) | 0];
          redBlue = (redBlue + Math.imul(pixel & RED_BLUE_MASK, d)) | 0;
          allChannels = (allChannels + Math.imul(pixel, d)) | 0;
          // Subtracting red and blue leaves green, with alpha in unused higher bits.
          const green = (allChannels - redBlue) | 0;

          // A channel's ninth bit indicates overflow past white.
          const overflow = ((redBlue & 0x80008000) | (green & 0x00800000)) >>> 15;
          const color = ((redBlue >> 7) & RED_BLUE_MASK) | ((green >> 7) & GREEN_MASK);
          target[index] = alpha | color | Math.imul(overflow, 255);

          x += xPerColumn;
          y += yPerColumn;
          diffuse += diffusePerColumn;
          specular += specularPerColumn;
        }
        rowX += xPerRow;
        rowY += yPerRow;
        rowDiffuse += diffusePerRow;
        rowSpecular += specularPerRow;
        xPerColumn += xCross;
        yPerColumn += yCross;
        diffusePerColumn += diffuseCross;
        specularPerColumn += specularCross;
      }
    }
  }
}

/** Packs two columns of a light table into words: gain in the high half, bias in the low, both in 128ths. */
function packLightTable(table: Float32Array, column: number): number[] {
  return Array.from({ length: LIGHT_SAMPLES }, (_, i) => {
    const exactGain = 128 * table[4 * i + column];
    const gain = Math.round(exactGain);
    // The bias compensates for the gain's rounding error at mid-gray. The 32s of two entries round
    // the result.
    const bias = Math.round(128 * (255 * table[4 * i + column + 1] + exactGain - gain)) + 32;
    return (gain << 16) + Math.max(bias, 0);
  });
}
