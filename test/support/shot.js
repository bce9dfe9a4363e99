class Pixel {
  constructor(x, y, color) {
    this.x = x;
    this.y = y;
    this.color = color;
  }
}

/** Pixels, and the measurements that tests take from them. */
export class Shot {
  constructor({ data, width, height }) {
    Object.assign(this, { data, width, height });
  }

  at(x, y) {
    const start = 4 * (y * this.width + x);
    return [this.data[start], this.data[start + 1], this.data[start + 2]];
  }

  /** Every pixel, as `{ x, y, color }`. */
  get pixels() {
    const pixels = [];
    for (let y = 0; y < this.height; y++) {
      for (let x = 0; x < this.width; x++) pixels.push(new Pixel(x, y, this.at(x, y)));
    }
    return pixels;
  }

  /** The pixels with a channel that differs from the other shot's by more than `tolerance`. */
  changes(other, tolerance = 0) {
    if (other.width !== this.width || other.height !== this.height) {
      throw new Error(`${this.width}×${this.height} against ${other.width}×${other.height}`);
    }
    const changes = [];
    const [{ data, width }, otherData] = [this, other.data];
    for (let i = 0; i < data.length; i += 4) {
      const by = Math.max(
        Math.abs(data[i] - otherData[i]),
        Math.abs(data[i + 1] - otherData[i + 1]),
        Math.abs(data[i + 2] - otherData[i + 2]),
      );
      if (by > tolerance) changes.push({ x: (i / 4) % width, y: Math.floor(i / 4 / width), by });
    }
    return changes;
  }

  /** The most that a channel varies around a pixel. It is high on an edge. */
  contrastAt(x, y) {
    let contrast = 0;
    for (let channel = 0; channel < 3; channel++) {
      let min = 255;
      let max = 0;
      for (let row = y - 1; row <= y + 1; row++) {
        for (let column = x - 1; column <= x + 1; column++) {
          const value = this.data[4 * (row * this.width + column) + channel];
          min = Math.min(min, value);
          max = Math.max(max, value);
        }
      }
      contrast = Math.max(contrast, max - min);
    }
    return contrast;
  }

  /** As `changes`, excluding those explained by antialiasing an edge twice. */
  faults(expected, tolerance, edgeFraction = 0.6) {
    const isInside = ({ x, y }) => x > 0 && y > 0 && x < this.width - 1 && y < this.height - 1;
    return this.changes(expected, tolerance).filter(
      (change) =>
        isInside(change) &&
        change.by > tolerance + edgeFraction * expected.contrastAt(change.x, change.y),
    );
  }

  count(other, tolerance) {
    return this.changes(other, tolerance).length;
  }

  /** The greatest difference in any channel, optionally only where `within(x, y)`. */
  distance(other, within = () => true) {
    return this.changes(other).reduce(
      (maximum, { x, y, by }) => (within(x, y) ? Math.max(maximum, by) : maximum),
      0,
    );
  }

  /** The mean of all channels, optionally only where `within(x, y)`. */
  brightness(within = () => true) {
    const selected = this.pixels.filter(({ x, y }) => within(x, y));
    return mean(selected.map(({ color }) => mean(color)));
  }

  /** For the `ruler` image with no light: how far to the right each pixel of a row samples. */
  shifts(y) {
    return Array.from({ length: this.width }, (_, x) => decodeShift(this.at(x, y), x));
  }
}

/** How far along the `ruler` or `upright` image a pixel of this color at this position samples. */
export function decodeShift([red, green], at) {
  const position = Math.abs((at % 32) - 16) < 8 ? red / 8 : green / 8 - 16;
  return ((((position - at) % 32) + 48) % 32) - 16;
}

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
export const rms = (values) => Math.sqrt(mean(values.map((value) => value * value)));
export const maxAbs = (values) => Math.max(...values.map(Math.abs));

/** Where a row of shifts falls through zero, outermost first. Right of a drop, those are crests. */
export function crests(shifts, from) {
  const positions = [];
  let last = from;
  for (let x = from; x < shifts.length; x++) {
    if (!shifts[x]) continue;
    const [before, after] = [shifts[last], shifts[x]];
    if (before > 0 && after < 0) positions.unshift(last + ((x - last) * before) / (before - after));
    last = x;
  }
  return positions;
}
