export const clamp = (value, min = 0, max = 1) => Math.min(Math.max(value, min), max);
export const lerp = (a, b, t) => a + (b - a) * t;
export const mixColors = (a, b, t) => a.map((channel, i) => lerp(channel, b[i], clamp(t)));
export const scaleColor = (color, factor) => color.map((channel) => channel * factor);

export function smoothstep(from, to, value) {
  const t = clamp((value - from) / (to - from));
  return t * t * (3 - 2 * t);
}

/** Returns a deterministic pseudorandom number from 0 to 1 for a pair of integers. */
export function hash(x, y) {
  let bits = Math.imul(x, 374761393) + Math.imul(y, 668265263);
  bits = Math.imul(bits ^ (bits >>> 13), 1274126177);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

export function sampleNoise(x, y) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const weightX = smoothstep(0, 1, x - column);
  return lerp(
    lerp(hash(column, row), hash(column + 1, row), weightX),
    lerp(hash(column, row + 1), hash(column + 1, row + 1), weightX),
    smoothstep(0, 1, y - row),
  );
}

export function sampleFractalNoise(x, y, octaves = 4) {
  let sum = 0;
  for (let i = 0; i < octaves; i++)
    sum += sampleNoise(x * 2 ** i + 17 * i, y * 2 ** i) / 2 ** (i + 1);
  return sum / (1 - 2 ** -octaves);
}
