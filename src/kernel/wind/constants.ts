// Shared by wind/ and the shaders. Outside wind/, so that the shaders do not load that code.

export const MAX_TRAINS = 16;

/** Numbers per entry of `WindField.trains`, followed by the offset of each component. */
export const TRAIN_STRIDE = 4;
export const DIRECTION_X = 0;
export const DIRECTION_Y = 1;
/** Samples of `WindField.slopes` per pixel along the train's direction. */
export const TRAIN_SAMPLES_PER_PIXEL = 2;
export const TRAIN_ROWS = 3;

/** Samples in one period of a train. */
export const WIND_SAMPLES = 1024;

/** Cells between adjacent rays. With a larger spacing, stretched caustic lines break into dashes. */
export const RAY_SPACING = 0.8;
/**
 * Cells between a ray's entry point and its hit point under flat water. With the sun directly
 * overhead, view rays would converge on the caustic lines as light rays do, and lines would cover
 * deep water.
 */
export const SUN_OFFSET = 32;
/** Padding around the view, in cells, so that the map receives all light that reaches the view. */
export const CAUSTIC_BORDER = 3;

/**
 * Intensity below this fraction of the mean is treated as uniform, because rays are too sparse to
 * measure it.
 */
export const CAUSTIC_THRESHOLD = 0.95;
/** The intensity above `CAUSTIC_THRESHOLD` that gives half of the full contrast. */
export const CAUSTIC_HALF_SATURATION = 1.7;
