import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { MAX_RIPPLES, Pond } from 'water-ripple/kernel';
import { FieldBuilder } from '../../dist/kernel/field-builder.js';
import { createView } from '../../dist/kernel/field.js';
import { Water } from '../../dist/kernel/waves/water.js';
import { Wind } from '../../dist/kernel/wind/wind.js';
import { createDefaultSettings } from '../../dist/element/settings.js';
import { paint } from '../support/patterns.js';
import { Shot } from '../support/shot.js';

setFlagsFromString('--expose-gc');
const gc = runInNewContext('gc');
/** Runs twice, because array buffers are freed only after the first collection. */
const collectGarbage = () => [gc(), gc()];

test('a frame depends only on the time, and rendering does not modify the source image', () => {
  const image = paint('glass');
  const [stepped, direct] = [new Pond(image), new Pond(image)];
  for (const pond of [stepped, direct]) pond.drop(100, 100);
  let frame;
  for (let i = 1; i <= 30; i++) frame = stepped.render(i / 30, frame);
  assert.deepEqual(frame.data, direct.render(1).data);
  assert.notDeepEqual(frame.data, image.data);
  assert.deepEqual(image, paint('glass'));
  assert.deepEqual(direct.render(2.5).data, image.data);
});

test('a frame is unchanged when a later time was rendered first', () => {
  const [backward, forward] = [new Pond(paint('smooth')), new Pond(paint('smooth'))];
  for (const pond of [backward, forward]) pond.drop(100, 100);
  backward.render(10);
  assert.deepEqual(backward.render(1).data, forward.render(1).data);
});

test('a frame is unchanged after rendering a later drop with a shorter wavelength', () => {
  const pond = new Pond(paint('smooth'));
  pond.drop(100, 100);
  pond.drop(200, 100, 3, { wavelength: 5 });
  const before = pond.render(0.5).data;
  pond.render(3.5);
  assert.deepEqual(pond.render(0.5).data, before);
});

test('all 600 live drops are visible when added out of time order', () => {
  const points = Array.from({ length: 600 }, (_, i) => [
    20 + 40 * (i % 30),
    20 + 40 * Math.floor(i / 30),
  ]);
  const image = paint('grey', 1200, 800);
  const pond = new Pond(image);
  points.forEach(([x, y], i) => pond.drop(x, y, ((i * 37) % 100) / 10_000));
  const changes = new Shot(pond.render(0.1)).changes(new Shot(image), 2);
  assert.equal(
    new Set(changes.map(({ x, y }) => `${Math.floor(x / 40)} ${Math.floor(y / 40)}`)).size,
    600,
  );
});

test('ended drops do not affect a frame and use under 60 bytes each', () => {
  const [withOldDrops, withoutOldDrops] = [new Pond(paint('smooth')), new Pond(paint('smooth'))];
  const getUsedBytes = () => process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  collectGarbage();
  const before = getUsedBytes();
  for (let i = 0; i < 500_000; i++) withOldDrops.drop(i % 320, i % 240, -3 - i / 100);
  collectGarbage();
  assert.ok(getUsedBytes() - before < 60 * 500_000, `${getUsedBytes() - before} bytes`);
  for (const pond of [withOldDrops, withoutOldDrops]) pond.drop(100, 100);
  assert.deepEqual(withOldDrops.render(0.5).data, withoutOldDrops.render(0.5).data);
});

test('pixels are unchanged where the mask is transparent', () => {
  const pond = new Pond(paint('lake'), { mask: paint('lakeMask') });
  pond.drop(180, 120);
  const changes = new Shot(pond.render(0.8)).changes(new Shot(paint('lake')));
  assert.ok(changes.length > 5000);
  assert.ok(changes.every(({ x }) => x < 230));
});

test('transitions added and rendered out of order end on exactly the last image', () => {
  const pond = new Pond(paint('black'), { light: 0 });
  pond.transition(paint('glass'), 300, 200, 1.4);
  pond.transition(paint('white'), 20, 20, 1);
  assert.deepEqual(pond.render(5).data, paint('glass').data);
  const earlyFrame = new Shot(pond.render(1.39));
  assert.deepEqual(
    [earlyFrame.at(20, 20), earlyFrame.at(300, 200)],
    [
      [255, 255, 255],
      [0, 0, 0],
    ],
  );
  assert.deepEqual(pond.render(0.9).data, paint('black').data);
});

test('invalid arguments throw an error that names the parameter', () => {
  const image = paint('grey', 4, 4);
  assert.throws(() => new Pond({ ...image, width: 5 }), /5×4 RGBA/);
  assert.throws(() => new Pond(image, { mask: paint('grey', 2, 8) }), RangeError);
  assert.throws(() => new Pond(image, { depth: NaN }), /depth must be a finite number/);
  assert.throws(() => new Pond(image, { wave: 'tidal' }), /natural or classic/);
  assert.throws(() => new Pond(image, { pixelRatio: 0 }), /pixelRatio/);
  assert.throws(() => new Pond(image).drop(1, Infinity), TypeError);
  assert.throws(() => new Pond(image).drop(), /x must be a finite number; received undefined/);
  assert.throws(() => new Pond(image).render(), /time must be a finite number/);
  assert.throws(() => new Pond(image).probe(1, 1), /time must be a finite number/);
  assert.throws(() => new Pond(image).render(0, paint('grey', 8, 2)), /frame must contain 4×4/);
  assert.throws(
    () => new Pond({ data: new Uint8Array(40), width: 2.5, height: 4 }),
    /positive integers/,
  );
  assert.throws(() => new Pond({ ...image, data: new Uint16Array(64) }), /8 bits per channel/);
  assert.throws(() => new Pond(), /picture.data must be/);
  assert.throws(() => new Pond(image, { horizon: NaN }), /horizon must be a finite number/);
  assert.throws(() => new Pond(image).transition(paint('grey', 2, 8), 0, 0), /4×4 RGBA/);
});

test('a field has wind only while an assigned Wind is active, and reuses its buffers until stop()', () => {
  const water = new Water({ ...createDefaultSettings(), wind: 1 });
  const builder = new FieldBuilder(water);
  const buildWind = () => builder.build(createView({ width: 64, height: 48 }, 1)).wind;
  assert.equal(buildWind(), undefined);
  water.wind = new Wind(water.parameters);
  water.wind.seek(1);
  const { slopes } = buildWind();
  assert.equal(buildWind().slopes, slopes);
  water.wind.stop();
  assert.equal(buildWind(), undefined);
  water.wind.seek(1);
  assert.notEqual(buildWind().slopes, slopes);
});

test('above MAX_RIPPLES the weakest ripples fade out and the others keep their strength', () => {
  const water = new Water(createDefaultSettings());
  for (let i = 0; i < MAX_RIPPLES + 20; i++) water.drop(i, 0, 0, { strength: i % 17 ? 1 : 0.5 });
  const weakRipple = water.ripples[17];
  let strength = 0.5;
  for (let frame = 1; frame <= 20; frame++) {
    water.advance(frame / 60);
    assert.ok(strength - weakRipple.strength < 0.06, 'strength fell by 0.06 or more in one frame');
    strength = weakRipple.strength;
  }
  assert.ok(strength < 0.01);
  assert.equal(water.ripples.length, MAX_RIPPLES);
  assert.ok(water.ripples.every((ripple) => ripple.strength === 1));
});

test('after 100,000 simultaneous drops the ripple count is bounded and the latest is kept', () => {
  const water = new Water(createDefaultSettings());
  for (let i = 0; i < 100_000; i++) water.drop(i, 0, 0);
  assert.ok(water.ripples.length <= 1.25 * MAX_RIPPLES);
  assert.equal(water.ripples.at(-1).x, 99_999);
});
