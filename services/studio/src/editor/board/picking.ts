// Which part a pointer means.
import { type Part, pathTo } from "../../model/tree.ts";
import { isControl } from "../../model/vocabulary.ts";
import { tree } from "../../projects/editing.ts";
import { selected } from "../state.ts";

/** From the screen down to the innermost part under it. A screen's title stands for the screen. */
export function pathAt(target: EventTarget | null): Part[] {
  const { id, title } =
    (target as Element).closest<HTMLElement>("[data-id], [data-title]")?.dataset ?? {};
  return pathTo(tree.peek(), id ?? title ?? "");
}

/** The same, but a group has nothing to see, so what shows through it comes first. */
export function pathSeenAt([x = 0, y = 0]: number[]): Part[] {
  const paths = document.elementsFromPoint(x, y).map(pathAt);
  return (
    paths.find(
      (path) => path.at(-1)?.anchor || (path.length && !isBackdrop(path.at(-1) as Part)),
    ) ??
    paths[0] ??
    []
  );
}

/** A control is taken whole at first, and what is in it once it is selected, or if `isDeep`. */
export function meant(path: Part[], isDeep = false) {
  const control = path.find(({ type }) => isControl(type));
  const isEntered = selected().some((id) => control && pathTo(tree.peek(), id).includes(control));
  return control && !isDeep && !isEntered ? control : path.at(-1);
}

/** There is nothing to see there, so a drag from it selects, and moves nothing. */
export const isBackdrop = ({ type, surface, anchor }: Part) =>
  type === "screen" || (type === "group" && !surface) || Boolean(anchor?.behind);
