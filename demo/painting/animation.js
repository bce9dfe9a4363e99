// Regenerates the README's animation with the kernel: a pool and a lake, side by side.
import { join } from 'node:path';
import sharp from 'sharp';
import { Pond } from 'water-ripple/kernel';
import { lerp, smoothstep } from './noise.js';

const resolvePath = (name) => join(import.meta.dirname, name);
const [width, height] = [400, 300];
const LOOP_SECONDS = 3;
const FRAME_RATE = 16;
/** Wind is not periodic, so the end of the loop crossfades to the frames before its start. */
const CROSSFADE_SECONDS = 0.3;

async function createPond(name, crop, options, drops) {
  const data = await sharp(resolvePath(`../pictures/${name}`))
    .extract(crop)
    .resize(width, height)
    .ensureAlpha()
    .raw()
    .toBuffer();
  const pond = new Pond({ data, width, height }, options);
  for (const [x, y, time] of drops) {
    for (const loop of [-1, 0]) pond.drop(x, y, time + loop * LOOP_SECONDS);
  }
  return pond;
}

function renderFrame(pond, time) {
  const [current, previous] = [time, time - LOOP_SECONDS].map(
    (frameTime) => pond.render(frameTime).data,
  );
  const weight = smoothstep(LOOP_SECONDS - CROSSFADE_SECONDS, LOOP_SECONDS, time);
  return current.map((value, i) => lerp(value, previous[i], weight));
}

const ponds = [
  await createPond(
    'tiles.webp',
    { left: 760, top: 150, width: 960, height: 720 },
    { wind: 1.1, wavelength: 19, speed: 90 },
    [[170, 160, 0.3]],
  ),
  await createPond(
    'open-lake.webp',
    { left: 620, top: 225, width: 1300, height: 975 },
    { wind: 1, horizon: 34.8, wavelength: 24, speed: 130 },
    [
      [120, 245, 0],
      [290, 215, 1],
      [250, 275, 1.9],
    ],
  ),
];
const rows = Array.from({ length: LOOP_SECONDS * FRAME_RATE }, (_, i) => {
  const frames = ponds.map((pond) => renderFrame(pond, i / FRAME_RATE));
  const getRows = (y) => frames.map((frame) => frame.subarray(4 * width * y, 4 * width * (y + 1)));
  return Array.from({ length: height }, (_, y) => getRows(y)).flat();
});
await sharp(Buffer.concat(rows.flat().map((row) => Buffer.from(row))), {
  raw: {
    width: width * ponds.length,
    height: height * rows.length,
    channels: 4,
    pageHeight: height,
  },
})
  .webp({ quality: 76, effort: 6, loop: 0, delay: rows.map(() => Math.round(1000 / FRAME_RATE)) })
  .toFile(resolvePath('../../docs/ripple.webp'));
