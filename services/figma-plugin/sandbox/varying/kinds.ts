// What a designer's layer is, as far as its name and its shape tell.
import { TYPE_KEY } from "../auto_layout.ts";
import { boxInFrame, isUpright } from "../geometry.ts";
import { imagePaintOf } from "../images.ts";

const NAMED: [RegExp, string][] = [
  [/\b(button|btn|cta)\b/, "button"],
  [/\b(chip|tag|pill)\b/, "chip"],
  [/\b(checkbox|check box)\b/, "checkbox"],
  [/\b(switch|toggle)\b/, "switch"],
  [/\b(dropdown|select)\b/, "dropdown"],
  [/\b(input|text ?field|search)\b/, "text_input"],
  [/\b(bottom ?nav(igation)?|tab ?bar)\b/, "bottom_navigation"],
  [/\btabs\b/, "tab_bar"],
  [/\bstatus ?bar\b/, "status_bar"],
  [/\b(tool ?bar|app ?bar|nav ?bar|top ?bar)\b/, "toolbar"],
  [/\bcard\b/, "card"],
  [/\b(list ?item|cell)\b/, "list_item"],
];
// In points.
const THICKEST_LINE = 3;
const LARGEST_ICON = 48;
const LARGEST_AVATAR = 72;
const TALLEST_CONTROL = 72;

export const FIELDS = ["text_input", "text_area", "dropdown", "date_picker", "stepper"];
/** Their insides are never rearranged. */
export const CONTROLS = [
  ...FIELDS,
  ...["button", "secondary_button", "chip", "checkbox", "radio_button", "switch"],
];

export const visibleIn = (node: SceneNode) =>
  "children" in node ? node.children.filter((child) => child.visible) : [];

export const hasWords = (node: SceneNode): boolean =>
  node.type === "TEXT" ? node.characters.trim() !== "" : visibleIn(node).some(hasWords);

const shows = (items: readonly { visible?: boolean }[] | symbol) =>
  typeof items === "symbol" || items.some((item) => item.visible !== false);

export const hasFill = (node: SceneNode) => "fills" in node && shows(node.fills);
export const hasStroke = (node: SceneNode) => "strokes" in node && shows(node.strokes);

/** It only holds its children, so nothing is lost if they are held by something else. */
export const isPlain = (node: SceneNode) =>
  !(hasFill(node) || hasStroke(node)) &&
  !("effects" in node && shows(node.effects)) &&
  !("opacity" in node && node.opacity < 1) &&
  !("reactions" in node && node.reactions.length);

/** Its children may move. A mask would then cover others. */
export const canOpen = (node: SceneNode) =>
  isUpright(node) &&
  visibleIn(node).length > 0 &&
  !visibleIn(node).some((child) => "isMask" in child && child.isMask);

export function namedType(node: SceneNode) {
  const words = node.name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/_/g, " ")
    .toLowerCase();
  const type = NAMED.find(([pattern]) => pattern.test(words))?.[1];
  // A "Search results" or a "Button group" is no control.
  return type && CONTROLS.includes(type) && node.height > TALLEST_CONTROL ? undefined : type;
}

/** `isLeaf` says that nothing is read inside it. */
export function typeOf(node: SceneNode, isLeaf: boolean) {
  const own = node.getPluginData(TYPE_KEY);
  if (own && own !== "screen") return own;
  if (node.type === "TEXT" && hasWords(node)) return "text";
  const { width, height } = boxInFrame(node);
  if (isLeaf && Math.min(width, height) <= THICKEST_LINE) return "divider";
  if (imagePaintOf(node)) return Math.max(width, height) < LARGEST_AVATAR ? "avatar" : "image";
  if (isLeaf && !hasWords(node) && Math.max(width, height) <= LARGEST_ICON) return "icon";
  return namedType(node) ?? "container";
}

/** Those whose letters the server can measure. It measures any other as Inter. */
const KNOWN_FAMILIES = ["Roboto", "Open Sans", "Arimo", "Noto Serif", "Roboto Mono"];
const USUAL_LEADING = 1.21;

/** As its first letter is set. */
export function letteringOf(text: TextNode) {
  const size = text.getRangeFontSize(0, 1) as number;
  const leading = text.getRangeLineHeight(0, 1) as LineHeight;
  const { family } = text.getRangeFontName(0, 1) as FontName;
  const lineHeight =
    leading.unit === "AUTO"
      ? Math.round(size * USUAL_LEADING)
      : leading.value * (leading.unit === "PERCENT" ? size / 100 : 1);
  return {
    size,
    lineHeight: Math.max(lineHeight, 1),
    bold: (text.getRangeFontWeight(0, 1) as number) >= 600,
    font: KNOWN_FAMILIES.includes(family) ? family : "",
  };
}

export const ROOT = "0";

/** What was read of a frame. Each id is the way to its layer, such as "0.2.1", in any copy too. */
export class Inventory {
  /** All that every variation must have. */
  readonly required = new Set<string>();
  /** These move as they are. */
  readonly whole = new Set<string>();
  /** The frames and groups whose children were read. */
  readonly opened = new Set([ROOT]);
}

export function childrenWithIds(node: SceneNode, id: string): [SceneNode, string][] {
  const all = "children" in node ? node.children : [];
  return all.flatMap((child, index) => (child.visible ? [[child, `${id}.${index}`]] : []));
}
