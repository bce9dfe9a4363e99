import type { WindField } from '../../kernel/field.js';
import {
  CAUSTIC_BORDER,
  CAUSTIC_THRESHOLD,
  CAUSTIC_HALF_SATURATION,
  RAY_SPACING,
  SUN_OFFSET,
  MAX_TRAINS,
  WIND_SAMPLES,
} from '../../kernel/wind/constants.js';
import { glsl } from './glsl.js';
import type { Gpu } from './gpu.js';
import type { Uniforms } from './program.js';

/** The GLSL equivalent of `WindRow`. */
const WIND = glsl`
  uniform vec4 trains[${MAX_TRAINS}];
  vec2 getWindSlope(vec2 point) {
    vec2 plane = projectToPlane(point), slope = vec2(0);
    for (int i = 0; i < int(trainCount); i++) {
      vec4 train = trains[i];
      float phase = fract((dot(train.xy, plane) * train.z + .5) / ${WIND_SAMPLES}.);
      float value = textureLod(windSlopes, vec2(phase, (float(i) + .5) / ${MAX_TRAINS}.), 0.).x;
      slope += train.xy * value * getWaveVisibility(train.w, point);
    }
    return slope;
  }
`;

/** With `RAY`, the GLSL equivalent of `traceRays`. */
export const RAY_VERTEX = glsl`
  ${WIND}
  out vec2 hit;
  void main() {
    int columnCount = int(rayColumns);
    vec2 start = vec2(gl_VertexID % columnCount, gl_VertexID / columnCount) * ${RAY_SPACING} - rayMargin;
    vec2 point = (start - vec2(${CAUSTIC_BORDER + SUN_OFFSET}, ${CAUSTIC_BORDER})) * mapCellSize;
    float perspectiveScale = getPerspectiveScale(point);
    hit = start + .5 + focalLength / mapCellSize * perspectiveScale * vec2(1, perspectiveScale * aspect) * getWindSlope(point);
    gl_Position = vec4(hit / mapSize * 2. - 1., 0, 1);
    gl_PointSize = 3.;
  }
`;

export const RAY = glsl`
  in vec2 hit;
  out vec4 light;
  void main() {
    vec2 delta = abs(gl_FragCoord.xy - hit);
    vec2 tail = max(1.5 - delta, 0.);
    vec2 weight = mix(.75 - delta * delta, .5 * tail * tail, step(.5, delta));
    light = vec4(weight.x * weight.y);
  }
`;

/** The wind functions that `REFRACT` calls. `sampleCaustics` is the GLSL equivalent of `sampleLight`. */
export const WITH_WIND = glsl`
  ${WIND}
  float sampleCaustics(vec2 point) {
    if (contrast == 0.) return 0.;
    vec2 mapUv = (point / mapCellSize + ${CAUSTIC_BORDER}.5) / vec2(textureSize(caustics, 0));
    float excess = max(textureLod(caustics, mapUv, 0.).x * ${RAY_SPACING ** 2} - ${CAUSTIC_THRESHOLD}, 0.);
    return contrast * excess / (excess + ${CAUSTIC_HALF_SATURATION}) - shade;
  }
`;

/** Uploads the slopes of `wind`, draws its caustic map, and adds that map's `uniforms`. */
export function renderWind(gpu: Gpu, wind: WindField, uniforms: Uniforms): void {
  const { gl } = gpu;
  gpu.upload('windSlopes', gpu.redFormat, gl.RED, WIND_SAMPLES, MAX_TRAINS, wind.slopes);
  if (!wind.caustics) return;
  const { focalLength, cellSize, columns, rows, margin, rayColumns, rayRows, contrast, shade } =
    wind.caustics;
  Object.assign(uniforms, {
    focalLength,
    contrast,
    shade,
    rayColumns,
    mapCellSize: cellSize,
    mapSize: [columns, rows],
    rayMargin: margin,
  });
  gpu.drawInto('caustics', columns, rows);
  if (gpu.isSoftware) {
    // Software GL rasterizes points far more slowly than the kernel traces rays.
    gpu.selectTexture('caustics');
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, columns, rows, gl.RED, gl.FLOAT, wind.traceCaustics());
    return;
  }
  gl.clear(gl.COLOR_BUFFER_BIT);
  gpu.useProgram('trace', uniforms);
  gl.drawArrays(gl.POINTS, 0, rayColumns * rayRows);
}
