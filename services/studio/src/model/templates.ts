// New parts, in the look that `design/inference/themed.py` gives to those of a sketch.
import type { NamedIconJson, SizingJson } from "../generated/wirelift/v1/design_pb.ts";
import { freshId } from "./ids.ts";
import type { Part } from "./tree.ts";
import { isBar, isButton, isField, isPicture, isText, isToggle, titleOf } from "./vocabulary.ts";

export const TEXT_STYLES = [
  { name: "caption", size: 12, lineHeight: 16 },
  { name: "small", size: 14, lineHeight: 20 },
  { name: "body", size: 16, lineHeight: 24 },
  { name: "label", size: 16, lineHeight: 24, bold: true },
  { name: "heading", size: 20, lineHeight: 28, bold: true },
  { name: "title", size: 28, lineHeight: 36, bold: true },
];

/** The colours that a theme gives. */
export const ROLES = [
  "text",
  "muted",
  "faint",
  "line",
  "wash",
  "surface",
  "background",
  "accent",
  "on-accent",
  "tint",
  "link",
];

const drawn = (name: string, path: string) => ({
  name,
  shapes: [{ path, stroke: "currentColor", strokeWidth: 2 }],
});
export const FIELD_ICONS: Record<string, NamedIconJson> = {
  dropdown: drawn("chevron-down", "M6 9l6 6 6-6"),
  stepper: drawn("selector", "M8 9l4-4 4 4M8 15l4 4 4-4"),
  date_picker: drawn(
    "calendar",
    "M6 5h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2V7a2 2 0 0 1 2-2zM4 11h16M8 3v4M16 3v4",
  ),
};

export const FILL: SizingJson = { mode: "fill", value: 1 };
export const fixed = (value: number): SizingJson => ({ mode: "fixed", value });
export const edges = (down: number, across: number) => ({
  top: down,
  right: across,
  bottom: down,
  left: across,
});

type Template = Omit<Part, "id" | "type">;

const sized = (width: number, height = width) => ({ width: fixed(width), height: fixed(height) });
const ruled = (side: string) => ({ stroke: "line", strokeWidth: 1, sides: [side] });
const PANEL: Template = {
  width: FILL,
  height: { least: 80 },
  stack: { gap: 12, padding: edges(16, 16) },
  surface: { fill: "surface", stroke: "line", strokeWidth: 1, radius: 14 },
};
const ROW: Template = {
  width: FILL,
  height: { least: 56 },
  stack: { direction: "row", gap: 12, align: "center", padding: edges(4, 16) },
};
const OTHERS: Record<string, Template> = {
  text: { textStyle: "body", color: "text" },
  paragraph: { textStyle: "body", color: "text", width: FILL },
  heading: { textStyle: "heading", color: "text" },
  link: { textStyle: "body", color: "link" },
  icon: { ...sized(24), color: "text" },
  avatar: { ...sized(48), surface: { fill: "tint", radius: 999 } },
  background_image: {
    width: FILL,
    height: FILL,
    anchor: { behind: true },
    surface: { fill: "wash" },
  },
  divider: { width: FILL, height: fixed(1), surface: { fill: "line" } },
  slider: { width: FILL, height: fixed(24) },
  rating: sized(120, 24),
  pager_indicator: sized(48, 16),
  group: { stack: { gap: 8 } },
  list: { width: FILL, height: { least: 56 } },
  list_item: { ...ROW, surface: ruled("bottom") },
  table: { ...PANEL, height: { least: 160 } },
  status_bar: { ...ROW, height: { least: 24 } },
};

export const emphasised = (emphasis: string) =>
  emphasis === "primary" ? { fill: "accent", color: "on-accent" } : { fill: "tint", color: "link" };

/** The words and icons of a control, set as its type has them. */
export function captioned(type: string, content: Part[]): Part[] {
  const [textStyle, color] = isField(type)
    ? ["body", "muted"]
    : type === "chip"
      ? ["small", "text"]
      : isButton(type)
        ? ["label", "link"]
        : ["body", "text"];
  return content.map(({ id, type: own, text, icon, ink, width, height, doubtful, filler }) => {
    const kept = { id, text, icon, ink, doubtful, filler, color };
    if (own === "icon") return { ...kept, type: own, ...sized(20) };
    if (!text) return { ...kept, type: "text", width, height };
    const words = { ...kept, type: "text", textStyle, textAlign: isButton(type) ? "center" : "" };
    if (!isField(type)) return words;
    return { ...words, width: { ...FILL, least: 24 }, oneLine: type !== "text_area" };
  });
}

function control(type: string, content: Part[]): Template {
  const children = captioned(type, content);
  const row = { direction: "row", gap: 8, align: "center" };
  if (isToggle(type)) {
    const mark = {
      id: freshId(),
      type: "mark",
      ...(type === "switch" ? sized(44, 26) : sized(20)),
    };
    return { stack: { ...row, gap: 12 }, children: [mark, ...children] };
  }
  if (isButton(type)) {
    const isChip = type === "chip";
    return {
      height: { least: isChip ? 32 : 48 },
      stack: { ...row, justify: "center", padding: edges(4, isChip ? 12 : 16) },
      surface: isChip ? { fill: "wash", radius: 999 } : { fill: "tint", radius: 10 },
      emphasis: isChip ? "" : "secondary",
      children,
    };
  }
  const [isArea, icon] = [type === "text_area", FIELD_ICONS[type]?.name];
  if (icon) children.push(...captioned(type, [{ id: freshId(), type: "icon", icon }]));
  const justify = icon && !content.length ? "end" : "";
  return {
    width: FILL,
    height: { least: isArea ? 96 : 48 },
    stack: { ...row, justify, align: isArea ? "" : "center", padding: edges(isArea ? 12 : 4, 12) },
    surface: { fill: "surface", stroke: "faint", strokeWidth: 1, radius: 10 },
    children,
  };
}

/** `content` is a control's words and icons. */
export function template(type: string, content: Part[] = []): Template {
  if (isButton(type) || isField(type) || isToggle(type)) return control(type, content);
  if (Object.hasOwn(OTHERS, type)) return OTHERS[type] as Template;
  if (isPicture(type))
    return { width: FILL, height: fixed(160), surface: { fill: "wash", radius: 10 } };
  if (!isBar(type)) return PANEL;
  const isLow = type === "bottom_navigation" || type === "button_bar";
  return {
    ...ROW,
    stack: { ...ROW.stack, justify: "between" },
    surface: { fill: "surface", ...ruled(isLow ? "top" : "bottom") },
  };
}

export function newPart(type: string): Part {
  const text = titleOf(type);
  const caption = type === "switch" ? [] : [{ id: freshId(), type: "text", text }];
  return { ...template(type, caption), id: freshId(), type, ...(isText(type) && { text }) };
}

export const newScreen = (width: number, height: number): Part => ({
  id: freshId(),
  type: "screen",
  ...sized(width, height),
  stack: { gap: 16, padding: edges(16, 16) },
  surface: { fill: "background" },
});
