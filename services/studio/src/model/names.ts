// What parts are called in front of people, who never see an id.
import { type Part, type Tree, walk } from "./tree.ts";
import { isControl, titleOf } from "./vocabulary.ts";

const STACKS: Record<string, string> = { "": "Column", row: "Row", grid: "Grid" };

export const screenName = ({ screens }: Tree, screen: Part) =>
  screen.name?.trim() || `Screen ${screens.findIndex(({ id }) => id === screen.id) + 1}`;

export function kindOf(part: Part) {
  if (part.type !== "group") return titleOf(part.type);
  return part.children?.length ? (STACKS[part.stack?.direction ?? ""] ?? "Group") : "Space";
}

/** Its words or its icon, or those of a control's caption. */
export function contentOf(part: Part) {
  const inside = isControl(part.type) ? walk(part) : [part];
  const words = inside.find(({ text, filler }) => text && !filler)?.text;
  return words ?? inside.find(({ icon }) => icon)?.icon ?? "";
}

export const nameOf = (tree: Tree, part: Part) =>
  part.type === "screen" ? screenName(tree, part) : `${kindOf(part)} ${contentOf(part)}`.trim();

export const projectName = ({ name }: { name?: string }) => name || "Untitled";

export const counted = (count: number, thing: string) =>
  `${count} ${thing}${count === 1 ? "" : "s"}`;
