// A hardware GPU uses half floats and computes the caustics. Software GL does neither, so the GPU's
// name is stubbed. Needs a page of its own: the context pool is shared by all elements of a page.
import { expect } from '@open-wc/testing';
import { defineParityTests } from '../support/parity.js';
import { stubGpuName } from '../support/gpu-name.js';
import { addCleanup, advanceAnimation, mountWithRenderer, spyOnMethod } from '../support/page.js';

const { prototype: gl } = WebGL2RenderingContext;

describe('as on a real GPU, the WebGL and CPU renderers', () => {
  beforeEach(() => addCleanup(stubGpuName('Discrete Graphics 9000')));

  it('differ in using half floats, and points for rays', async () => {
    const [textures, draws] = [spyOnMethod(gl, 'texImage2D'), spyOnMethod(gl, 'drawArrays')];
    await mountWithRenderer('webgl', 'smooth.png', 'wind');
    await advanceAnimation(0.2);
    expect(textures.map(({ args }) => args[2])).to.include(gl.RGBA16F);
    expect(draws.map(({ args }) => args[0])).to.include(gl.POINTS);
  });

  defineParityTests();
});
