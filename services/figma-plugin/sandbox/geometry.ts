// Where layers are, when they may be turned or flipped.
const ROUNDING = 1e-3;

export const isUpright = ({ relativeTransform: [[a], [, d]] }: SceneNode) =>
  a > 1 - ROUNDING && d > 1 - ROUNDING;

/** Upright around the node, in its frame. Its own x and y are of a corner that turns with it. */
export function boxInFrame(node: SceneNode): Rect {
  const [[a, b, x], [c, d, y]] = node.relativeTransform;
  const { width, height } = node;
  return {
    x: x + Math.min(a * width, 0) + Math.min(b * height, 0),
    y: y + Math.min(c * width, 0) + Math.min(d * height, 0),
    width: Math.abs(a * width) + Math.abs(b * height),
    height: Math.abs(c * width) + Math.abs(d * height),
  };
}

export const boxOnPage = (node: SceneNode) => node.absoluteBoundingBox ?? boxInFrame(node);

/** A text layer's box may be much wider than its words. */
export const inkOnPage = (node: SceneNode) =>
  (node.type === "TEXT" && node.absoluteRenderBounds) || boxOnPage(node);

export const rightOf = (box: Rect) => box.x + box.width;
export const bottomOf = (box: Rect) => box.y + box.height;

/** How far `inner` reaches past the side of `outer` that it is farthest past. */
export const overhang = (inner: Rect, outer: Rect) =>
  Math.max(
    outer.x - inner.x,
    outer.y - inner.y,
    rightOf(inner) - rightOf(outer),
    bottomOf(inner) - bottomOf(outer),
  );

/** The shorter side of what two boxes share. It is negative if they are apart. */
export const overlap = (a: Rect, b: Rect) =>
  Math.min(
    Math.min(rightOf(a), rightOf(b)) - Math.max(a.x, b.x),
    Math.min(bottomOf(a), bottomOf(b)) - Math.max(a.y, b.y),
  );
