import { expect } from '@open-wc/testing';
import { PageComparison } from '../support/page-comparison.js';
import { posts } from './posts.js';

describe('with the plugin, a post is the same as without, plus ripples, for', () => {
  for (const [name, { press, count = 1 }] of Object.entries(posts)) {
    // One block with an <img>, and one with a background, run in every engine.
    const tags = ['cover', 'fixed-cover'].includes(name) ? ' @firefox @webkit' : '';
    it(name + tags, async () => {
      const comparison = await PageComparison.open(
        ...[0, 1].map((on) => `/wp/?name=${name}&ripple=${on}`),
      );
      expect(comparison.rippleElements).to.have.length(count);
      await comparison.compare(press);
    });
  }
});
