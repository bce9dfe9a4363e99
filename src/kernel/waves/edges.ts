import type { View } from '../field.js';
import type { Perspective } from '../optics/perspective.js';

/** The maximum reflections per axis, and the fraction of the height that remains after each. */
export const MAX_BOUNCES = 2;
const REFLECTANCE = 0.75;

/** A line on the water plane: its inward unit normal and its offset. */
type Edge = readonly [normalX: number, normalY: number, offset: number];
type CenterVisitor = (x: number, y: number, weight: number) => void;

/** The edges on the water plane that reflect waves. The horizon does not reflect. */
export class Edges {
  readonly #sideEdges: Edge[];
  readonly #endEdges: Edge[];

  constructor({ area: [left, top, width, height] }: View, perspective: Perspective) {
    const createSideEdge = (x: number, inward: number): Edge => {
      const offset = x - perspective.centerX;
      const slant = offset * perspective.aspect * perspective.convergence;
      const factor = inward / Math.hypot(1, slant);
      return [factor, slant * factor, offset * factor];
    };
    this.#sideEdges = [createSideEdge(left, 1), createSideEdge(left + width, -1)];
    this.#endEdges = [[0, -1, -perspective.getPlaneY(top + height)]];
    if (perspective.horizon < top) this.#endEdges.push([0, 1, perspective.getPlaneY(top)]);
  }

  /**
   * Visits a ripple's center and each mirror image of it. A reflection is the same ripple, centered
   * on an image.
   */
  forEachImage(x: number, y: number, visit: CenterVisitor): void {
    visitMirrorImages(this.#sideEdges, x, y, 1, MAX_BOUNCES, (x, y, weight) =>
      visitMirrorImages(this.#endEdges, x, y, weight, MAX_BOUNCES, visit),
    );
  }
}

function visitMirrorImages(
  edges: Edge[],
  x: number,
  y: number,
  weight: number,
  bounces: number,
  visit: CenterVisitor,
): void {
  visit(x, y, weight);
  if (!bounces) return;
  for (const [normalX, normalY, offset] of edges) {
    const distance = normalX * x + normalY * y - offset;
    // A point behind an edge would be mirrored into the water, and a point on it onto itself.
    if (distance <= 0) continue;
    const [imageX, imageY] = [x - 2 * distance * normalX, y - 2 * distance * normalY];
    visitMirrorImages(edges, imageX, imageY, weight * REFLECTANCE, bounces - 1, visit);
  }
}
