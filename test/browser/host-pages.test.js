import { expect, oneEvent } from '@open-wc/testing';
import {
  createFixture,
  otherOrigin,
  takeScreenshot,
  waitForRender,
  waitForRoundTrip,
  waitUntil,
} from '../support/page.js';

const SCRIPT = '<script src="/dist/water-ripple.min.js"></script>';
const ELEMENT = '<water-ripple image="/pictures/smooth.png" alt=""></water-ripple>';
/** WebKit hides the name of its GL, so `auto` uses software GL there. */
const CPU_ELEMENT = ELEMENT.replace('alt=""', 'alt="" renderer="canvas"');
const IMAGE = '<img src="/pictures/smooth.png" alt="" class="ripple"';

/** Opens `html` in an iframe, and asserts that a drop changes pixels and that only `problems` are reported. */
async function expectRipple(
  html,
  { csp = '', chunk = '', sandbox = '', problems = [], afterLoad, renderer } = {},
) {
  const query = new URLSearchParams({
    csp,
    chunk,
    html: `<script src="/test/support/host-script.js"></script>${html}`,
  });
  const frame = createFixture(
    `<iframe width="700" height="500" ${sandbox} src="/host-page?${query}"></iframe>`,
  ).firstChild;
  await oneEvent(frame, 'load');
  const sendCommand = async (command) => {
    frame.contentWindow.postMessage(command, '*');
    return (await oneEvent(window, 'message')).data;
  };
  const waitForLoad = () =>
    waitUntil(async () => (await sendCommand('status')).isLoaded, `load events in ${html}`);
  if (renderer) await waitForLoad();
  await afterLoad?.(frame.contentDocument);
  await waitForRender();
  await waitForLoad();
  const atRest = await takeScreenshot(frame);
  let data = await sendCommand('drop');
  // The renderer changes when the request with CORS has finished.
  if (renderer) {
    await waitForRoundTrip();
    await waitUntil(
      async () => (data = await sendCommand('frame')).settings[0].activeRenderer === renderer,
    );
  }
  expect(data.problems, html).to.eql(problems);
  expect((await takeScreenshot(frame)).count(atRest, 8), html).to.be.above(2000);
  return data.settings;
}

describe('the script draws a ripple', () => {
  it('loaded late, with properties set before it', async () => {
    const [settings] = await expectRipple(
      `${ELEMENT}<script>document.querySelector('water-ripple').depth = '70px'</script>${SCRIPT}`,
    );
    expect(settings.depth).to.equal(70);
  });

  it('loaded twice, under a strict policy with Trusted Types', async () => {
    const csp = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
    const child = `<water-ripple renderer="webgl"><a href="#">${IMAGE}></a><b>On top</b></water-ripple>`;
    const settings = await expectRipple(`${SCRIPT}${CPU_ELEMENT}${child}${SCRIPT}`, { csp });
    expect(settings.map(({ activeRenderer }) => activeRenderer)).to.eql(['canvas', 'webgl']);
  });

  for (const cors of ['asked', 'never']) {
    it(`with an image from a host that only img-src allows, and CORS ${cors} @webkit`, async () => {
      const html =
        SCRIPT +
        CPU_ELEMENT.replace(
          '/pictures/smooth.png',
          `${otherOrigin}/pictures/csp/smooth.webp?cors=${cors}`,
        );
      const afterLoad = (page) =>
        page.querySelector('water-ripple').dispatchEvent(new PointerEvent('pointerover'));
      await expectRipple(html, {
        csp: `default-src 'self'; img-src ${otherOrigin}`,
        afterLoad,
        renderer: cors === 'asked' ? 'canvas' : 'rings',
      });
    });
  }

  it('in a sandboxed frame', async () => {
    const [settings] = await expectRipple(SCRIPT + ELEMENT, { sandbox: 'sandbox="allow-scripts"' });
    expect(settings.activeRenderer).to.equal('rings');
  });

  it('when the ES modules are loaded too', async () => {
    const afterLoad = (page) => page.defaultView.eval('import("/dist/index.js")');
    await expectRipple(SCRIPT + ELEMENT, { afterLoad });
  });
});

describe('a page that is streamed in chunks reports no error @webkit', () => {
  // A frame is due by the time that the markup after this has been parsed.
  const BUSY = '<script>for (const end = Date.now() + 12; Date.now() < end; );</script>';
  // WebKit paints nothing until it has some text.
  const TEXT = `<p style="font-size: 2px">${'text '.repeat(300)}</p>`;
  const image = `${IMAGE} width="120" height="90">`;
  const cases = {
    'from child pictures': [SCRIPT, `<water-ripple>${image}</water-ripple>`],
    'from data-wrap': [SCRIPT.replace('>', ' data-wrap=".ripple">'), image],
  };
  for (const [name, [createScriptTag, markup]] of Object.entries(cases)) {
    it(name, async () => {
      expect(await expectRipple(createScriptTag + TEXT, { chunk: BUSY + markup })).to.have.length(
        50,
      );
    });
  }
});

describe('data-wrap', () => {
  const createScriptTag = (selector, attributes = '') =>
    SCRIPT.replace('>', ` data-wrap="${selector}" ${attributes}>`);

  it('wraps matches, present or added later, with settings from the image or the script', async () => {
    const html = `${SCRIPT}${createScriptTag('.ripple', 'data-ripple-depth="60" data-ripple-wave="Classic"')}${IMAGE} data-ripple-depth="90px"><img src="/pictures/grey.png" alt="">`;
    const afterLoad = (page) =>
      page.body.insertAdjacentHTML(
        'beforeend',
        '<figure class="ripple"><img src="/pictures/smooth.png"></figure>',
      );
    const settings = await expectRipple(html, {
      csp: "default-src 'self' 'unsafe-eval'",
      afterLoad,
    });
    expect(settings.map(({ depth, wave }) => [depth, wave])).to.eql([
      [90, 'classic'],
      [60, 'classic'],
    ]);
  });

  it("reads settings from classes, which win over the script's and lose to the image's", async () => {
    const html = `${createScriptTag('.ripple', 'data-ripple-depth="60" data-ripple-wave="classic"')}
      <div class="ripple-depth-1"><figure class="ripple ripple-depth-70 ripple-image ripple-wave-natural"><a>${IMAGE.replace('class="ripple"', '')} width="200"></a></figure></div>
      <p class="ripple-depth-70 ripple-trigger-press-hover ripple-bounce ripple-wind ripple-horizon--20 ripple-pause-label">${IMAGE.replace('ripple', 'ripple ripple-depth-80 ripple-refractive-index-1.5')} width="200">
      ${IMAGE.replace('ripple', 'ripple ripple-depth-80')} width="200" data-ripple-depth="90">`;
    const [first, second, third] = await expectRipple(html);
    expect(first).to.include({ depth: 70, wave: 'natural', image: '' });
    expect(second).to.include({
      depth: 80,
      wave: 'classic',
      trigger: 'press hover',
      bounce: true,
      wind: 1,
      horizon: -20,
      pauseLabel: 'Pause the water',
      refractiveIndex: 1.5,
    });
    expect(third).to.include({ depth: 90, refractiveIndex: 1.3333 });
  });

  it('gives an image one element however many matches hold it, and none inside contenteditable', async () => {
    const html = `${createScriptTag('.ripple')}<p class="ripple">${IMAGE}></p><div contenteditable>${IMAGE}></div>`;
    expect(await expectRipple(html)).to.have.length(1);
  });

  it('wraps what gains the class later', async () => {
    const html = `${createScriptTag('.on .ripple')}${IMAGE}>`;
    expect(
      await expectRipple(html, { afterLoad: (page) => (page.body.className = 'on') }),
    ).to.have.length(1);
  });

  it('draws a ripple under a strict policy, where it has to restyle the page', async () => {
    const csp = "default-src 'self'; require-trusted-types-for 'script'; trusted-types lit-html";
    await expectRipple(`${createScriptTag('.ripple')}${IMAGE.replace('smooth', 'glass')}>`, {
      csp,
    });
  });

  it('warns of an invalid selector, and quotes it', async () => {
    const problems = [
      '<water-ripple>: data-wrap=".ripple >> [" is invalid. Expected a CSS selector.',
    ];
    await expectRipple(createScriptTag('.ripple >> [') + ELEMENT, { problems });
  });

  it('reads a selector in curly quotes', async () => {
    expect(await expectRipple(`${createScriptTag('“.ripple”')}${IMAGE}>`)).to.have.length(1);
  });
});

describe('every HTML snippet in the docs', () => {
  for (const page of ['api.md', 'embedding.md', 'existing-pictures.md']) {
    it(`draws a ripple, in ${page}`, async () => {
      const docText = await (await fetch(`/docs-source/${page}`)).text();
      // The snippets of one section make one page.
      const pages = docText
        .split(/^#+ /m)
        .map((text) => [...text.matchAll(/```html\n(.*?)```/gs)].map(([, code]) => code).join(''))
        .filter(Boolean);
      expect(pages.length).to.be.above(1);
      for (const html of pages) {
        await expectRipple(
          (/<script [^>]*src=/.test(html) ? html : SCRIPT + html)
            .replace('water-ripple/water-ripple.js', '/dist/browser/water-ripple.js')
            .replace(/[\w/-]*water-ripple\.min\.js/g, '/dist/water-ripple.min.js')
            // The water under a horizon is a small part of the image, and has no glints.
            .replace(/lake\.jpg(?=.*horizon)/, '/pictures/lines.jpg?width=680&height=480')
            .replace(/[\w/-]*(lake|pool)\.jpg/g, '/pictures/smooth.jpg')
            .replace('lake-mask.png', '/pictures/lakeMask.png')
            .replace(/koi.mp4" autoplay/, '/test/support/red-then-blue.webm" preload="auto"')
            .replace('width="1600" height="900"', 'width="640" height="360"'),
        );
      }
    });
  }
});
