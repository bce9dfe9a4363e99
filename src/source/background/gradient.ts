import type { Box } from '../../dom/box.js';
import type { Context } from '../../dom/canvas.js';
import { resolveLength, splitValue } from '../../dom/css.js';
import { clamp } from '../../kernel/math.js';
import { positionBox } from '../fit.js';
import { UnsupportedStyleError, type Layer } from '../source.js';

/** A color at a position on the gradient line. An empty `color` marks a transition hint. */
interface ColorStop {
  color: string;
  offset: number;
}

/** `extent` is the largest position on the line that the box covers. */
interface GradientLine {
  length: number;
  extent: number;
  createGradient(context: Context, from: number, to: number): CanvasGradient;
}

/** A canvas interpolates colors differently from CSS, so `color-mix()` subdivides each segment. */
const STEPS_PER_SEGMENT = 16;
const MAX_REPEATS = 2000;

const isColor = (text: string): boolean => CSS.supports('color', text);

/** Parses a computed linear or radial gradient into a function that creates its layer for a box. */
export function parseGradient(value: string): (box: Box) => Layer {
  const [, repeating, kind, body] =
    /^(repeating-)?(linear|radial)-gradient\((.*)\)$/.exec(value) ?? [];
  if (!kind) throw new UnsupportedStyleError(value);
  const items = splitValue(body, ',');
  const options = isColor(splitValue(items[0], ' ')[0]) ? '' : items.shift()!;
  const isLegacy = items.every((item) => !/^(ok|lab|lch|color)/.test(item));
  const colorSpace =
    /in [\w-]+( \w+ hue)?/.exec(options)?.[0] ?? (isLegacy ? 'in srgb' : 'in oklab');
  const shape = options.replace(colorSpace, '').trim();

  return (box) => {
    const [, , width, height] = box;
    const line = (kind === 'linear' ? getLinearLine : getRadialLine)(shape, width, height);
    let stops = parseStops(items, line.length);
    if (repeating) stops = repeatStops(stops, line.extent);
    // A canvas gradient cannot have a negative radius.
    if (!stops.length || (kind === 'radial' && !repeating && stops[0].offset < 0))
      throw new UnsupportedStyleError(value);
    return {
      id: value,
      box,
      draw(context, [x, y, pixelWidth, pixelHeight]) {
        context.transform(pixelWidth / width, 0, 0, pixelHeight / height, x, y);
        context.beginPath();
        context.rect(0, 0, width, height);
        const from = kind === 'radial' ? 0 : Math.min(stops[0].offset, 0);
        const to = Math.max(stops.at(-1)!.offset, line.extent);
        const gradient = line.createGradient(context, from, to);
        for (const { color, offset } of interpolateStops(stops, colorSpace)) {
          gradient.addColorStop(clamp((offset - from) / (to - from), 0, 1), color);
        }
        context.fillStyle = gradient;
        context.fill();
      },
    };
  };
}

function getLinearLine(direction: string, width: number, height: number): GradientLine {
  let [x, y] = [0, 1];
  if (direction.startsWith('to')) {
    // Toward a corner, the line is perpendicular to the other diagonal.
    x = height * (+direction.includes('right') - +direction.includes('left'));
    y = width * (+direction.includes('bottom') - +direction.includes('top'));
  } else if (direction) {
    const { a, b } = new DOMMatrix(`rotate(${direction})`);
    [x, y] = [b, -a];
  }
  const [dx, dy] = [x / Math.hypot(x, y), y / Math.hypot(x, y)];
  const length = Math.abs(width * dx) + Math.abs(height * dy);
  const getPoint = (distance: number): [number, number] => [
    width / 2 + (distance - length / 2) * dx,
    height / 2 + (distance - length / 2) * dy,
  ];
  return {
    length,
    extent: length,
    createGradient: (context, from, to) =>
      context.createLinearGradient(...getPoint(from), ...getPoint(to)),
  };
}

function getRadialLine(options: string, width: number, height: number): GradientLine {
  const [shape, center = '50% 50%'] = options.split(/ ?at /);
  const [x, y] = positionBox(0, 0, [0, 0, width, height], center);
  const lengths = splitValue(shape, ' ').filter((token) => /\d/.test(token));
  const pick = shape.includes('closest') ? Math.min : Math.max;
  const distanceX = pick(Math.abs(x), Math.abs(width - x));
  const distanceY = pick(Math.abs(y), Math.abs(height - y));
  const toCorner = !shape.includes('side');

  let radii = [distanceX, distanceY].map((side) => (toCorner ? Math.SQRT2 * side : side));
  if (shape.includes('circle'))
    radii = [toCorner ? Math.hypot(distanceX, distanceY) : pick(distanceX, distanceY)];
  if (lengths.length)
    radii = lengths.map((length, axis) => resolveLength(length, axis ? height : width));
  const [length, radiusY = length] = radii;
  const scaleY = radiusY / length;
  if (!(length > 0 && radiusY > 0)) throw new UnsupportedStyleError(options);
  return {
    length,
    extent: Math.hypot(Math.abs(x) + width, (Math.abs(y) + height) / scaleY),
    createGradient(context, from, to) {
      context.transform(1, 0, 0, scaleY, x, y);
      return context.createRadialGradient(0, 0, from, 0, 0, to);
    },
  };
}

function parseStops(items: string[], length: number): ColorStop[] {
  const stops = items.flatMap((item) => {
    const tokens = splitValue(item, ' ');
    const color = isColor(tokens[0]) ? tokens.shift()! : '';
    return tokens.length
      ? tokens.map((token) => ({ color, offset: resolveLength(token, length) }))
      : { color, offset: NaN };
  });
  if (isNaN(stops[0].offset)) stops[0].offset = 0;
  if (isNaN(stops.at(-1)!.offset)) stops.at(-1)!.offset = length;

  // Positions never decrease, and stops without one are spaced evenly.
  let previousIndex = 0;
  stops.forEach((stop, index) => {
    if (isNaN(stop.offset)) return;
    const start = stops[previousIndex].offset;
    stop.offset = Math.max(stop.offset, start);
    for (let i = previousIndex + 1; i < index; i++) {
      stops[i].offset =
        start + ((stop.offset - start) * (i - previousIndex)) / (index - previousIndex);
    }
    previousIndex = index;
  });
  return stops;
}

/** Repeats `stops` from 0 to `extent`. Returns none if that takes over `MAX_REPEATS` periods. */
function repeatStops(stops: ColorStop[], extent: number): ColorStop[] {
  const period = stops.at(-1)!.offset - stops[0].offset;
  const first = Math.floor(-stops[0].offset / period);
  const count = Math.ceil(extent / period) + 1;
  return Array.from({ length: count <= MAX_REPEATS ? count : 0 }, (_, i) =>
    stops.map(({ color, offset }) => ({ color, offset: offset + (first + i) * period })),
  ).flat();
}

function* interpolateStops(stops: ColorStop[], colorSpace: string): Generator<ColorStop> {
  let from = stops[0];
  let hint: number | undefined;
  for (const to of stops) {
    if (!to.color) {
      hint = to.offset;
      continue;
    }
    const length = to.offset - from.offset;
    const exponent =
      hint === undefined ? 1 : Math.log(0.5) / Math.log((hint - from.offset) / length);
    for (let i = 0; i <= STEPS_PER_SEGMENT && length && from.color !== to.color; i++) {
      // Avoids 0% and 100%, so that a transparent stop gets the hue of its neighbor.
      const percentage = clamp((100 * i) / STEPS_PER_SEGMENT, 0.1, 99.9);
      const color = `color-mix(${colorSpace}, ${from.color}, ${to.color} ${percentage}%)`;
      const offset = from.offset + length * (i / STEPS_PER_SEGMENT) ** Math.abs(1 / exponent);
      yield { color, offset };
    }
    yield to;
    [from, hint] = [to, undefined];
  }
}
