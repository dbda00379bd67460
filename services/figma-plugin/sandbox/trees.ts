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
  if (node.type === "LINE") return "divider";
  if (imageHashOf(node)) return "image";
  return Math.max(node.width, node.height) <= 48 ? "icon" : "container";
}

/** An instance's parts can't be moved, and a group's or an icon's belong together. */
const isOpen = (node: SceneNode): node is FrameNode =>
  node.type === "FRAME" && typeOf(node) !== "icon";

/** Upright around the node. Its own x and y are of a corner that turns with it. */
function boxOf(node: SceneNode): Box {
  const turn = (("rotation" in node ? node.rotation : 0) * Math.PI) / 180;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  const xs = [0, node.width * cos, node.height * sin, node.width * cos + node.height * sin];
  const ys = [0, -node.width * sin, node.height * cos, node.height * cos - node.width * sin];
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return {
    x: node.x + left,
    y: node.y + top,
    width: Math.max(...xs) - left,
    height: Math.max(...ys) - top,
  };
}

/** Each id is the way to its node, such as "0.2.1", so it finds the same node in a copy. */
export function treeOf(node: SceneNode, id = "0", x = 0, y = 0): Tree {
  const { width, height } = boxOf(node);
  const box = { x, y, width: Math.max(width, 1), height: Math.max(height, 1) };
  const type = id === "0" ? "screen" : typeOf(node);
  const inside = isOpen(node) || (id === "0" && "children" in node) ? node.children : [];
  const children = inside.flatMap((child, k) =>
    child.visible ? [treeOf(child, `${id}.${k}`, x + boxOf(child).x, y + boxOf(child).y)] : [],
  );
  return {
    id,
    type,
    box,
    children,
    text: node.type === "TEXT" ? node.characters.slice(0, 1000) : undefined,
  };
}

function resize(node: SceneNode, width: number, height: number) {
  // Figma takes no other height for a line, and a frame's constraints would stretch what we place.
  if (node.type === "LINE") node.resize(width, 0);
  else if (isOpen(node)) node.resizeWithoutConstraints(width, height);
  else if ("resize" in node) node.resize(width, height);
}

export function arrange(node: SceneNode, layout: Tree, within?: Box) {
  const { x, y, width, height } = layout.box;
  if (layout.children?.length && node.type === "FRAME") node.layoutMode = "NONE";
  if (within) {
    // Words, icons and what is turned keep their size, and take the middle of their new place.
    const isTurned = "rotation" in node && Math.abs(node.rotation) > 0.5;
    if (node.type !== "TEXT" && layout.type !== "icon" && !isTurned) resize(node, width, height);
    const now = boxOf(node);
    node.x += x - within.x + (width - now.width) / 2 - now.x;
    node.y += y - within.y + (height - now.height) / 2 - now.y;
  }
  for (const child of layout.children ?? []) {
    const own = "children" in node && node.children[Number(child.id.split(".").pop())];
    if (own) arrange(own, child, layout.box);
  }
}
