import { imageLayouts } from '../support/layouts.js';
import { defineLayoutTests } from '../support/page-comparison.js';

describe('with data-wrap, a page is the same as without, plus ripples, for', () =>
  defineLayoutTests(imageLayouts));
