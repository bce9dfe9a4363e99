// What `data-wrap` costs a page of many images, in CPU time on the page's main thread.
import { setTimeout as sleep } from 'node:timers/promises';
import { isSelected, getMedian, openPage, printRow, RUNS, printHeader } from './harness.js';

const CHANGES = 100;

async function cpuOf(page, session, task, ...args) {
  const read = async () => {
    const { metrics } = await session.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
  const before = await read();
  await page.evaluate(task, ...args);
  await sleep(300);
  return (await read()) - before;
}

async function changePage(times) {
  for (let i = 0; i < times; i++) {
    document
      .querySelector('p')
      .replaceChildren(Object.assign(document.createElement('b'), { textContent: i }));
    await new Promise(requestAnimationFrame);
  }
}

async function loadScript() {
  const script = Object.assign(document.createElement('script'), {
    src: '/dist/water-ripple.min.js',
  });
  Object.assign(script.dataset, { wrap: 'img', rippleTrigger: 'press hover' });
  await new Promise((resolve) => (document.head.appendChild(script).onload = resolve));
}

async function run(browser, origin, count) {
  const page = await openPage(browser, origin);
  const session = await page.createCDPSession();
  await session.send('Performance.enable');
  const figure =
    '<figure style="display: inline-block"><img src="/demo/pictures/tiles.webp" width="160" height="100"></figure>';
  await page.evaluate(
    (html) => (document.body.innerHTML = html),
    `<p style="height: 9px"></p>${figure.repeat(count)}`,
  );
  await page.waitForNetworkIdle();
  await cpuOf(page, session, changePage, CHANGES);
  const without = await cpuOf(page, session, changePage, CHANGES);
  const ready = await cpuOf(page, session, loadScript);
  await sleep(500);
  const change = ((await cpuOf(page, session, changePage, CHANGES)) - without) / CHANGES;
  await page.close();
  return { ready, change };
}

export async function benchMany(browser, origin) {
  if (!isSelected('many images')) return;
  printHeader('Wrapped images', 'Until ready, ms', 'Added to an unrelated change, ms');
  for (const count of [200, 2000, 8000]) {
    const runs = [];
    for (let i = 0; i < RUNS; i++) runs.push(await run(browser, origin, count));
    const formatMedian = (key) => getMedian(runs.map((result) => result[key]));
    printRow(count, formatMedian('ready').toFixed(0), formatMedian('change').toFixed(2));
  }
}
