import {
  sampleFractalNoise,
  hash,
  mixColors,
  sampleNoise,
  scaleColor,
  smoothstep,
} from './noise.js';

// Coordinates are fractions of the image height, from the top left.
const HORIZON = 0.47;
const SUN = [1.02, 0.25];
const EDGE_WIDTH = 0.0009;

/** Returns the y coordinate of the top of a row of firs at `x`. */
function getTreeLine(x, getGroundY, spacing, maxHeight) {
  let top = getGroundY(x);
  for (let tree = Math.floor(x / spacing) - 3; tree <= x / spacing + 3; tree++) {
    const trunk = (tree + hash(tree, 1)) * spacing;
    const slope = 3.4 + 1.6 * sampleNoise((x / spacing) * 14, tree);
    const tip = getGroundY(trunk) - maxHeight * (0.45 + 0.55 * hash(tree, 2));
    top = Math.min(top, tip + Math.abs(x - trunk) * slope);
  }
  return top;
}

function sampleBackground(x, y) {
  const sunDistance = Math.hypot(x - SUN[0], y - SUN[1]);
  let color = mixColors(
    mixColors([38, 72, 128], [196, 140, 160], smoothstep(-0.1, 0.2, y)),
    [255, 196, 132],
    smoothstep(0.1, 0.33, y),
  );
  const cloud =
    smoothstep(0.5, 0.8, sampleFractalNoise(x * 2.4, y * 17 + x, 5)) * smoothstep(0.3, 0.12, y);
  color = mixColors(color, [255, 200, 176], 0.7 * cloud);
  color = mixColors(
    color,
    [255, 244, 206],
    Math.exp(-8 * sunDistance) + smoothstep(0.031, 0.029, sunDistance),
  );
  [
    [150, 126, 164],
    [98, 96, 146],
    [54, 68, 112],
  ].forEach((rock, range) => {
    const valley = 0.11 * Math.exp(-(((x - SUN[0]) / 0.3) ** 2)) * (1 - 0.2 * range);
    const crags = Math.abs(2 * sampleFractalNoise(x * 2.6 + 9 * range, range, 7) - 1);
    const ridge = 0.14 + 0.075 * range + valley + 0.17 * crags;
    const face = scaleColor(
      rock,
      0.88 + 0.24 * sampleFractalNoise(x * 22 + y * 14, y * 12 + range, 5),
    );
    const misty = mixColors(
      face,
      [238, 178, 162],
      0.5 * smoothstep(0, 0.22, y - ridge) + 0.6 * Math.exp(-6 * sunDistance),
    );
    color = mixColors(color, misty, smoothstep(-EDGE_WIDTH, EDGE_WIDTH, y - ridge));
  });
  const forest = getTreeLine(
    x,
    (positionX) => HORIZON + 0.004 - 0.035 * smoothstep(0.1, 0.9, Math.abs(positionX - 1)),
    0.006,
    0.032,
  );
  return mixColors(color, [24, 44, 66], smoothstep(-EDGE_WIDTH, EDGE_WIDTH, y - forest));
}

/** Returns the coverage of the near bank and its trees at a point. */
function getBankCoverage(x, y) {
  const getGroundY = (positionX) =>
    0.8 + 0.5 * Math.abs(positionX) ** 1.6 + 0.03 * sampleFractalNoise(positionX * 14, 3);
  const top =
    x < 0.5
      ? getTreeLine(
          x,
          (positionX) => getGroundY(positionX) + 0.6 * smoothstep(0.26, 0.36, positionX),
          0.05,
          0.3,
        )
      : 2;
  return smoothstep(-2 * EDGE_WIDTH, 2 * EDGE_WIDTH, y - Math.min(top, getGroundY(x)));
}

/** A mountain lake at sunset, with an undistorted reflection. */
export const createOpenLakeScene = (_, height) => (column, row) => {
  const [x, y] = [column / height, row / height];
  const horizonOffset = y - HORIZON;
  let color = sampleBackground(x, HORIZON - Math.abs(horizonOffset));
  if (horizonOffset > 0) {
    color = mixColors(
      color.map((c, i) => c * [0.86, 0.88, 0.92][i]),
      [14, 52, 88],
      2.2 * horizonOffset * horizonOffset,
    );
    color = mixColors(color, [250, 208, 186], 0.4 * Math.exp(-260 * horizonOffset));
  }
  return color;
};

/** The same lake, with a bank and firs in the foreground. */
export const createLakeScene = (width, height) => (column, row) => {
  const [x, y] = [column / height, row / height];
  const bank = scaleColor([13, 28, 38], 0.8 + 0.4 * sampleFractalNoise(x * 50, y * 50));
  return mixColors(createOpenLakeScene(width, height)(column, row), bank, getBankCoverage(x, y));
};

/** Opaque where `createLakeScene` has water. */
export const createLakeMask = (_, height) => (column, row) => {
  const [x, y] = [column / height, row / height];
  return [0, 0, 0, y > HORIZON && getBankCoverage(x, y) < 0.5 ? 255 : 0];
};
