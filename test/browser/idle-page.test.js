// Needs a page of its own: the WebGL context pool is shared by all elements of a page.
import { expect } from '@open-wc/testing';
import {
  clock,
  mountWithRenderer,
  spyOnMethod,
  trackTimers,
  waitForRoundTrip,
} from '../support/page.js';

it('an unused element has no frames, timers, canvases or GL context', async () => {
  const contexts = spyOnMethod(HTMLCanvasElement.prototype, 'getContext');
  const timers = trackTimers();
  await mountWithRenderer('auto', 'smooth.png');
  await waitForRoundTrip();
  expect(timers.pendingCount, 'pending timers').to.equal(0);
  expect(clock.pendingFrames).to.equal(0);
  expect(contexts).to.be.empty;
});
