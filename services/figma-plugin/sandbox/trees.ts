// A designer's frame as a tree of components, and a layout of that tree back onto a copy of the frame.
import type { Box } from "../../studio/src/api/layers.ts";
import type { Tree } from "../messages.ts";
import { TYPE_KEY } from "./nodes.ts";

const NAMED: [RegExp, string][] = [
  [/button|btn/i, "button"],
  [/input|field|search/i, "text_input"],
  [/icon/i, "icon"],
  [/tab ?bar|tabs/i, "tab_bar"],
  [/bottom ?nav/i, "bottom_navigation"],
  [/toolbar|app ?bar|nav ?bar|header/i, "toolbar"],
  [/card/i, "card"],
  [/item|row/i, "list_item"],
  [/list/i, "list"],
];

export function imageHashOf(node: SceneNode) {
  const fills = "fills" in node && Array.isArray(node.fills) ? (node.fills as Paint[]) : [];
  const image = fills.find(
    (fill): fill is ImagePaint => fill.type === "IMAGE" && fill.visible !== false,
  );
  return image?.imageHash ?? undefined;
}

function typeOf(node: SceneNode) {
  if (node.type === "TEXT") return node.getPluginData(TYPE_KEY) || "text";
  const named =
    node.getPluginData(TYPE_KEY) || NAMED.find(([pattern]) => pattern.test(node.name))?.[1];
  if (named) return named;
  if (imageHashOf(node)) return "image";
  return Math.max(node.width, node.height) <= 48 ? "icon" : "container";
}

/** An instance's parts can't be moved, and a group's or an icon's belong together. */
const isOpen = (node: SceneNode): node is FrameNode =>
  node.type === "FRAME" && typeOf(node) !== "icon";

/** Each id is the way to its node, such as "0.2.1", so it finds the same node in a copy. */
export function treeOf(node: SceneNode, id = "0", x = 0, y = 0): Tree {
  const box = { x, y, width: Math.max(node.width, 1), height: Math.max(node.height, 1) };
  const type = id === "0" ? "screen" : typeOf(node);
  const inside = isOpen(node) || (id === "0" && "children" in node) ? node.children : [];
  const children = inside.flatMap((child, k) =>
    child.visible ? [treeOf(child, `${id}.${k}`, x + child.x, y + child.y)] : [],
  );
  return {
    id,
    type,
    box,
    children,
    text: node.type === "TEXT" ? node.characters.slice(0, 1000) : undefined,
  };
}

export function arrange(node: SceneNode, layout: Tree, within?: Box) {
  const { x, y, width, height } = layout.box;
  if (layout.children?.length && node.type === "FRAME") node.layoutMode = "NONE";
  if (within) {
    // Words and icons keep their size, and take the middle of their new place.
    const keepsSize = node.type === "TEXT" || layout.type === "icon";
    if (!keepsSize && "resize" in node) node.resize(width, height);
    node.x = x - within.x + (width - node.width) / 2;
    node.y = y - within.y + (height - node.height) / 2;
  }
  for (const child of layout.children ?? []) {
    const own = "children" in node && node.children[Number(child.id.split(".").pop())];
    if (own) arrange(own, child, layout.box);
  }
}
