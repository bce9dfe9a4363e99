// Everything that only wind needs, in one chunk.
export { Wind } from '../kernel/wind/wind.js';
export * from './webgl/wind-pass.js';
