const wave = (phase) => 128 + 70 * Math.sin(phase);
const smooth = (x, y) => [wave(x / 23), wave(y / 19), wave((x + y) / 31), 255];

/** The lake lies left of x = 230, around a thin reed at x = 60. */
export const isLake = (x) => x < 230 && x !== 60;

/** The tests' images: red, green, blue and alpha for each pixel. */
export const patterns = {
  smooth,
  /** Red and green count eighths of a pixel, out of step, so that one is always far from wrapping. */
  ruler: (x) => [(8 * x) % 256, (8 * x + 128) % 256, 128, 255],
  /** The same, down the image. */
  upright: (x, y) => patterns.ruler(y),
  glass: (x, y) => [...smooth(x, y).slice(0, 3), 128 + 127 * Math.sin(x / 29) * Math.cos(y / 37)],
  /** A blue disc. Red hides in the transparent pixels around it. */
  disc: (x, y) => (Math.hypot(x - 160, y - 120) < 60 ? [0, 0, 200, 255] : [255, 0, 0, 0]),
  checks: (x, y) => ((x ^ y) & 1 ? [255, 255, 255, 255] : [0, 0, 0, 255]),
  lines: (x, y) => (x % 12 < 2 || y % 12 < 2 ? [0, 0, 0, 255] : [255, 255, 255, 255]),
  quarters: (x, y, width, height) => [
    x < width / 2 ? 200 : 60,
    y < height / 2 ? 180 : 70,
    110,
    255,
  ],
  white: () => [255, 255, 255, 255],
  grey: () => [128, 128, 128, 255],
  black: () => [0, 0, 0, 255],
  /** Only the land has any red. */
  lake: (x, y) => (isLake(x) ? [0, wave(x / 3), wave(y / 3), 255] : [255, wave(x / 3), 0, 255]),
  lakeMask: (x) => [0, 0, 0, isLake(x) ? 255 : 0],
};

export function paint(name, width = 320, height = 240) {
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 0; i < width * height; i++) {
    data.set(patterns[name](i % width, Math.floor(i / width), width, height), 4 * i);
  }
  return { data, width, height };
}
