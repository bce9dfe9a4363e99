import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { parseFragment, serializeFragment } from '../../.cache/playground/demo/playground/url.js';
import { addMissingScheme } from '../../.cache/playground/demo/playground/image-loader.js';
import {
  CONFIG_SETTING_NAMES,
  DEFAULT_CONFIG,
} from '../../.cache/playground/demo/playground/config.js';
import { getAttributeName } from '../../dist/element/settings.js';

// Users have stored these URLs and rely on these defaults. Add cases, but never change one.
const VERSION_1_DEFAULTS = {
  image: '',
  photo: '',
  alt: '',
  crossOrigin: null,
  loading: 'eager',
  depth: 40,
  wavelength: 30,
  speed: 160,
  refractiveIndex: 1.3333,
  duration: 2.5,
  strength: 1,
  light: 1,
  wave: 'natural',
  trigger: 'press',
  rain: 0,
  wind: 0,
  horizon: null,
  mirror: false,
  transition: false,
  autoplay: false,
  bounce: false,
  mask: '',
  strokes: [],
  controls: false,
  pauseLabel: 'Pause the water',
  motion: 'auto',
  renderer: 'auto',
};
const STORED_FRAGMENTS = {
  '#v=1': {},
  '#v=1&image=pictures%2Flake.webp&alt=A+lake+%26+more&mask=pictures%2Flake-mask.png&horizon=-47.5&trigger=press+hover&refractive-index=1.5&mirror=true':
    {
      image: 'pictures/lake.webp',
      alt: 'A lake & more',
      mask: 'pictures/lake-mask.png',
      horizon: -47.5,
      trigger: 'press hover',
      refractiveIndex: 1.5,
      mirror: true,
    },
  '#v=1&wind=1&photo=118885-my-lake.jpg&paint=l0ufcksg4ks.wrs00rs': {
    wind: 1,
    photo: '118885-my-lake.jpg',
    strokes: [
      {
        isWater: false,
        radius: 30,
        points: [
          [552, 748],
          [580, 748],
        ],
      },
      { isWater: true, radius: 1000, points: [[0, 1000]] },
    ],
  },
};

test('parseFragment restores every field of a stored v=1 URL', () => {
  for (const [fragment, values] of Object.entries(STORED_FRAGMENTS)) {
    const { config, problem } = parseFragment(fragment);
    assert.equal(problem, undefined);
    for (const [name, value] of Object.entries({ ...VERSION_1_DEFAULTS, ...values }))
      assert.deepEqual(config[name], value, name);
  }
});

test('a config parsed from arbitrary fields is unchanged by serializing and parsing it again', async () => {
  const key = fc.constantFrom(
    ...CONFIG_SETTING_NAMES.map(getAttributeName),
    'photo',
    'paint',
    '__proto__',
    'strokes',
  );
  const value = fc.oneof(
    fc.string({ unit: 'grapheme' }),
    fc.double().map(String),
    fc.stringMatching(/^[wl]([0-9a-z]{2}){1,7}$/),
  );
  await fc.assert(
    fc.property(fc.array(fc.tuple(key, value)), (fields) => {
      const { config } = parseFragment(`#v=1&${new URLSearchParams(fields)}`);
      assert.deepEqual(Object.keys(config), Object.keys(DEFAULT_CONFIG));
      // Compared as JSON, which serializes -0 as 0, as the fragment does.
      assert.equal(
        JSON.stringify(parseFragment(serializeFragment(config))),
        JSON.stringify({ config }),
      );
    }),
    { seed: 7, numRuns: 500 },
  );
});

for (const [fields, expectedProblem] of [
  ['image=javascript:alert(1)', /image is not a web address/],
  ['image=java%09script:alert(1)', /image is not a web address/],
  ['mask=data:text/html,x', /mask is not a web address/],
  ['paint=l0ufck', /damaged/],
  [`paint=l0u${'fcks'.repeat(8001)}`, /over 8000 points/],
  ['depth=deep', /depth="deep"/],
]) {
  test(`parseFragment reports ${fields.slice(0, 30)} as invalid and keeps the valid fields`, () => {
    const result = parseFragment(`#v=1&${fields}&speed=99&utm_source=mail`);
    assert.match(result.problem, expectedProblem);
    assert.deepEqual(result.config, { ...DEFAULT_CONFIG, speed: 99 });
  });
}

test('parseFragment reports a later format version as unsupported', () => {
  assert.match(parseFragment('#v=2&depth=9').problem, /later/);
});

test('parseFragment returns no config and no problem when there is no v field', () => {
  assert.deepEqual(parseFragment('#panel'), {});
});

test('addMissingScheme prepends a scheme when the URL starts with a host name', () => {
  assert.equal(addMissingScheme('cdn.example.com/a.jpg'), 'https://cdn.example.com/a.jpg');
  assert.equal(addMissingScheme('localhost:81/a.jpg'), 'http://localhost:81/a.jpg');
});

test('addMissingScheme leaves paths and absolute URLs unchanged', () => {
  for (const url of [
    'a.jpg',
    'pictures/a.jpg',
    '../a.jpg',
    '//example.com/a',
    'http://example.com/a',
  ])
    assert.equal(addMissingScheme(url), url);
});
