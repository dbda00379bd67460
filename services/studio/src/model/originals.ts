// How a project's screens and parts relate to the images that they came from.
import type { ComponentJson, DocumentJson } from "../generated/wirelift/v1/component_pb.ts";
import { type Box, boxOf } from "./geometry.ts";
import { nodeKey, type Tree, valuesOf, walk } from "./tree.ts";

export type Seen = ReadonlyMap<string, ComponentJson>;

export const originalsOf = ({ records }: Tree) =>
  valuesOf(records, "original").sort((a, b) => Number(a.order ?? 0) - Number(b.order ?? 0));

export function frameOf(tree: Tree, screenId: string | undefined) {
  for (const original of originalsOf(tree)) {
    const frame = original.frames?.find(({ screen }) => screen === screenId);
    if (frame) return { original, box: boxOf(frame.box) };
  }
}

/** The records of an original, its screens and their notes. */
export function keysOfOriginal(tree: Tree, id: string) {
  const frames = tree.records.get(`original/${id}`)?.original?.frames ?? [];
  const screens = tree.screens.filter((screen) => frames.some((f) => f.screen === screen.id));
  const notes = valuesOf(tree.records, "note").filter((n) =>
    screens.some((s) => s.id === n.screen),
  );
  return [
    `original/${id}`,
    ...screens.flatMap(walk).map((part) => nodeKey(part.id)),
    ...notes.map((note) => `note/${note.id}`),
  ];
}

/** Its components, by the ids of the parts that they became. */
export function seenIn(document: DocumentJson = {}): Seen {
  const all = (one: ComponentJson): ComponentJson[] => [one, ...(one.children ?? []).flatMap(all)];
  return new Map(document.screens?.flatMap(all).map((one) => [one.id ?? "", one]));
}

/** In the pixels of its screen's original. */
export function boxInOriginal(tree: Tree, seen: Seen, id: string): Box | undefined {
  const box = tree.records.get(nodeKey(id))?.node?.box ?? seen.get(id)?.box;
  return box && boxOf(box);
}
