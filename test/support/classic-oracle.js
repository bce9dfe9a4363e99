/**
 * The classic ripple worked out angle by angle, sharing nothing with the kernel: how far outward
 * a pixel at `radius` takes its color from, `time` seconds after the drop.
 */
export function classicShift(
  radius,
  time,
  { depth, wavelength, speed, refractiveIndex, duration },
) {
  if (radius >= speed * time) return 0;
  const phase = (2 * Math.PI * (radius + (speed * time) / 2)) / wavelength;
  const incidence = Math.abs(Math.atan(Math.cos(phase)));
  const refraction = Math.asin(Math.sin(incidence) / refractiveIndex);
  const height = (Math.sin(phase) * wavelength) / (2 * Math.PI);
  return Math.tan(incidence - refraction) * (depth + height) * (1 - time / duration);
}

export const classicDefaults = {
  depth: 40,
  wavelength: 30,
  speed: 50,
  refractiveIndex: 1.3333,
  duration: 4,
};

/** Visits every pixel and copies the nearest one from where the classic ripple points. */
export function renderClassicFrame(source, target, centerX, centerY, time, parameters) {
  const { width, height } = source;
  const sourcePixels = new Int32Array(source.data.buffer);
  const targetPixels = new Int32Array(target.data.buffer);
  const clampIndex = (value, size) => Math.min(Math.max(Math.round(value), 0), size - 1);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const [dx, dy] = [x + 0.5 - centerX, y + 0.5 - centerY];
      const radius = Math.sqrt(dx * dx + dy * dy);
      const stretch = classicShift(radius, time, parameters) / (radius || 1);
      targetPixels[y * width + x] =
        sourcePixels[
          clampIndex(y + dy * stretch, height) * width + clampIndex(x + dx * stretch, width)
        ];
    }
  }
}
