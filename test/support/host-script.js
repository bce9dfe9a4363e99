// Runs in a host page, where it drives the fake clock and reports errors, warnings and policy violations.
const problems = [];
addEventListener('error', ({ message }) => problems.push(message));
addEventListener('unhandledrejection', ({ reason }) => problems.push(String(reason)));
addEventListener('securitypolicyviolation', (event) => problems.push(event.violatedDirective));
console.warn = (message) => problems.push(message);

let now = 0;
let pendingCallback;
performance.now = () => now;
const requestRealFrame = requestAnimationFrame;
// Frames are real while the page is parsed, as the order of the browser's own work depends on them.
window.requestAnimationFrame = (callback) =>
  document.readyState === 'loading'
    ? requestRealFrame(() => callback(now))
    : ((pendingCallback = callback), 1);

const loadedElements = new WeakSet();
document.addEventListener('load', ({ target }) => loadedElements.add(target), true);

const findElements = () => [...document.querySelectorAll('water-ripple')];

async function runFrame(stepMs) {
  pendingCallback?.((now += stepMs));
  await Promise.all(findElements().map((element) => element.updateComplete));
}

// Every message gets the page's state in reply. `drop` and `frame` act first.
addEventListener('message', async ({ source, data: command }) => {
  const elements = findElements();
  if (command === 'drop') {
    for (const element of elements) element.drop();
    // The first frame starts the wind's clock.
    for (const stepMs of [0, 500]) await runFrame(stepMs);
  } else if (command === 'frame') {
    await runFrame(0);
  }
  const isLoaded = elements.length > 0 && elements.every((element) => loadedElements.has(element));
  const names =
    'image depth refractiveIndex rain wave trigger bounce wind horizon pauseLabel activeRenderer'.split(
      ' ',
    );
  const settings = elements.map((element) =>
    Object.fromEntries(names.map((name) => [name, element[name]])),
  );
  source.postMessage({ isLoaded, problems, settings }, '*');
});
