// A part's properties as CSS. It mirrors the HTML export's `exports/flow/css.py`, and a test in a
// browser holds the two to the same picture.
import type { EdgesJson, SizingJson, StackJson } from "../generated/wirelift/v1/design_pb.ts";
import type { Part, Styles } from "../model/tree.ts";

export type Css = Record<string, string | undefined>;

const PLACES: Record<string, string> = {
  "": "flex-start",
  center: "center",
  end: "flex-end",
  between: "space-between",
};
const TEXT_ALIGNS: Record<string, string> = { center: "center", end: "right" };
const OUTLINES: Record<string, (width: string) => string> = {
  top: (width) => `0 ${width}`,
  bottom: (width) => `0 -${width}`,
  left: (width) => `${width} 0`,
  right: (width) => `-${width} 0`,
};
const TABLE_ROW = 40; // points

type Points = number | string | undefined;

export const px = (points: Points = 0) => `${points}px`;
const pxIfAny = (points: Points) => (points ? px(points) : undefined);
export const color = (name?: string) => (name ? `var(--color-${name})` : undefined);
const edges = (room?: EdgesJson) =>
  room && [room.top, room.right, room.bottom, room.left].map(px).join(" ");
const allBut = (a: Points, b: Points) => `calc(100% - ${px(a)} - ${px(b)})`;
const shareOf = (sizing: SizingJson) => Math.max(Number(sizing.value ?? 1), 1);
const stretches = (stack: StackJson) => !stack.direction && !stack.align;

export const colorVariables = ({ colors = [] }: Styles): Css =>
  Object.fromEntries(colors.map(({ name, value }) => [`--color-${name}`, value]));

/** A screen has no parent. */
export function declarations(part: Part, parent: StackJson | undefined, styles: Styles): Css {
  return {
    ...stackOf(part),
    ...(parent && placement(part, parent)),
    ...surfaceOf(part),
    ...(part.text && wordsOf(part, styles)),
  };
}

function stackOf({ stack = {}, children = [] }: Part): Css {
  const css: Css = { padding: edges(stack.padding) };
  if (children.some((child) => !child.anchor)) {
    const hasLines = stack.direction === "grid" || (stack.direction === "row" && stack.wrap);
    Object.assign(css, stack.direction === "grid" ? gridOf(stack) : flexOf(stack));
    css.alignItems = stretches(stack) ? undefined : PLACES[stack.align ?? ""];
    css.gap = `${px(hasLines ? stack.lineGap : stack.gap)} ${px(stack.gap)}`;
  }
  const holdsFloats = children.some((child) => child.anchor);
  return holdsFloats ? { ...css, position: "relative", isolation: "isolate" } : css;
}

const flexOf = (stack: StackJson): Css => ({
  display: "flex",
  flexDirection: stack.direction ? undefined : "column",
  flexWrap: stack.direction && stack.wrap ? "wrap" : undefined,
  justifyContent: stack.justify && PLACES[stack.justify],
});

const gridOf = ({ columns, leastColumn }: StackJson): Css => ({
  display: "grid",
  gridTemplateColumns: leastColumn
    ? `repeat(auto-fill, minmax(min(${px(leastColumn)}, 100%), 1fr))`
    : `repeat(${columns}, minmax(0, 1fr))`,
});

export function placement(part: Part, parent: StackJson): Css {
  const { width = {}, height = {}, ratio, dock } = part;
  const limits = {
    minWidth: pxIfAny(width.least),
    maxWidth: pxIfAny(width.most),
    minHeight: pxIfAny(height.least),
    maxHeight: pxIfAny(height.most),
    aspectRatio: ratio && height.mode !== "fixed" ? String(ratio) : undefined,
  };
  if (part.anchor) return { ...floating(part), ...limits };
  return {
    ...(dock && { position: "sticky", [dock]: "0", zIndex: "1" }),
    ...widthOf(part, parent),
    ...heightOf(part, parent),
    ...limits,
    margin: edges(part.margin),
  };
}

function widthOf({ width = {}, margin = {}, ratio }: Part, parent: StackJson): Css {
  const [isInRow, isInGrid] = [parent.direction === "row", parent.direction === "grid"];
  if (width.mode === "fixed") return { width: px(width.value), ...(isInRow && { flex: "none" }) };
  if (!width.mode && stretches(parent)) return { alignSelf: "flex-start" };
  if (!width.mode) return isInGrid ? { justifySelf: "start" } : {};
  if (isInRow) return { flex: `${shareOf(width)} 1 0` };
  if (isInGrid || ratio || (parent.align && (width.most || width.least))) {
    return { width: allBut(margin.left, margin.right) };
  }
  return stretches(parent) ? {} : { alignSelf: "stretch" };
}

function heightOf({ height = {}, ratio, oneLine }: Part, parent: StackJson): Css {
  if (height.mode === "fill") {
    return parent.direction ? { alignSelf: "stretch" } : { flex: `${shareOf(height)} 0 auto` };
  }
  const isFixed = height.mode === "fixed";
  const couldShrink = !parent.direction && (isFixed || height.least || ratio || oneLine);
  return { ...(isFixed && { height: px(height.value) }), ...(couldShrink && { flex: "0 0 auto" }) };
}

function floating({ anchor = {}, margin = {}, width = {}, height = {} }: Part): Css {
  const css: Css = { position: "absolute", zIndex: anchor.behind ? "-1" : "2" };
  for (const [size, sizing, place, start, end, centring] of [
    ["width", width, anchor.across, "left", "right", "marginInline"],
    ["height", height, anchor.down, "top", "bottom", "marginBlock"],
  ] as const) {
    if (place !== "end") css[start] = px(margin[start]);
    if (place) css[end] = px(margin[end]);
    if (place === "center") Object.assign(css, { [centring]: "auto", [size]: "fit-content" });
    if (sizing.mode === "fixed") css[size] = px(sizing.value);
    if (sizing.mode === "fill") css[size] = allBut(margin[start], margin[end]);
  }
  return css;
}

function surfaceOf({ surface = {}, type, children, picture }: Part): Css {
  const { fill, radius, stroke, strokeWidth, sides = [], gradient, shadow } = surface;
  const width = px(strokeWidth);
  const offsets = sides.length ? sides.map((side) => OUTLINES[side]?.(width)) : [`0 0 0 ${width}`];
  // A border would take room, and the design's outline takes none.
  const shadows = stroke && strokeWidth ? offsets.map((at) => `inset ${at} ${color(stroke)}`) : [];
  if (shadow?.color) {
    const sizes = [shadow.x, shadow.y, shadow.blur, shadow.spread].map(px).join(" ");
    shadows.push(`${sizes} ${color(shadow.color)}`);
  }
  const rule = `transparent 0 ${px(TABLE_ROW - 1)}, ${color("line")} 0 ${px(TABLE_ROW)}`;
  const isBareTable = type === "table" && !children?.length && !picture;
  return {
    backgroundColor: color(fill),
    backgroundImage: gradient?.colors
      ? `linear-gradient(${gradient.angle ?? 0}deg, ${gradient.colors.map(color).join()})`
      : isBareTable
        ? `repeating-linear-gradient(${rule})`
        : undefined,
    borderRadius: pxIfAny(radius),
    boxShadow: shadows.join() || undefined,
  };
}

export function wordsOf(part: Part, { textStyles }: Styles): Css {
  const { size, lineHeight, bold, font } = textStyles?.find((s) => s.name === part.textStyle) ?? {};
  const hasBreaks = part.text?.includes("\n");
  return {
    fontFamily: font && `"${font}", Inter, sans-serif`,
    fontSize: pxIfAny(size),
    fontWeight: bold ? "600" : undefined,
    lineHeight: pxIfAny(lineHeight),
    color: color(part.color),
    textAlign: TEXT_ALIGNS[part.textAlign ?? ""],
    whiteSpace: hasBreaks ? "pre-line" : undefined,
    ...(part.oneLine && {
      whiteSpace: hasBreaks ? "pre" : "nowrap",
      overflow: "hidden",
      textOverflow: "ellipsis",
    }),
  };
}
