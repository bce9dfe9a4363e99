import { smoothstep } from './math.js';
import type { Pixels } from './raster/pixels.js';
import type { Size } from './rect.js';

/** The maximum cell count, for a mask of any size. */
const MAX_CELLS = 250_000;
/** Mask pixels with a lower alpha are land. */
const MIN_WATER_ALPHA = 8;
/** Waves fade out over this distance from land, in CSS pixels. */
const FALLOFF_DISTANCE = 12;

/** A downsampled water mask, with each cell's distance to land. */
export class MaskDistanceField implements Size {
  /** Pixels along one side of a cell. */
  readonly cellSize: number;
  readonly width: number;
  readonly height: number;
  /** Two numbers per cell: the mask's minimum alpha, from 0 to 1, and the distance to land in pixels. */
  readonly cells: Float32Array;
  /** `FALLOFF_DISTANCE` in pixels. */
  readonly falloffDistance: number;

  /** Returns the cell size in pixels for a view of the given size. */
  static getCellSize({ width, height }: Size): number {
    return Math.ceil(Math.sqrt((width * height) / MAX_CELLS));
  }

  /** `samplesPerCell` is less than `cellSize` if `mask` has a lower resolution than the view. */
  constructor(
    mask: Pixels,
    scale: number,
    cellSize = MaskDistanceField.getCellSize(mask),
    samplesPerCell = cellSize,
  ) {
    this.cellSize = cellSize;
    this.width = Math.ceil(mask.width / samplesPerCell);
    this.height = Math.ceil(mask.height / samplesPerCell);
    this.cells = new Float32Array(2 * this.width * this.height);
    this.falloffDistance = FALLOFF_DISTANCE * scale;
    this.#downsample(mask, samplesPerCell);
    this.#propagateDistances(1);
    this.#propagateDistances(-1);
  }

  /** Returns the offset in `cells` of the cell that contains a pixel, or is nearest to it. */
  getCellOffset(x: number, y: number): number {
    const column = Math.min((x / this.cellSize) | 0, this.width - 1);
    const row = Math.min((y / this.cellSize) | 0, this.height - 1);
    return 2 * (row * this.width + column);
  }

  isWet(x: number, y: number): boolean {
    return this.cells[this.getCellOffset(x, y) + 1] > 0;
  }

  /**
   * Returns the distance from land within which nodes `step` apart must not move, so that land is
   * unchanged.
   */
  getMargin(step: number): number {
    return 1.6 * (step + this.cellSize);
  }

  #downsample({ data, width, height }: Pixels, samplesPerCell: number): void {
    const { cells } = this;
    for (let top = 0, offset = 0; top < height; top += samplesPerCell) {
      for (let left = 0; left < width; left += samplesPerCell, offset += 2) {
        let alpha = 255;
        for (let y = top; y < top + samplesPerCell && y < height; y++) {
          for (let x = left; x < left + samplesPerCell && x < width; x++) {
            alpha = Math.min(alpha, data[4 * (y * width + x) + 3]);
          }
        }
        cells[offset] = smoothstep(alpha / 255);
        cells[offset + 1] = alpha < MIN_WATER_ALPHA ? 0 : 1e4;
      }
    }
  }

  /** One sweep of a chamfer distance transform, forward (1) or backward (−1). */
  #propagateDistances(direction: 1 | -1): void {
    const { cellSize, cells, width, height } = this;
    // Scaled down from 1 and √2, so that no direction overestimates the distance.
    const straight = 0.92 * cellSize;
    const diagonal = 1.3 * cellSize;
    const previousColumn = -2 * direction;
    const previousRow = previousColumn * width;
    let offset = direction > 0 ? 1 : cells.length - 1;
    for (let row = 0; row < height; row++) {
      for (let column = 0; column < width; column++, offset -= previousColumn) {
        let distance = cells[offset];
        if (column > 0) distance = Math.min(distance, cells[offset + previousColumn] + straight);
        if (row > 0) {
          distance = Math.min(distance, cells[offset + previousRow] + straight);
          if (column > 0)
            distance = Math.min(distance, cells[offset + previousRow + previousColumn] + diagonal);
          if (column < width - 1)
            distance = Math.min(distance, cells[offset + previousRow - previousColumn] + diagonal);
        }
        cells[offset] = distance;
      }
    }
  }
}
