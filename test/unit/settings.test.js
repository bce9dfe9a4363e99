import assert from 'node:assert/strict';
import { test } from 'node:test';
import * as fc from 'fast-check';
import { quantities } from 'water-ripple/kernel';
import {
  getAttributeName,
  parseSetting,
  settingNames,
  settings,
} from '../../dist/element/settings.js';

function parseWithWarnings(name, input) {
  const { value, problem } = parseSetting(name, input);
  return { value, warnings: problem ? [problem] : [] };
}

const checkProperty = (...args) => fc.assert(fc.property(...args), { seed: 3, numRuns: 1500 });

test('a number parses to the same value with any spacing, quotes, decimal comma, unit or case', async () => {
  const space = fc.constantFrom('', ' ', '\n\t', '\u00a0');
  const quotes = fc.constantFrom(
    ['', ''],
    ['“', '”'],
    ['‘', '’'],
    ['”', '″'],
    ['„', '“'],
    ['"', '"'],
  );
  const name = fc.constantFrom(...Object.keys(quantities), 'rain', 'horizon');
  const formatOptions = fc.record({
    comma: fc.boolean(),
    unit: fc.boolean(),
    capitals: fc.boolean(),
  });
  await checkProperty(
    name,
    fc.nat(1000),
    space,
    quotes,
    formatOptions,
    (name, fraction, gap, [open, close], formatOptions) => {
      const { min, max, unit } = settings[name];
      const value = Number((min + ((max - min) * fraction) / 1000).toFixed(2));
      const digits = formatOptions.comma ? String(value).replace('.', ',') : value;
      const typed = `${gap}${open}${digits}${formatOptions.unit ? gap + unit : ''}${close}${gap}`;
      assert.deepEqual(
        parseWithWarnings(name, formatOptions.capitals ? typed.toUpperCase() : typed),
        {
          value,
          warnings: [],
        },
      );
    },
  );
});

test('any input gives a value that parses to itself, with at most one warning', async () => {
  const input = fc.oneof(
    fc.string(),
    fc.double(),
    fc.anything({ withNullPrototype: true }),
    fc.constant(Symbol()),
  );
  await checkProperty(fc.constantFrom(...settingNames), input, (name, input) => {
    const { value, warnings } = parseWithWarnings(name, input);
    assert.ok(warnings.length <= 1);
    assert.deepEqual(parseWithWarnings(name, value), { value, warnings: [] });
  });
});

for (const [name, input, value] of [
  ['refractiveIndex', '1,33', 1.33],
  ['duration', '0,125s', 0.125],
  ['duration', '.5', 0.5],
  ['wave', ' Classic ', 'classic'],
  ['trigger', 'Hover,press , DRAG', 'press drag hover'],
  ['trigger', ['drag', 'hover'], 'drag hover'],
  ['trigger', '“none”', 'none'],
  ['rain', '', 3],
  ['rain', true, 3],
  ['rain', 'rain', 3],
  ['rain', 'false', 0],
  ['wind', '', 1],
  ['wind', 'off', 0],
  ['horizon', '68 %', 68],
  ['horizon', '−20%', -20],
  ['horizon', 'None', null],
  ['horizon', '', null],
  ['pauseLabel', ' ', 'Pause the water'],
  ['bounce', '', true],
  ['bounce', 'bounce', true],
  ['bounce', 'False', false],
  ['crossOrigin', '', 'anonymous'],
  ['image', ' “My Lake.JPG” ', 'My Lake.JPG'],
  ['alt', ' “A lake” ', ' “A lake” '],
  ['depth', null, 40],
]) {
  test(`${name} reads ${JSON.stringify(input)} as ${value}`, () => {
    assert.deepEqual(parseWithWarnings(name, input), { value, warnings: [] });
  });
}

for (const [name, input, value] of [
  ['depth', 'deep', 40],
  ['depth', '3em', 40],
  ['depth', '2s', 40],
  ['depth', '', 40],
  ['depth', '0x10', 40],
  ['depth', 'NaN', 40],
  ['depth', Infinity, 40],
  ['speed', '1,000', 160],
  ['depth', '-5', 0],
  ['refractiveIndex', '9', 3],
  ['rain', '1e9', 60],
  ['wind', '9', 3],
  ['horizon', '100%', 95],
  ['horizon', '200px', null],
  ['wave', 'tidal', 'natural'],
  ['trigger', 'press click', 'press'],
  ['trigger', 'none hover', 'press'],
  ['paused', 'maybe', false],
]) {
  test(`${name} warns of "${input}" and uses ${value}`, () => {
    const result = parseWithWarnings(name, input);
    assert.equal(result.value, value);
    assert.equal(result.warnings.length, 1);
    assert.ok(result.warnings[0].includes(`${getAttributeName(name)}="${input}"`));
    assert.ok(result.warnings[0].includes(settings[name].accepts));
  });
}
