export type Context = CanvasRenderingContext2D;

let wideGamutQuery: MediaQueryList | undefined;

/** The actual color space, which in some browsers differs from the requested one. */
export const getColorSpace = (context: Context): PredefinedColorSpace =>
  context.getContextAttributes().colorSpace ?? 'srgb';

/** Uses the screen's widest color space. `willReadFrequently` avoids slow GPU readback. */
export function createContext(width: number, height: number, willReadFrequently = false): Context {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  wideGamutQuery ??= matchMedia('(color-gamut: p3)');
  const colorSpace = wideGamutQuery.matches ? 'display-p3' : 'srgb';
  return canvas.getContext('2d', { colorSpace, willReadFrequently })!;
}

/** Frees the pixel buffer without waiting for garbage collection. */
export function releaseCanvas({ canvas }: Pick<Context, 'canvas'>): void {
  canvas.width = canvas.height = 0;
}

export function drawWithSavedState(context: Context, draw: () => void): void {
  context.save();
  draw();
  context.restore();
}
