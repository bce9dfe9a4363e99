// Needs a page of its own: after a compilation error the page never uses WebGL again.
import { expect } from '@open-wc/testing';
import {
  dropAndCapture,
  mountWithRenderer,
  runFrame,
  stubMethod,
  takeScreenshot,
  warnings,
} from '../support/page.js';

const { prototype: gl } = WebGL2RenderingContext;

describe('WebGL', () => {
  it("reports a shader that the driver rejects once, with the driver's info log", async () => {
    stubMethod(gl, 'shaderSource', (original, shader, source) =>
      original(shader, source.replace('gainAt(int(', 'lossAt(int(')),
    );
    const element = await mountWithRenderer('webgl', 'smooth.png');
    const atRest = await takeScreenshot(element);
    for (let i = 0; i < 2; i++) {
      await runFrame(1000);
      expect((await dropAndCapture(element, 0.5)).count(atRest, 8)).to.be.above(2000);
      expect(element.activeRenderer).to.equal('canvas');
    }
    expect(warnings).to.have.length(1);
    expect(warnings.pop()).to.include('lossAt');
  });
});
