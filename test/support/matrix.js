// Selects tests from the matrix of cases, renderers and engines, by the labels in their titles and their
// suites' titles. TEST_MATRIX is `quick` (the default), `ci`, or `full`, which runs everything.
//
// - `@slow` excludes a test from `quick`.
// - `[webgl]` or `[rings]` marks the repetition of a `[canvas]` case on another renderer. It is sampled.
// - In Firefox and WebKit, every test is sampled.
// - `@webgl`, `@rings`, `@firefox` and `@webkit` exempt a test from sampling on that renderer or in that
//   engine. Tag a test that covers code or a workaround specific to it.

/** The value of TEST_MATRIX. The runner's configuration passes it to the browser. */
export const matrix =
  globalThis.document?.documentElement.dataset.matrix ?? process.env.TEST_MATRIX ?? 'quick';
if (!['quick', 'ci', 'full'].includes(matrix))
  throw new Error(`TEST_MATRIX must be quick, ci or full; received ${matrix}.`);

/** The equivalent of `@slow` in Node, as options for `test()`. */
export const SLOW = { skip: matrix === 'quick' && 'runs with TEST_MATRIX=ci' };

/** One in this many sampled tests runs. */
const SAMPLE_INTERVAL = 5;

/** FNV-1a. The sample depends on titles only, so it is the same in every run and in any order. */
const hashText = (text) =>
  [...text].reduce((hash, char) => Math.imul(hash ^ char.charCodeAt(0), 0x01000193), 0x811c9dc5) >>>
  0;

/** Whether a run in `engine` includes the test whose full title is `title`. */
export function isSelected(title, engine, matrixName = matrix) {
  if (matrixName === 'full') return true;
  if (matrixName === 'quick' && title.includes('@slow')) return false;
  const [, renderer] = /\[(webgl|rings)\]/.exec(title) ?? [];
  return [renderer, engine !== 'chromium' && engine]
    .filter((variant) => variant && !title.includes(`@${variant}`))
    .every((variant) => hashText(variant + title) % SAMPLE_INTERVAL === 0);
}
