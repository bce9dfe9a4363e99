/** An event as received by a listener that a template binds to a `Target`. */
export type TargetedEvent<Target extends Element, Base extends Event = Event> = Base & {
  readonly currentTarget: Target;
};

/** Like `querySelector`, but throws if no element matches `selector`. */
export function queryElement<Match extends HTMLElement>(selector: string): Match {
  const element = document.querySelector<Match>(selector);
  if (!element) throw new Error(`No element matches the selector "${selector}".`);
  return element;
}

export function getContext2d(
  canvas: HTMLCanvasElement,
  options?: CanvasRenderingContext2DSettings,
): CanvasRenderingContext2D {
  const context = canvas.getContext('2d', options);
  if (!context)
    throw new Error(`Cannot create a 2D context for a ${canvas.width}×${canvas.height} canvas.`);
  return context;
}
