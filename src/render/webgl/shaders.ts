import { MAX_TAPS } from '../../kernel/detail.js';
import { PROFILE_ROW_LENGTH } from '../../kernel/field.js';
import {
  MAX_RIPPLE_DIFFUSE,
  LIGHT_SAMPLES,
  GLINT_THRESHOLD,
  REFLECTED_SPECULAR,
  REFLECTED_DIFFUSE,
  RIPPLE_SHADING,
  LIGHT_DIRECTION_X,
  LIGHT_DIRECTION_Y,
  WIND_SHADING,
} from '../../kernel/optics/light.js';
import {
  WAVE_FADE_ROWS,
  MIN_WAVE_ROWS,
  REFLECTED_FALLOFF,
  REFLECTED_SHIFT,
} from '../../kernel/optics/perspective.js';
import { GAIN_SAMPLES } from '../../kernel/optics/snell.js';
import { windModule } from '../wind-module.js';
import { glsl } from './glsl.js';

/*
 * The GPU runs the same steps as the CPU: trace the caustics, sum the rings at the grid nodes,
 * refract there, then sample and light each pixel. Waves, Snell's law and lighting come from the
 * kernel's tables.
 */

/** Sampler names, in texture unit order. */
export const SAMPLERS = [
  'profiles',
  'sums',
  'nodes',
  'gains',
  'lights',
  'image',
  'mask',
  'windSlopes',
  'caustics',
] as const;
export type Sampler = (typeof SAMPLERS)[number];

/** The side count of the polygon that bounds a ring. */
export const RING_SIDES = 32;

export const PRELUDE = `#version 300 es\n${glsl`
  precision highp float;
  precision highp int;
  precision highp sampler2D;
  uniform sampler2D ${SAMPLERS.join()};
  uniform vec2 viewSize, canvasSize, canvasOrigin, gridSize, gridStep, firstNode, planeOrigin, mapSize;
  uniform float inset, scale, depth, maxHeight, focusFactor, replacesSource, maskCellSize, maskMargin, falloffDistance;
  uniform float focalLength, mapCellSize, rayMargin, rayColumns, contrast, shade, trainCount;
  uniform vec4 imageBox;

  // Returns the pixel position of the grid node for a fragment.
  vec2 getNodePosition(vec2 fragment) {
    return (floor(fragment) + firstNode) * gridStep;
  }
`}`;

/** The GLSL equivalents of the functions in optics/perspective.ts. */
const PERSPECTIVE = glsl`
  uniform float horizon, convergence, aspect, refractionWeight;
  float getPerspectiveScale(vec2 point) {
    return max(1. + (point.y - planeOrigin.y) * convergence, 1e-4);
  }
  vec2 projectToPlane(vec2 point) {
    return (point - planeOrigin) / vec2(1, aspect) / getPerspectiveScale(point);
  }
  float getWaveVisibility(float rows, vec2 point) {
    return smoothstep(0., 1., (rows * getPerspectiveScale(point) * getPerspectiveScale(point) - float(${MIN_WAVE_ROWS})) / float(${WAVE_FADE_ROWS}));
  }
`;

/** The same for a top-down view, as constants, so that the compiler removes the perspective math. */
const TOP_DOWN = glsl`
  const float horizon = -1e4, convergence = 0., aspect = 1., refractionWeight = 1.;
  float getPerspectiveScale(vec2 point) {
    return 1.;
  }
  vec2 projectToPlane(vec2 point) {
    return point - planeOrigin;
  }
  float getWaveVisibility(float rows, vec2 point) {
    return 1.;
  }
`;

const RING_VERTEX = glsl`
  layout(location = 0) in vec4 ringIn;
  layout(location = 1) in vec4 profileIn;
  flat out vec4 ring, profile;
  void main() {
    ring = ringIn;
    profile = profileIn;
    float angle = float(gl_VertexID / 2 % ${RING_SIDES}) * ${(2 * Math.PI) / RING_SIDES};
    // The margins make the polygons enclose the whole annulus.
    float radius = gl_VertexID % 2 == 0 ? ring.z * .999 : ring.w * 1.006;
    vec2 plane = (ring.xy + radius * vec2(cos(angle), sin(angle))) * vec2(1, aspect);
    // Leaves the perspective division to the GPU, so that it clips geometry behind the camera.
    float clipW = 1. - plane.y * convergence;
    vec2 node = ((planeOrigin - .5 + inset) * clipW + plane) / gridStep + (.5 - firstNode) * clipW;
    gl_Position = vec4(node / gridSize * 2. - clipW, 0, clipW);
  }
`;

/** The GLSL equivalent of `GridRow`'s `#sumRings`. */
const SUM = glsl`
  flat in vec4 ring, profile;
  out vec4 sum;
  vec3 fetchProfile(int index) {
    return texelFetch(profiles, ivec2(index % ${PROFILE_ROW_LENGTH}, index / ${PROFILE_ROW_LENGTH}), 0).xyz;
  }
  void main() {
    vec2 point = getNodePosition(gl_FragCoord.xy) + .5 - inset;
    vec2 delta = projectToPlane(point) - ring.xy;
    float radius = length(delta) + 1e-6;
    if (radius < ring.z || radius > ring.w) discard;
    float position = (radius - ring.z) * profile.y;
    int index = int(profile.x) + int(position);
    vec3 wave = mix(fetchProfile(index), fetchProfile(index + 1), fract(position));
    wave *= profile.z * getWaveVisibility(profile.w, point);
    sum = vec4(wave.y * delta / radius, wave.xz);
  }
`;

const FULLSCREEN_VERTEX = glsl`
  void main() {
    gl_Position = vec4(gl_VertexID % 2 * 2 - 1, gl_VertexID / 2 * 2 - 1, 0, 1);
  }
`;

/** The GLSL equivalent of `GridRow`'s `#refract`. Change both together: a test compares their output. */
const REFRACT = glsl`
  out vec4 node;
  float gainAt(int index) {
    return texelFetch(gains, ivec2(min(index, ${GAIN_SAMPLES - 1}), 0), 0).x;
  }
  void main() {
    vec2 point = getNodePosition(gl_FragCoord.xy);
    vec4 sum = texelFetch(sums, ivec2(gl_FragCoord), 0);
    vec2 wind = getWindSlope(point + .5 - inset), slope = sum.xy + wind;
    float steepness = length(slope);
    float position = steepness / (1. + steepness) * ${GAIN_SAMPLES}.;
    float gain = mix(gainAt(int(position)), gainAt(int(position) + 1), fract(position));
    float shiftPerSlope = max(depth + min(sum.z, maxHeight), 0.) * gain * scale;
    float perspectiveScale = getPerspectiveScale(point), shiftScaleY = aspect * perspectiveScale * perspectiveScale;
    if (refractionWeight < 1.) {
      float reflected = ${REFLECTED_SHIFT} * pow(perspectiveScale, ${REFLECTED_FALLOFF});
      shiftScaleY = mix(reflected, shiftScaleY, refractionWeight) * (refractionWeight < .5 ? -1. : 1.);
    }
    vec2 projectedSlope = slope * vec2(perspectiveScale, shiftScaleY);
    float maskWeight = 1.;
    if (maskCellSize > 0.) {
      ivec2 index = min(ivec2((point + .5) / maskCellSize), textureSize(mask, 0) - 1);
      vec2 cell = texelFetch(mask, index, 0).xy;
      float clearance = max(cell.y - maskMargin, 0.);
      maskWeight = cell.x * min(clearance / falloffDistance, 1.);
      shiftPerSlope = min(shiftPerSlope * maskWeight, clearance / (length(projectedSlope) + 1e-5));
    }
    vec2 minShift = min(vec2(0, max(horizon, 0.)) + gridStep - point, 0.) / 2.;
    vec2 maxShift = max(viewSize - 1. - gridStep - point, 0.) / 2.;
    vec2 shift = clamp(shiftPerSlope * projectedSlope, minShift, maxShift);
    vec2 lightDirection = vec2(${LIGHT_DIRECTION_X}, ${LIGHT_DIRECTION_Y}) * refractionWeight;
    float specular = dot(sum.xy, lightDirection);
    float diffuse = specular * ${RIPPLE_SHADING} - sum.w * focusFactor * refractionWeight + dot(wind, lightDirection) * ${WIND_SHADING};
    diffuse = min(diffuse + slope.y * ${REFLECTED_DIFFUSE} * (1. - refractionWeight), ${MAX_RIPPLE_DIFFUSE}) + sampleCaustics(point + shift);
    specular += min(sum.y * ${REFLECTED_SPECULAR}, ${GLINT_THRESHOLD}) * (1. - refractionWeight);
    node = vec4(shift, clamp(vec2(diffuse, specular) * maskWeight, -.999, .999));
    if (point.y < horizon + gridStep.y) node = vec4(0);
  }
`;

const TILE_VERTEX = glsl`
  layout(location = 0) in vec4 tile;
  out vec2 gridUv, imageUv;
  void main() {
    vec2 pixel = mix(tile.xy, tile.zw, vec2(gl_VertexID % 2, gl_VertexID / 2));
    gridUv = ((pixel - .5 + inset) / gridStep - firstNode + .5) / vec2(textureSize(nodes, 0));
    imageUv = (pixel - imageBox.xy) / imageBox.zw;
    gl_Position = vec4(((pixel - canvasOrigin) / canvasSize * 2. - 1.) * vec2(1, -1), 0, 1);
  }
`;

const PIXEL = glsl`
  in vec2 gridUv, imageUv;
  out vec4 color;
  vec4 shadePixel(vec2 gridUv) {
    vec4 node = textureLod(nodes, gridUv, 0.);
    vec4 texel = textureLod(image, imageUv + node.xy / imageBox.zw, 0.);
    ivec2 index = ivec2((node.zw + 1.) * ${LIGHT_SAMPLES / 2}. + .5);
    vec2 light =
      texelFetch(lights, ivec2(index.x, 0), 0).xy + texelFetch(lights, ivec2(index.y, 0), 0).zw;
    texel.rgb = min(texel.rgb * light.x + light.y * texel.a, texel.a);
    return texel * (node == vec4(0) ? replacesSource : 1.);
  }
`;

const PAINT = glsl`
  void main() {
    color = shadePixel(gridUv);
  }
`;

/** The GLSL equivalent of `Displacer`'s `#averageTaps`. */
const PAINT_TAPS = glsl`
  uniform vec2 taps[${MAX_TAPS}];
  uniform float tapCount;
  void main() {
    vec2 pixel = 1. / gridStep / vec2(textureSize(nodes, 0));
    color = vec4(0);
    for (int i = 0; i < int(tapCount); i++) color += shadePixel(gridUv + (taps[i] - inset) * pixel);
    color /= tapCount;
  }
`;

/** Stubs that replace `WITH_WIND`, so that the compiler removes the wind math. */
const WITHOUT_WIND = glsl`
  vec2 getWindSlope(vec2 point) {
    return vec2(0);
  }
  float sampleCaustics(vec2 point) {
    return 0.;
  }
`;

/** The vertex and fragment shader of each pass. */
export const PASSES = {
  sum: () => [TOP_DOWN + RING_VERTEX, TOP_DOWN + SUM],
  refract: () => [FULLSCREEN_VERTEX, TOP_DOWN + WITHOUT_WIND + REFRACT],
  paint: () => [TILE_VERTEX, PIXEL + PAINT],
  paintTaps: () => [TILE_VERTEX, PIXEL + PAINT_TAPS],
  trace: () => [PERSPECTIVE + windModule.exports!.RAY_VERTEX, windModule.exports!.RAY],
  sumSlanted: () => [PERSPECTIVE + RING_VERTEX, PERSPECTIVE + SUM],
  refractSlanted: () => [FULLSCREEN_VERTEX, PERSPECTIVE + WITHOUT_WIND + REFRACT],
  refractWind: () => [FULLSCREEN_VERTEX, PERSPECTIVE + windModule.exports!.WITH_WIND + REFRACT],
} as const;
export type Pass = keyof typeof PASSES;

/** The passes that every ripple requires. The others are compiled on demand. */
export const BASIC_PASSES: Pass[] = ['sum', 'refract', 'paint'];
