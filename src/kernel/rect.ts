export interface Size {
  readonly width: number;
  readonly height: number;
}

export type Box = [x: number, y: number, width: number, height: number];

/** An integer rectangle, with `right` and `bottom` exclusive. Mutable, to avoid allocations per frame. */
export class Rect implements Size {
  constructor(
    public left = 0,
    public top = 0,
    public right = 0,
    public bottom = 0,
  ) {}

  get width(): number {
    return this.right - this.left;
  }

  get height(): number {
    return this.bottom - this.top;
  }

  get isEmpty(): boolean {
    return this.width <= 0 || this.height <= 0;
  }

  set(left: number, top: number, right: number, bottom: number): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return this;
  }

  copy(other: Rect): this {
    return this.set(other.left, other.top, other.right, other.bottom);
  }

  /** Expands to the union with `other`. */
  include(other: Rect): this {
    if (other.isEmpty) return this;
    if (this.isEmpty) return this.copy(other);
    return this.set(
      Math.min(this.left, other.left),
      Math.min(this.top, other.top),
      Math.max(this.right, other.right),
      Math.max(this.bottom, other.bottom),
    );
  }

  /** Expands by `margin` on every side, then clips to `limit`. */
  pad(margin: number, limit: Size): this {
    return this.set(
      Math.max(this.left - margin, 0),
      Math.max(this.top - margin, 0),
      Math.min(this.right + margin, limit.width),
      Math.min(this.bottom + margin, limit.height),
    );
  }

  contains(other: Rect): boolean {
    return (
      this.left <= other.left &&
      this.top <= other.top &&
      this.right >= other.right &&
      this.bottom >= other.bottom
    );
  }
}
