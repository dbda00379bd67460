// A frame whose layers were placed by hand, as a tree of boxes.
import type { ComponentJson } from "../../../studio/src/generated/wirelift/v1/component_pb.ts";
import { boxOnPage, inkOnPage, overhang } from "../geometry.ts";
import {
  CONTROLS,
  canOpen,
  childrenWithIds,
  hasWords,
  type Inventory,
  isPlain,
  letteringOf,
  namedType,
  ROOT,
  typeOf,
} from "./kinds.ts";

type Item = { node: SceneNode; id: string; box: Rect; inside: Item[]; group?: SceneNode };

/** The layers keep their own paints, so these never show. A panel must only differ from its backdrop. */
const [LIGHT, DARK] = ["#ffffff", "#000000"];
const ALIGNMENTS: Record<string, string> = { CENTER: "center", RIGHT: "right" };
const LEAST_SIDE = 1;
const TOLERANCE = 1; // points
const TALLEST_BUTTON = 64;
const OFF_CENTRE = 4;

const area = ({ box }: Item) => box.width * box.height;
const isOpenFrame = (node: SceneNode) => node.type === "FRAME" && canOpen(node) && hasWords(node);

/** A plain group gives its place to its children. One with no words is a drawing. */
function itemsIn(parent: SceneNode, id: string, inventory: Inventory): Item[] {
  inventory.opened.add(id);
  return childrenWithIds(parent, id).flatMap(([node, key]): Item[] => {
    if (node.type === "GROUP" && isPlain(node) && canOpen(node) && hasWords(node)) {
      return itemsIn(node, key, inventory).map((item, index) =>
        index ? item : { group: node, ...item },
      );
    }
    const inside = isOpenFrame(node) ? nested(itemsIn(node, key, inventory)) : [];
    return [{ node, id: key, box: inkOnPage(node), inside }];
  });
}

/** What lies on a shape goes into it, so that the two move together. */
function nested(items: Item[]) {
  return items.filter((item, index) => {
    const [holder] = items
      .slice(0, index)
      .filter((under) => !hasWords(under.node) && overhang(item.box, under.box) <= TOLERANCE)
      .reverse()
      .sort((a, b) => area(a) - area(b));
    holder?.inside.push(item);
    return !holder;
  });
}

function typeOfItem({ node, group, box, inside }: Item) {
  const type = typeOf(node, !inside.length);
  if (type !== "container" || !inside.length) return type;
  const [only, ...others] = inside as [Item, ...Item[]];
  const offCentre = only.box.x + only.box.width / 2 - (box.x + box.width / 2);
  const isCaptioned =
    only.node.type === "TEXT" && !others.length && Math.abs(offCentre) < OFF_CENTRE;
  const isButton = isCaptioned && box.height <= TALLEST_BUTTON && !isPlain(node);
  return (group && namedType(group)) ?? (isButton ? "button" : type);
}

/** The server boxes words line by line, and Figma doesn't say where it broke them. */
function withLineBreaks(text: TextNode, ink: Rect) {
  const paragraphs = text.characters.trim().split(/[\n\u2028]/);
  const lines = Math.ceil(ink.height / letteringOf(text).lineHeight - 0.1);
  if (lines <= paragraphs.length) return paragraphs.join("\n");
  const letters = Math.ceil(text.characters.length / lines);
  const line = new RegExp(`(.{${letters}}\\S*) `, "g");
  return paragraphs.map((paragraph) => paragraph.replace(line, "$1\n")).join("\n");
}

export function treeOf(root: FrameNode, inventory: Inventory): ComponentJson {
  const origin = boxOnPage(root);

  function read(item: Item, backdrop: string): ComponentJson {
    const { node, id, inside } = item;
    const type = typeOfItem(item);
    const box = {
      x: item.box.x - origin.x,
      y: item.box.y - origin.y,
      width: Math.max(item.box.width, LEAST_SIDE),
      height: Math.max(item.box.height, LEAST_SIDE),
    };
    if (node.type === "TEXT" && hasWords(node)) {
      const { size, bold, font } = letteringOf(node);
      const align = ALIGNMENTS[node.textAlignHorizontal] ?? "left";
      const style = { fontSize: size, bold, font, align, color: DARK };
      inventory.required.add(id);
      return { id, type, box, style, text: withLineBreaks(node, item.box) };
    }
    const isUnseen = isOpenFrame(node) && isPlain(node) && !CONTROLS.includes(type);
    if (!isUnseen) inventory.required.add(id);
    if (!inside.length) inventory.whole.add(id);
    // Words and icons can't hold anything.
    const holds = inside.length && ["icon", "divider", "text", "switch"].includes(type);
    const fill = isUnseen ? "" : backdrop === LIGHT ? DARK : LIGHT;
    const children = inside.map((child) => read(child, fill || backdrop));
    return { id, type: holds ? "container" : type, box, style: { fill }, children };
  }

  return {
    id: ROOT,
    type: "screen",
    box: { x: 0, y: 0, width: root.width, height: root.height },
    canvas: true,
    density: 1,
    style: { fill: LIGHT },
    children: nested(itemsIn(root, ROOT, inventory)).map((item) => read(item, LIGHT)),
  };
}
