import type { StyledNode } from '../dom/tree.js';
import { LazyModule } from '../lazy-module.js';
import type { TaskTracker } from '../task-tracker.js';
import { ImageSource } from './image.js';
import type { Source } from './source.js';

const videoModule = new LazyModule(() => import('./video.js'));
const canvasModule = new LazyModule(() => import('./canvas.js'));
const backgroundModule = new LazyModule(() => import('./background/source.js'));

/**
 * Returns undefined until `modules` has loaded the chunk for this kind of source. `onChange` is
 * called when the source's status or pixels may have changed.
 */
export function createSource(
  node: StyledNode,
  modules: TaskTracker,
  onChange: () => void,
): Source | undefined {
  const { element } = node;
  if (element.localName === 'img') return new ImageSource(element as HTMLImageElement, onChange);
  if (element.localName === 'video') {
    const module = modules.require(videoModule);
    return module && new module.VideoSource(element as HTMLVideoElement, onChange);
  }
  if (element.localName === 'canvas') {
    const module = modules.require(canvasModule);
    return module && new module.CanvasSource(element as HTMLCanvasElement);
  }
  const module = modules.require(backgroundModule);
  return module && new module.BackgroundSource(node, onChange);
}
