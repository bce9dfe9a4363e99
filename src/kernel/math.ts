export const TAU = 2 * Math.PI;

// Uses comparisons, because `Math.min` and `Math.max` are slowed by handling NaN and −0.
export const clamp = (value: number, min: number, max: number): number =>
  value < min ? min : value > max ? max : value;

export const mix = (from: number, to: number, fraction: number): number =>
  from + (to - from) * fraction;

/** The cosine of an angle in turns, accurate to 1e-7. Unlike `Math.cos`, it is inlined in loops. */
export function cosTurns(turns: number): number {
  // Reduces the range to a quarter turn on each side of a zero, where the sine series converges
  // quickly.
  const x = TAU * (0.25 - Math.abs(turns - Math.floor(turns + 0.5)));
  const x2 = x * x;
  return (
    x *
    (1 +
      x2 * (-1 / 6 + x2 * (1 / 120 + x2 * (-1 / 5040 + x2 * (1 / 362880 - x2 * (1 / 39916800))))))
  );
}

/** Rises from 0 at `t ≤ 0` to 1 at `t ≥ 1`, with a zero derivative at both ends. */
export function smoothstep(t: number): number {
  const x = clamp(t, 0, 1);
  return x * x * (3 - 2 * x);
}
