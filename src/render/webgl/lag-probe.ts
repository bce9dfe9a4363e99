/** A frame that the GPU has not finished after this time is late. */
const LATE_FRAME_MS = 50;
/** This many consecutive late frames are an overrun. */
const MAX_LATE_FRAMES = 4;

/**
 * Detects a GPU that falls behind, which does not show in script time. It polls a fence and never
 * waits for it. Presenting the canvas flushes the context.
 */
export class LagProbe {
  readonly #gl: WebGL2RenderingContext;
  #fence?: WebGLSync | null;
  #timer?: number;
  #lateFrameCount = 0;

  constructor(gl: WebGL2RenderingContext) {
    this.#gl = gl;
  }

  markFrameEnd(): void {
    if (this.#fence) return;
    const gl = this.#gl;
    const fence = (this.#fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0));
    const startMs = performance.now();
    this.#timer = setTimeout(() => {
      const isPending = fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED;
      const isLate = isPending && performance.now() - startMs > 0.9 * LATE_FRAME_MS;
      this.reset(isLate ? this.#lateFrameCount + 1 : 0);
    }, LATE_FRAME_MS);
  }

  /** Returns whether an overrun has occurred since the last time that this returned true. */
  takeOverrun(): boolean {
    const isOverrun = this.#lateFrameCount >= MAX_LATE_FRAMES;
    if (isOverrun) this.reset();
    return isOverrun;
  }

  reset(lateFrameCount = 0): void {
    clearTimeout(this.#timer);
    if (this.#fence) this.#gl.deleteSync(this.#fence);
    this.#fence = undefined;
    this.#lateFrameCount = lateFrameCount;
  }
}
