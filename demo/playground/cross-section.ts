import { html, svg, type TemplateResult } from 'lit';
import { Pond } from '../../src/kernel/index.js';
import { QUANTITY_NAMES, type Config } from './config.js';
import { pickProperties } from './objects.js';

// Lengths are in SVG user units.
const WIDTH = 360;
const HEIGHT = 170;
const SURFACE_Y = 56;
const MAX_DEPTH = 100;
const MAX_AMPLITUDE = 36;
const PLACEHOLDER_IMAGE = { data: new Uint8Array(4), width: 1, height: 1 };

/** A vertical ray that meets the surface at `x`, `y` and, refracted, the image at `hitX`. */
interface Ray {
  x: number;
  y: number;
  hitX: number;
  shiftPx: number;
}

/** Traces one ray per user unit of the figure's width. `scale` is user units per CSS pixel. */
function traceRays(pond: Pond, wavefrontPx: number, timeSeconds: number, scale: number): Ray[] {
  const startPx = Math.max(wavefrontPx - (0.93 * WIDTH) / scale, 0);
  return Array.from({ length: WIDTH + 1 }, (_, x) => {
    const { height, shiftX } = pond.probe(startPx + x / scale, 0, timeSeconds);
    return {
      x,
      y: SURFACE_Y - height * scale,
      hitX: x + shiftX * scale,
      shiftPx: Math.abs(shiftX),
    };
  });
}

/** Renders one ripple to scale. The labels are in the caption, where they cannot overlap. */
export function renderCrossSection(config: Config, timeSeconds: number): TemplateResult {
  const { depth, wavelength, speed, refractiveIndex } = config;
  const pond = new Pond(PLACEHOLDER_IMAGE, {
    ...pickProperties(config, [...QUANTITY_NAMES, 'wave']),
    wind: 0,
  });
  pond.drop(0, 0);
  const wavefrontPx = speed * timeSeconds;
  const maxScale = Math.min(WIDTH / (5 * wavelength), MAX_DEPTH / depth);
  const heights = traceRays(pond, wavefrontPx, timeSeconds, maxScale).map(({ y }) =>
    Math.abs(y - SURFACE_Y),
  );
  const scale = maxScale * Math.min(MAX_AMPLITUDE / Math.max(...heights), 1);
  const rays = traceRays(pond, wavefrontPx, timeSeconds, scale);
  const bottomY = SURFACE_Y + depth * scale;

  const getRayPath = ({ x, y, hitX }: Ray) => `M${x} 0V${y}L${hitX} ${bottomY}`;
  const steepestRay = rays.reduce(
    (best, ray) => (ray.shiftPx > best.shiftPx ? ray : best),
    rays[WIDTH / 2],
  );
  const crest = rays.findLast(
    ({ x, y }) =>
      x > 0 && x < WIDTH && y < SURFACE_Y - 0.05 && y < rays[x - 1].y && y <= rays[x + 1].y,
  );
  const previousCrestX = crest ? crest.x - wavelength * scale : 0;

  return html`<svg
      viewBox="0 0 ${WIDTH} ${HEIGHT}"
      role="img"
      aria-label="Rays bend at the surface and land on the picture."
    >
      <path
        class="body"
        d="M-2 ${bottomY}${rays.map(({ x, y }) => `L${x} ${y}`).join('')}L${WIDTH + 2} ${bottomY}Z"
      />
      <path
        class="rays"
        d=${rays
          .filter(({ x }) => x % 6 === 0)
          .map(getRayPath)
          .join('')}
      />
      <path class="guide" d="M${steepestRay.x} ${steepestRay.y}V${bottomY}" />
      <path class="shift" d="${getRayPath(steepestRay)}m0 5H${steepestRay.x}" />
      <path class="depth" d="M8 ${SURFACE_Y}h8m-4 0V${bottomY}m-4 0h8" />
      ${crest && previousCrestX > 0 ? svg`<path class="wavelength" d="M${crest.x} 6v8m0-4H${previousCrestX}m0-4v8" />` : ''}
    </svg>
    <figcaption class="row">
      <span class="shift">shift ${steepestRay.shiftPx.toFixed(1)} px</span>
      <span class="depth">depth ${depth} px</span>
      <span class="wavelength">wavelength ${wavelength} px</span>
      <span class="body">water, n = ${refractiveIndex}</span>
    </figcaption>`;
}
