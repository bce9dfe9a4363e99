import { sampleFractalNoise, hash, mixColors, scaleColor, smoothstep } from './noise.js';

/** The floor of a swimming pool, evenly lit because the water adds the lighting. */
export function createTileScene(width, height) {
  const tileSize = width / 30;
  return (x, y) => {
    const [u, v] = [x / tileSize, y / tileSize];
    const [column, row] = [Math.floor(u), Math.floor(v)];
    const inLane =
      column === 20 || column === 21 || (row >> 1 === 2 && Math.abs(column - 20.5) < 3);
    const [dark, pale] =
      inLane && row > 3
        ? [
            [10, 52, 112],
            [22, 84, 150],
          ]
        : [
            [14, 138, 186],
            [62, 192, 212],
          ];
    const glaze = mixColors(
      dark,
      pale,
      0.7 * hash(column, row) + 0.3 * sampleFractalNoise(u * 2, v * 2),
    );
    const edgeDistance =
      0.5 - (Math.abs(u - column - 0.5) ** 14 + Math.abs(v - row - 0.5) ** 14) ** (1 / 14);
    const beveled = scaleColor(glaze, 0.8 + 0.2 * smoothstep(0.03, 0.11, edgeDistance));
    const color = mixColors([150, 214, 226], beveled, smoothstep(0.02, 0.05, edgeDistance));
    return scaleColor(color, 1.02 - 0.22 * (x / width) * (y / height));
  };
}
