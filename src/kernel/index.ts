export { horizonRange, MAX_RIPPLES, quantities, waveNames } from './parameters.js';
export type { Parameters, Quantity, WaveName } from './parameters.js';
export type { Pixels } from './raster/pixels.js';
export { Pond, type PondOptions } from './pond.js';
export type { Probe } from './probe.js';
export type { DropOptions } from './waves/ripple.js';
