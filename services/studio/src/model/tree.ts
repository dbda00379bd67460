// Records as trees of parts, for reading and drawing.
import { dequal } from "dequal";
import type { DesignJson, ElementJson } from "../generated/wirelift/v1/design_pb.ts";
import type { RecordJson, TreeNodeJson } from "../generated/wirelift/v1/project_pb.ts";
import type { Records } from "./records.ts";

export type Part = Omit<ElementJson, "children"> & { id: string; type: string; children?: Part[] };
export type Styles = Pick<DesignJson, "colors" | "textStyles" | "icons">;

export type Tree = {
  records: Records;
  screens: Part[];
  /** All that are in a screen, by id. */
  parts: ReadonlyMap<string, Part>;
  styles: Styles;
};

export const nodeKey = (id: string) => `node/${id}`;
export const idOf = (node: TreeNodeJson) => node.element?.id ?? "";

export function valuesOf<Kind extends Exclude<keyof RecordJson, "key">>(
  records: Records,
  kind: Kind,
) {
  const values: NonNullable<RecordJson[Kind]>[] = [];
  for (const record of records.values()) {
    const value = record[kind];
    if (value) values.push(value);
  }
  return values;
}

/** In their order, by the id of what holds them. Screens are under "". */
export function nodesByParent(records: Records) {
  const families = new Map<string, TreeNodeJson[]>();
  for (const node of valuesOf(records, "node")) {
    const siblings = families.get(node.parent ?? "");
    if (siblings) siblings.push(node);
    else families.set(node.parent ?? "", [node]);
  }
  for (const siblings of families.values()) {
    siblings.sort(
      (a, b) => Number(a.order ?? 0) - Number(b.order ?? 0) || (idOf(a) < idOf(b) ? -1 : 1),
    );
  }
  return families;
}

/** What hasn't changed since `earlier` is the same object, so that it isn't drawn again. */
export function treeOf(records: Records, earlier?: Tree): Tree {
  const families = nodesByParent(records);
  const parts = new Map<string, Part>();
  const built = (node: TreeNodeJson): Part => {
    const id = idOf(node);
    const children = families.get(id)?.map(built) ?? [];
    const old = earlier?.parts.get(id);
    const isSame =
      earlier?.records.get(nodeKey(id))?.node === node &&
      old?.children?.length === children.length &&
      old.children.every((child, k) => child === children[k]);
    const part = isSame ? old : { type: "", ...node.element, id, children };
    parts.set(id, part);
    return part;
  };
  const screens = families.get("")?.map(built) ?? [];
  const styles = {
    colors: valuesOf(records, "color"),
    textStyles: valuesOf(records, "textStyle"),
    icons: valuesOf(records, "icon"),
  };
  const isAlike = earlier && dequal(styles, earlier.styles);
  return { records, screens, parts, styles: isAlike ? earlier.styles : styles };
}

/** Each parent before its children. */
export function walk(part: Part): Part[] {
  return [part, ...(part.children ?? []).flatMap(walk)];
}

export const parentOf = (tree: Tree, id: string) =>
  tree.parts.get(tree.records.get(nodeKey(id))?.node?.parent ?? "");

/** From its screen down to the part, or empty if there is no such part. */
export function pathTo(tree: Tree, id: string): Part[] {
  const part = tree.parts.get(id);
  return part ? [...pathTo(tree, parentOf(tree, id)?.id ?? ""), part] : [];
}

/** Those of `ids` that aren't inside another of them, in reading order. */
export function outermost(tree: Tree, ids: readonly string[]): Part[] {
  const found = (part: Part): Part[] =>
    ids.includes(part.id) ? [part] : (part.children ?? []).flatMap(found);
  return ids.length ? tree.screens.flatMap(found) : [];
}
