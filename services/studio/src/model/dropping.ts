// Where dragged parts would go, from the boxes of a screen's parts.
import { type Box, bottom, centre, contains, grown, type Point, right } from "./geometry.ts";
import type { Part } from "./tree.ts";
import { isControl, isLeaf, isPicture, isText } from "./vocabulary.ts";

export type Drop = {
  parent: string;
  /** The sibling that they go before. Without it, they go last. */
  before?: string;
  /** They go beside this child, across the stack, so a new group holds it and them. */
  beside?: string;
};
export type BoxOf = (id: string) => Box | undefined;
type Placed = { part: Part; box: Box };

/** This near its edge, in points, a drop is next to a part and not in it. */
const EDGE = 12;

export function mayHold(holder: Part, parts: Pick<Part, "type">[]) {
  if (isLeaf(holder.type) || holder.text) return false;
  if (isControl(holder.type)) return parts.every(({ type }) => isText(type) || type === "icon");
  if (isPicture(holder.type)) return Boolean(holder.children?.length);
  // A card that is dragged over another card is being reordered.
  return holder.type === "group" || parts.every(({ type }) => type !== holder.type);
}

const edgeOf = (length: number) => Math.min(EDGE, length / 4);
const upright = (x: number, { y, height }: Box) => ({ x, y, width: 0, height });
const level = (y: number, { x, width }: Box) => ({ x, y, width, height: 0 });

/** With the line that shows it, or the box of a holder that is empty. */
export function dropAt(
  holder: Part,
  boxOf: BoxOf,
  point: Point,
  dragged: Part[],
): Drop & { line: Box } {
  const children = (holder.children ?? []).flatMap((part) => {
    const box = !dragged.some(({ id }) => id === part.id) && boxOf(part.id);
    return box ? [{ part, box }] : [];
  });
  const isColumn = !holder.stack?.direction;
  const isInside = ({ part, box }: Placed) => {
    const inner = isColumn ? grown(box, 0, -edgeOf(box.height)) : grown(box, -edgeOf(box.width), 0);
    const isAlike = part.type === "group" && dragged.every(({ type }) => type === "group");
    const isSibling = dragged.every((one) => holder.children?.includes(one));
    const isEntered = mayHold(part, dragged) && !part.anchor?.behind && !(isAlike && isSibling);
    return isEntered && contains(inner, point) && (part.type !== "group" || part.children?.length);
  };
  const entered = children.find((c) => c.part.anchor && isInside(c)) ?? children.find(isInside);
  if (entered) return dropAt(entered.part, boxOf, point, dragged);
  const stacked = children.filter(({ part }) => !part.anchor);
  const beside = isColumn && !isControl(holder.type) ? dropBeside(stacked, point) : undefined;
  const line = boxOf(holder.id) ?? { ...point, width: 0, height: 0 };
  return { parent: holder.id, line, ...(beside ?? dropAmong(holder, stacked, point)) };
}

function dropBeside(stacked: Placed[], point: Point) {
  for (const { part, box } of stacked) {
    if (!contains(grown(box, EDGE, -edgeOf(box.height)), point)) continue;
    if (point.x < box.x + edgeOf(box.width)) {
      return { beside: part.id, before: part.id, line: upright(box.x, box) };
    }
    if (point.x > right(box) - edgeOf(box.width)) {
      return { beside: part.id, line: upright(right(box), box) };
    }
  }
}

function dropAmong({ stack = {} }: Part, stacked: Placed[], point: Point) {
  const hasLines = stack.direction === "grid" || stack.wrap;
  const isAfterPoint = ({ box }: Placed) => {
    if (!stack.direction) return centre(box).y > point.y;
    if (hasLines && (point.y < box.y || point.y > bottom(box))) return point.y < box.y;
    return centre(box).x > point.x;
  };
  const next = stacked.find(isAfterPoint);
  const near = next ?? stacked.at(-1);
  if (!near) return {};
  const { box } = near;
  const half = Math.max(Number(stack.gap ?? 0) / 2, 1);
  const line = stack.direction
    ? upright(next ? box.x - half : right(box) + half, box)
    : level(next ? box.y - half : bottom(box) + half, box);
  return { before: next?.part.id, line };
}

/** For a new part: in the selected part if that can hold it, or else after it. */
export function dropNear(path: Part[], part: Part): Drop {
  const depth = path.findLastIndex((holder) => mayHold(holder, [part]) && !isControl(holder.type));
  const { id: parent = "", children = [], type } = path[depth] ?? {};
  const inner = path[depth + 1];
  if (inner) return { parent, before: children[children.indexOf(inner) + 1]?.id };
  if (type !== "screen" || part.type === "bottom_navigation") return { parent };
  if (part.type === "toolbar")
    return { parent, before: children.find((c) => c.type !== "status_bar")?.id };
  const isLow = ({ dock, anchor, type, children }: Part) =>
    dock === "bottom" || anchor || (type === "group" && !children?.length);
  return { parent, before: children[children.findLastIndex((child) => !isLow(child)) + 1]?.id };
}

/** For a part that was drawn at `box`, among others that were drawn. What is level shares a row. */
export function dropForBox(holder: Part, boxOf: BoxOf, box: Box, part: Part): Drop {
  const placed = (holder.children ?? []).flatMap((child) => {
    const own = boxOf(child.id);
    return own ? [{ part: child, box: own }] : [];
  });
  const [middle, isColumn] = [centre(box), !holder.stack?.direction];
  const stacked = placed.filter((other) => !other.part.anchor);
  const isLevel = (other: Box) => contains(other, { x: other.x, y: middle.y });
  const around = placed.find((other) => contains(other.box, middle) && mayHold(other.part, [part]));
  if (around) return dropForBox(around.part, boxOf, box, part);
  const neighbour =
    isColumn && stacked.find((other) => isLevel(other.box) && !contains(other.box, middle));
  if (!neighbour) return { parent: holder.id, before: dropAmong(holder, stacked, middle).before };
  const { id, type, stack } = neighbour.part;
  if (type === "group" && stack?.direction) return dropForBox(neighbour.part, boxOf, box, part);
  return { parent: holder.id, beside: id, before: middle.x < neighbour.box.x ? id : undefined };
}
