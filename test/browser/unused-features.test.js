// Needs a page of its own: compiled shaders are shared by all elements of a page.
import { expect } from '@open-wc/testing';
import { mountWithRenderer, runFrame, runFrames, spyOnMethod } from '../support/page.js';

describe('without wind, transition or controls', () => {
  it('a ripple compiles no wind shader, keeps no copy of the image and adds no button', async () => {
    const shaders = spyOnMethod(WebGL2RenderingContext.prototype, 'shaderSource');
    const uploads = spyOnMethod(WebGL2RenderingContext.prototype, 'texImage2D');
    const images = spyOnMethod(window, 'Image');
    const element = await mountWithRenderer('webgl', 'smooth.png');
    element.drop();
    await runFrames(0.3);
    uploads.length = 0;
    await runFrame();
    expect(shaders).to.have.length(6);
    expect(uploads, "only the ripple's profile").to.have.length(1);
    expect(images).to.be.empty;
    expect(element.shadowRoot.querySelector('button')).to.be.null;
  });
});
