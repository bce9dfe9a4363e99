// The kernel on its own, through `water-ripple/kernel`.
import { Pond } from 'water-ripple/kernel';
import { seededRandom } from '../support/random.js';
import { isSelected, getMedian, printRow, RUNS, printHeader } from './harness.js';

function run(width, height, framesBetweenDrops) {
  const random = seededRandom(1);
  const data = new Uint8Array(4 * width * height).map((_, i) => (i % 4 === 3 ? 255 : i));
  const pond = new Pond({ data, width, height });
  let frame;
  let start;
  for (let i = 0; i < 300; i++) {
    if (i === 150) start = performance.now();
    if (i % framesBetweenDrops === 0) pond.drop(random() * width, random() * height, i / 60);
    frame = pond.render(i / 60, frame);
  }
  return (performance.now() - start) / 150;
}

export function benchNode() {
  if (!isSelected('Node')) return;
  printHeader(`Node ${process.versions.node}`, 'Tap, ms a frame', '10 drops/s, ms a frame');
  for (const [width, height] of [
    [320, 200],
    [1920, 1080],
    [3840, 2160],
  ]) {
    const formatMedian = (gap) =>
      getMedian(Array.from({ length: RUNS }, () => run(width, height, gap))).toFixed(1);
    printRow(`${width}×${height}`, formatMedian(150), formatMedian(6));
  }
}
