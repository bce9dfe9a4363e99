import { crc32 } from 'node:zlib';
import sharp from 'sharp';
import { paint } from './patterns.js';

const encodeWithNegative = (image) =>
  Promise.all(
    [image.clone(), image.negate({ alpha: false })].map((frame) => frame.png().toBuffer()),
  );

/** The image and its negative, for half a second each. */
async function encodeAnimation(image, format, loop) {
  const animation = sharp(await encodeWithNegative(image), { join: { animated: true } });
  return animation.toFormat(format, { delay: [500, 500], loop, lossless: true });
}

const encodeUint32s = (...values) => Buffer.from(Uint32Array.from(values).buffer).swap32();

function createChunk(name, ...parts) {
  const body = Buffer.concat([Buffer.from(name), ...parts]);
  return Buffer.concat([encodeUint32s(body.length - 4), body, encodeUint32s(crc32(body))]);
}

function getChunkData(png, name) {
  const parts = [];
  for (let offset = 8, end; offset < png.length; offset = end + 4) {
    end = offset + 8 + png.readUInt32BE(offset);
    if (png.toString('latin1', offset + 4, offset + 8) === name)
      parts.push(png.subarray(offset + 8, end));
  }
  return Buffer.concat(parts);
}

/** The same as an APNG, which sharp does not write. */
async function encodeAnimatedPng(image) {
  const [first, second] = await encodeWithNegative(image);
  const header = getChunkData(first, 'IHDR');
  const halfSecond = Buffer.from([0, 1, 0, 2, 0, 0]);
  const createFrameControl = (index) =>
    createChunk(
      'fcTL',
      encodeUint32s(index),
      header.subarray(0, 8),
      encodeUint32s(0, 0),
      halfSecond,
    );
  const file = Buffer.concat([
    first.subarray(0, 8),
    createChunk('IHDR', header),
    createChunk('acTL', encodeUint32s(2, 0)),
    createFrameControl(0),
    createChunk('IDAT', getChunkData(first, 'IDAT')),
    createFrameControl(1),
    createChunk('fdAT', encodeUint32s(2), getChunkData(second, 'IDAT')),
    createChunk('IEND'),
  ]);
  return { toBuffer: () => file };
}

const encoders = {
  gif: (image) => image.gif(),
  'blinking.gif': (image) => encodeAnimation(image, 'gif', 0),
  'blinking.webp': (image) => encodeAnimation(image, 'webp', 0),
  'blinking.png': encodeAnimatedPng,
  'once.webp': (image) => encodeAnimation(image, 'webp', 1),
  png: (image) => image.png(),
  jpg: (image) => image.jpeg({ quality: 98, chromaSubsampling: '4:4:4' }),
  webp: (image) => image.webp({ quality: 95 }),
  avif: (image) => image.avif({ quality: 90, effort: 0 }),
  'deep.png': (image) => image.toColorspace('rgb16').png(),
  'icc.jpg': (image) => encoders.jpg(image.withIccProfile('p3')),
  'cmyk.jpg': (image) => encoders.jpg(image.toColorspace('cmyk')),
  'turned.jpg': (image) => encoders.jpg(image.withMetadata({ orientation: 6 })),
  'mirrored.jpg': (image) => encoders.jpg(image.withMetadata({ orientation: 5 })),
  'huge.jpg': (image) =>
    image.resize(12000, 9000, { kernel: 'nearest' }).jpeg({ optimiseCoding: false }),
};

async function encodeImage(pattern, format, width, height) {
  if (pattern === 'broken') return Buffer.from([0xff, 0xd8, 0xff, 0xe0, 0, 16]);
  const { data, ...size } = paint(pattern, Number(width), Number(height));
  const image = await encoders[format](sharp(data, { raw: { ...size, channels: 4 } }));
  return image.toBuffer();
}

const encodedImages = new Map();
const deferredResponses = new Map();
const getDeferred = (id) =>
  deferredResponses.getOrInsertComputed(id, () => Promise.withResolvers());

/**
 * Middleware for /pictures/<pattern>.<format>. The query may give `width`, `height`, `cors`
 * (`always`, or `asked` for a server that omits `Vary: Origin`), and `defer=<id>`, which defers the
 * response until /release/<id> is requested.
 */
export async function serveImages(context, next) {
  const [, releasedId] = /^\/release\/(.+)$/.exec(context.path) ?? [];
  if (releasedId) {
    getDeferred(releasedId).resolve();
    context.status = 204;
    return;
  }
  const [, pattern, format] = /^\/pictures\/(?:.*\/)?(\w+)\.(.+)$/.exec(context.path) ?? [];
  if (!pattern) return next();
  const { width = 320, height = 240, defer, cors } = context.query;
  if (cors === 'always' || (cors === 'asked' && context.get('Origin'))) {
    context.set('Access-Control-Allow-Origin', '*');
  }
  context.set('Cache-Control', 'max-age=600');
  if (defer) await getDeferred(defer).promise;
  context.type = format.split('.').at(-1);
  const args = [pattern, format, width, height];
  context.body = await encodedImages.getOrInsertComputed(args.join(), () => encodeImage(...args));
}
