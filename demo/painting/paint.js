// Regenerates demo/pictures. The video requires ffmpeg.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import sharp from 'sharp';
import { createKoiScene } from './koi.js';
import { createLakeScene, createLakeMask, createOpenLakeScene } from './lake.js';
import { createPebbleScene } from './pebbles.js';
import { createTileScene } from './tiles.js';

const resolvePath = (name) => join(import.meta.dirname, '../pictures', name);

function renderPixels(createScene, width, height) {
  const sampleColor = createScene(width, height);
  const data = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let i = 0; i < width * height; i++)
    data.set(sampleColor(i % width, Math.floor(i / width)), 4 * i);
  return data;
}

const renderImage = (createScene, width, height) =>
  sharp(renderPixels(createScene, width, height), { raw: { width, height, channels: 4 } });

await renderImage(createPebbleScene, 2400, 1500)
  .resize(1920)
  .webp({ quality: 70 })
  .toFile(resolvePath('pebbles.webp'));
await renderImage(createTileScene, 1920, 1200)
  .webp({ quality: 72 })
  .toFile(resolvePath('tiles.webp'));
await renderImage(createLakeScene, 1920, 1200)
  .webp({ quality: 90 })
  .toFile(resolvePath('lake.webp'));
await renderImage(createOpenLakeScene, 1920, 1200)
  .webp({ quality: 90 })
  .toFile(resolvePath('open-lake.webp'));
await renderImage(createLakeMask, 960, 600)
  .png({ palette: true })
  .toFile(resolvePath('lake-mask.png'));

const FRAME_COUNT = 216;
const getKoiFrame = createKoiScene(800, 500);
const frames = Array.from({ length: FRAME_COUNT }, (_, i) =>
  renderPixels(getKoiFrame(i / FRAME_COUNT), 800, 500),
);
const input = '-f rawvideo -pix_fmt rgba -s 800x500 -r 24 -i -';
const output = '-c:v libvpx-vp9 -crf 40 -b:v 0 -pix_fmt yuv420p';
execFileSync('ffmpeg', [...`-v error -y ${input} ${output}`.split(' '), resolvePath('koi.webm')], {
  input: Buffer.concat(frames.map((frame) => Buffer.from(frame.buffer))),
});
