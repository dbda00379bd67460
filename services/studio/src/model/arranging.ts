// Edits to where parts are.
import type { EdgesJson } from "../generated/wirelift/v1/design_pb.ts";
import type { Draft } from "./draft.ts";
import type { Drop } from "./dropping.ts";
import { type Box, isAcross, type Point } from "./geometry.ts";
import { freshId } from "./ids.ts";
import { FILL, fixed } from "./templates.ts";
import type { Part, Tree } from "./tree.ts";

const USUAL_GAP = 8; // points

const isBareGroup = ({ type, surface, link, picture }: Part) =>
  type === "group" && !surface && !link && !picture;

/** A group that only held what has left goes too. */
function clearUp(draft: Draft, id: string) {
  if (!isBareGroup(draft.element(id)) || draft.childrenOf(id).length) return;
  const parent = draft.parentOf(id);
  draft.remove(id);
  clearUp(draft, parent);
}

export function remove(draft: Draft, ids: string[]) {
  for (const id of ids) {
    const parent = draft.parentOf(id);
    draft.remove(id);
    clearUp(draft, parent);
  }
}

/** A new group takes the place of the part, and holds it. */
function wrap(draft: Draft, id: string, fields: Partial<Part>) {
  const group = { id: freshId(), type: "group", margin: draft.element(id).margin, ...fields };
  draft.insert(group, draft.parentOf(id), draft.placeOf(id));
  draft.move(id, group.id, 0);
  draft.update(id, { margin: {} });
  return group.id;
}

/** Where parts go for a drop, which may need a new group: the parent, and the sibling after them. */
function opened(draft: Draft, { parent, before, beside }: Drop): [string, string?] {
  if (!beside) return [parent, before];
  const isRow = !draft.element(parent).stack?.direction;
  const stack = { direction: isRow ? "row" : "", gap: USUAL_GAP, align: isRow ? "center" : "" };
  const fills = isRow || draft.element(beside).width?.mode === "fill";
  return [wrap(draft, beside, { stack, width: fills ? FILL : {} }), before];
}

export function drop(draft: Draft, ids: string[], target: Drop) {
  const left = ids.map((id) => draft.parentOf(id));
  const [parent, before] = opened(draft, target);
  for (const id of ids) {
    const others = draft.childrenOf(parent).filter((other) => other !== id);
    // Its margins were for its old neighbours.
    if (draft.parentOf(id) !== parent)
      draft.update(id, { margin: {}, anchor: undefined, dock: "" });
    draft.move(id, parent, before ? others.indexOf(before) : others.length);
  }
  for (const id of left) clearUp(draft, id);
}

/** By one place among its siblings. It never leaves its parent. */
export function reorder(draft: Draft, ids: string[], step: -1 | 1) {
  for (const id of step < 0 ? ids : ids.toReversed()) {
    const parent = draft.parentOf(id);
    const siblings = draft.childrenOf(parent);
    let place = siblings.indexOf(id) + step;
    while (draft.element(siblings[place] ?? "").anchor) place += step;
    const passed = siblings[place];
    if (passed && !ids.includes(passed)) draft.move(id, parent, place);
  }
}

/** For a part that floats, by its margins. */
export function shift(draft: Draft, id: string, by: Point) {
  draft.update(id, ({ anchor = {}, margin = {}, width, height }) => {
    const moved: EdgesJson = { ...margin };
    for (const [distance, place, size, start, end] of [
      [by.x, anchor.across, width, "left", "right"],
      [by.y, anchor.down, height, "top", "bottom"],
    ] as const) {
      const fills = size?.mode === "fill";
      if (place !== "end" || fills) moved[start] = Number(margin[start] ?? 0) + distance;
      if (place || fills) moved[end] = Number(margin[end] ?? 0) - distance;
    }
    return { margin: moved };
  });
}

/** Along its stack a part changes places, and across it its margin changes. */
export function nudge(draft: Draft, ids: string[], by: Point) {
  const inLine = (id: string) => {
    const { direction, wrap } = draft.element(draft.parentOf(id)).stack ?? {};
    const isAlong = direction === "grid" || wrap || Boolean(direction) === Boolean(by.x);
    return !draft.element(id).anchor && (isAlong || !draft.parentOf(id));
  };
  reorder(draft, ids.filter(inLine), by.x + by.y < 0 ? -1 : 1);
  for (const id of ids.filter((id) => !inLine(id))) {
    const { anchor, margin = {} } = draft.element(id);
    const side = by.x ? "left" : "top";
    const room = Math.max(Number(margin[side] ?? 0) + by.x + by.y, 0);
    if (anchor) shift(draft, id, by);
    else draft.update(id, { margin: { ...margin, [side]: room } });
  }
}

/** `boxes` are theirs, in the same order, and decide between a row and a column. */
export function group(draft: Draft, ids: string[], boxes: Box[]) {
  const [first = ""] = ids;
  const outer = draft.element(draft.parentOf(first)).stack ?? {};
  const isRow = ids.length > 1 && isAcross(boxes);
  const isAlike = isRow === Boolean(outer.direction);
  const stack = isAlike
    ? { gap: outer.gap, align: outer.align }
    : { gap: USUAL_GAP, align: isRow ? "center" : "" };
  const fills = ids.some((id) => draft.element(id).width?.mode === "fill");
  const { anchor } = draft.element(first);
  const fields = { stack: { ...stack, direction: isRow ? "row" : "" }, width: fills ? FILL : {} };
  const parent = wrap(draft, first, { ...fields, anchor });
  draft.update(first, { anchor: undefined });
  const margins = ids.map(
    (id) => draft.parentOf(id) === draft.parentOf(parent) && draft.element(id),
  );
  drop(draft, ids.slice(1), { parent });
  for (const old of margins) if (old && !old.anchor) draft.update(old.id, { margin: old.margin });
  return parent;
}

export function ungroup(draft: Draft, id: string) {
  const children = draft.childrenOf(id).filter((child) => draft.element(child).type !== "mark");
  for (const child of children) draft.move(child, draft.parentOf(id), draft.placeOf(id));
  draft.remove(id);
  return children;
}

/** A stack aligns all its children alike, so one that differs gets a group of its own. */
export function alignInColumn(draft: Draft, id: string, align: string) {
  const parent = draft.element(draft.parentOf(id));
  if (isBareGroup(parent) && draft.childrenOf(parent.id).length === 1) {
    const stack = { ...parent.stack, direction: "", justify: "", align };
    draft.update(parent.id, { stack, width: FILL });
  } else if (align !== (parent.stack?.align ?? ""))
    wrap(draft, id, { stack: { align }, width: FILL });
}

/** It stays where it is: at `box`, measured from its parent's corner. */
export function float(draft: Draft, id: string, box: Box) {
  draft.update(id, ({ width, height }) => ({
    anchor: {},
    dock: "",
    margin: { left: Math.round(box.x), top: Math.round(box.y) },
    width: width?.mode === "fill" ? fixed(Math.round(box.width)) : width,
    height: height?.mode === "fill" ? fixed(Math.round(box.height)) : height,
  }));
}

const shapeOf = (part: Part): string => `${part.type}(${part.children?.map(shapeOf) ?? ""})`;

/** All parts of one `repeat` have one tree of types, so one whose tree has changed leaves it. */
export function detachChanged(draft: Draft, before: Tree, after: Tree) {
  for (const part of after.parts.values()) {
    const old = part.repeat && before.parts.get(part.id);
    if (old && old !== part && shapeOf(old) !== shapeOf(part))
      draft.update(part.id, { repeat: "" });
  }
}

export function insert(draft: Draft, parts: Part[], target: Drop) {
  const [parent, before] = opened(draft, target);
  for (const part of parts) draft.insert(part, parent, before ? draft.placeOf(before) : undefined);
}
