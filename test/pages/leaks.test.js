import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serveImages } from '../support/image-server.js';
import { SLOW } from '../support/matrix.js';
import { projectRoot } from '../support/serve.js';
import { startServer, openPage } from '../support/page-driver.js';

test(
  'mounting, rippling and removing an element 1,000 times leaks no nodes, listeners or heap',
  SLOW,
  async (t) => {
    const origin = await startServer(projectRoot, { middleware: [serveImages] });
    const page = await openPage(t, `${origin}/test/bench/index.html`);
    const session = await page.createCDPSession();
    await page.addScriptTag({ url: '/dist/water-ripple.min.js' });
    await page.evaluate(async () => {
      const clock = new (await import('/test/support/clock.js')).FakeClock();
      const image = '/pictures/glass.png?width=60&height=40';
      window.mountAndRemove = async (count) => {
        for (let i = 0; i < count; i++) {
          document.body.innerHTML =
            i % 2
              ? `<water-ripple image="${image}" rain wind controls transition horizon="20" mirror renderer="${i % 20 === 1 ? 'webgl' : 'canvas'}"></water-ripple>`
              : `<water-ripple autoplay><a><img src="${image}"></a><b>Text</b></water-ripple>`;
          const element = document.body.firstChild;
          await new Promise((resolve) => {
            element.addEventListener('ripple', resolve);
            element.drop();
          });
          await clock.runFrame(0.1);
          element.remove();
        }
        return clock.pendingFrames;
      };
    });
    const measureAfterMounting = async (count) => {
      assert.equal(await page.evaluate((count) => window.mountAndRemove(count), count), 0);
      await page.screenshot();
      for (let i = 0; i < 3; i++) await session.send('HeapProfiler.collectGarbage');
      return page.metrics();
    };

    const before = await measureAfterMounting(100);
    const after = await measureAfterMounting(1000);
    assert.ok(after.Nodes - before.Nodes < 100, `${after.Nodes - before.Nodes} more nodes`);
    assert.ok(after.JSEventListeners - before.JSEventListeners < 50);
    assert.ok(after.JSHeapUsedSize - before.JSHeapUsedSize < 1e6);
  },
);
