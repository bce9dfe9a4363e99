import {
  clamp,
  sampleFractalNoise,
  hash,
  mixColors,
  sampleNoise,
  scaleColor,
  smoothstep,
} from './noise.js';

const STONE_COLORS = [
  [196, 176, 146],
  [122, 132, 134],
  [74, 88, 98],
  [186, 124, 82],
  [226, 216, 196],
  [146, 98, 78],
  [104, 122, 108],
  [208, 164, 104],
  [156, 158, 152],
];

/** Builds a height map from layers of stones, smallest first. Stones in one layer do not overlap. */
function createHeightMap(width, height) {
  const heights = new Float32Array(width * height);
  const stonesByPixel = new Array(width * height);
  let randomIndex = 0;
  const random = () => hash(randomIndex++, 11);
  for (const [base, maxSize, minSize] of [
    [0, 20, 7],
    [9, 38, 14],
    [24, 84, 26],
  ]) {
    const layer = [];
    for (let attempt = 0; attempt < 14000; attempt++) {
      const size = minSize + (maxSize - minSize) * (1 - attempt / 14000) ** 22;
      const [x, y] = [random() * width, random() * height];
      if (layer.some((o) => Math.hypot(o.x - x, o.y - y) < 0.98 * (o.size + size))) continue;
      const [angle, stretch, seed] = [random() * 7, 1.05 + 0.25 * random(), random() * 99];
      const color = scaleColor(
        STONE_COLORS[Math.floor(random() * STONE_COLORS.length)],
        0.85 + 0.25 * random(),
      );
      const stone = { x, y, size, angle, seed, color, hasVein: random() < 0.16 };
      layer.push(stone);
      const extent = 1.6 * size;
      for (let row = Math.max(y - extent, 0) | 0; row < Math.min(y + extent, height); row++) {
        for (
          let column = Math.max(x - extent, 0) | 0;
          column < Math.min(x + extent, width);
          column++
        ) {
          const u = ((column - x) * Math.cos(angle) + (row - y) * Math.sin(angle)) / size / stretch;
          const v =
            (((row - y) * Math.cos(angle) - (column - x) * Math.sin(angle)) / size) * stretch;
          const inside = 1 - (u * u + v * v) * (0.78 + 0.5 * sampleNoise(u * 0.9 + seed, v * 0.9));
          const top = base + 0.5 * size * inside ** 0.42;
          if (!(top > heights[row * width + column])) continue;
          heights[row * width + column] = top;
          stonesByPixel[row * width + column] = stone;
        }
      }
    }
  }
  return { heights, stonesByPixel };
}

/** A shallow river bed. */
export function createPebbleScene(width, height) {
  const { heights, stonesByPixel } = createHeightMap(width, height);
  const getHeight = (x, y) =>
    heights[clamp(y | 0, 0, height - 1) * width + clamp(x | 0, 0, width - 1)];
  return (x, y) => {
    const stone = stonesByPixel[y * width + x] ?? { color: [96, 88, 70], seed: 0 };
    const elevation = getHeight(x, y);
    const mottle =
      sampleFractalNoise(x / 34 + stone.seed, y / 34) + 0.35 * sampleNoise(x / 1.7, y / 1.7);
    let color = scaleColor(stone.color, 0.66 + 0.5 * mottle);
    if (stone.hasVein) {
      const veinOffset =
        (x - stone.x) * Math.sin(stone.seed) + (y - stone.y) * Math.cos(stone.seed);
      const distance = Math.abs(
        veinOffset + 0.5 * elevation - 30 + 14 * sampleFractalNoise(x / 50, y / 50),
      );
      color = mixColors(color, [236, 230, 216], 0.8 * smoothstep(3.5, 1, distance));
    }

    const slopeX = clamp((getHeight(x + 1, y) - getHeight(x - 1, y)) / 2, -3, 3);
    const slopeY = clamp((getHeight(x, y + 1) - getHeight(x, y - 1)) / 2, -3, 3);
    let sun = clamp((0.36 * slopeX + 0.48 * slopeY + 0.8) / Math.hypot(slopeX, slopeY, 1));
    let sky = 1;
    let horizon = 0;
    for (let i = 1; i <= 32; i++) {
      const rise = getHeight(x + i * Math.cos(i * 2.4), y + i * Math.sin(i * 2.4)) - elevation;
      sky -= clamp(rise / (i + 6)) / 30;
      horizon = Math.max(horizon, (getHeight(x - 0.6 * i, y - 0.8 * i) - elevation) / (i + 2));
    }
    sun *= smoothstep(2.2, 0.3, horizon);
    const lit = color.map((c, i) => c * ([0.26, 0.42, 0.46][i] * sky + [0.8, 0.78, 0.66][i] * sun));
    const turbidity =
      0.1 +
      0.2 * smoothstep(45, 0, elevation) +
      0.3 * smoothstep(0.3, 1.9, 1 - x / width + y / height);
    return mixColors(lit, [8, 92, 104], turbidity);
  };
}
