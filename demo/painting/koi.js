import { clamp, sampleFractalNoise, mixColors, scaleColor, smoothstep } from './noise.js';
import { createPebbleScene } from './pebbles.js';

// Each fish follows a circle. Lengths are fractions of the image height.
const FISH = [
  {
    center: [0.55, 0.5],
    radius: 0.33,
    length: 0.36,
    startPhase: 0,
    direction: 1,
    patchThreshold: 0.48,
  },
  {
    center: [1.1, 0.52],
    radius: 0.36,
    length: 0.32,
    startPhase: 0.3,
    direction: -1,
    patchThreshold: 0.2,
  },
  {
    center: [0.85, 0.48],
    radius: 0.27,
    length: 0.26,
    startPhase: 0.6,
    direction: 1,
    patchThreshold: 0.56,
  },
];
const TAIL_BEATS_PER_LOOP = 7;

/** Returns the color and coverage of a fish at a point. `blur` is the width of its edge. */
function sampleFish(
  { center, radius, length, startPhase, direction, patchThreshold },
  x,
  y,
  phase,
  blur,
) {
  const [dx, dy] = [x - center[0], y - center[1]];
  const phaseLag = phase + startPhase - (direction * Math.atan2(dy, dx)) / (2 * Math.PI);
  // From 0 at the nose to 1 at the tip of the tail.
  const axialPosition = ((phaseLag - Math.floor(phaseLag)) * 2 * Math.PI * radius) / length;
  const sway =
    0.07 *
    axialPosition ** 2 *
    Math.sin(2 * Math.PI * (0.8 * axialPosition - TAIL_BEATS_PER_LOOP * phase));
  const lateralOffset = (Math.hypot(dx, dy) - radius) / length - sway;
  const lateralDistance = Math.abs(lateralOffset);
  if (axialPosition > 1 || lateralDistance > 0.3) return [[0, 0, 0], 0];

  const halfWidth = 0.105 * Math.sin(Math.PI * clamp(axialPosition / 0.88) ** 0.55);
  const body =
    smoothstep(blur, -blur, lateralDistance - halfWidth) * smoothstep(0.88, 0.8, axialPosition);
  const tail =
    smoothstep(blur, -blur, lateralDistance - 0.5 * (axialPosition - 0.74)) *
    smoothstep(0, -0.04, axialPosition - 0.93 - 0.6 * lateralDistance);
  const fins = smoothstep(
    0.045 + blur,
    0.045 - blur,
    Math.hypot(axialPosition - 0.17 - 0.7 * lateralDistance, 0.55 * (lateralDistance - 0.12)),
  );
  const patch = smoothstep(
    patchThreshold - 0.02,
    patchThreshold + 0.02,
    sampleFractalNoise(axialPosition * 6 + 40 * startPhase, lateralOffset * 7, 2),
  );
  const round = Math.sqrt(clamp(1 - (lateralDistance / (halfWidth + 0.01)) ** 2));
  const skin = scaleColor(mixColors([250, 246, 232], [244, 92, 24], patch), 0.62 + 0.38 * round);
  return [mixColors([226, 230, 214], skin, body), Math.max(body, 0.55 * Math.max(tail, fins))];
}

/** Returns a scene of carp over stones, which loops as `phase` goes from 0 to 1. */
export function createKoiScene(width, height) {
  const sampleStones = createPebbleScene(2 * width, 2 * height);
  const background = Array.from({ length: width * height }, (_, i) =>
    scaleColor(sampleStones(2 * (i % width), 2 * Math.floor(i / width)), 0.8),
  );
  return (phase) => () => (column, row) => {
    const [x, y] = [column / height, row / height];
    let color = background[row * width + column];
    for (const fish of FISH) {
      color = scaleColor(color, 1 - 0.5 * sampleFish(fish, x - 0.03, y - 0.04, phase, 0.04)[1]);
      color = mixColors(color, ...sampleFish(fish, x, y, phase, 0.006));
    }
    return color;
  };
}
