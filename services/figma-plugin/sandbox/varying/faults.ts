// What is wrong with a frame, by Figma's own boxes, which have the designer's fonts.
import { bottomOf, boxOnPage, inkOnPage, overhang, overlap } from "../geometry.ts";
import { hasWords, isPlain, visibleIn } from "./kinds.ts";

const TOLERANCE = 3; // points

function partsOf(node: SceneNode): SceneNode[] {
  const inside = visibleIn(node);
  if (!inside.length) return node.type === "FRAME" && isPlain(node) ? [] : [node];
  return node.type === "FRAME" || hasWords(node) ? inside.flatMap(partsOf) : [node];
}

/** Each layer's box and its parent's, but for those that float. */
function holdings(parent: SceneNode): [Rect, Rect][] {
  return visibleIn(parent)
    .filter((child) => !("layoutPositioning" in child && child.layoutPositioning === "ABSOLUTE"))
    .flatMap((child) => [
      [boxOnPage(child), boxOnPage(parent)] as [Rect, Rect],
      ...holdings(child),
    ]);
}

export function faultsOf(frame: FrameNode) {
  const boxes = partsOf(frame).map(inkOnPage);
  const cross = (a: Rect, b: Rect) =>
    overlap(a, b) > TOLERANCE && Math.min(overhang(a, b), overhang(b, a)) > TOLERANCE;
  return {
    overlaps: boxes.flatMap((a, index) => boxes.slice(index + 1).filter((b) => cross(a, b))).length,
    spills: holdings(frame).filter(([inner, outer]) => overhang(inner, outer) > TOLERANCE).length,
  };
}

/** How far anything reaches below its parent. */
export const lackOfHeight = (frame: FrameNode) =>
  Math.max(0, ...holdings(frame).map(([inner, outer]) => bottomOf(inner) - bottomOf(outer)));
