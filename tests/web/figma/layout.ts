// Figma's layout rules in CSS, so that Chromium gives the nodes their boxes and paints them.
//
// Unlike in plain flexbox, what hugs never shrinks, what fills takes an equal share and adds nothing
// to a parent that hugs, and words that hug have a whole width.
import type { Node } from "./nodes.ts";

type Css = Record<string, string | number | false | undefined>;
type Color = { r: number; g: number; b: number; a?: number };

const PLACES = { MIN: "start", CENTER: "center", MAX: "end", SPACE_BETWEEN: "space-between" };
const TRACKS = { HUG: () => "auto", FIXED: (n) => `${n}px`, FLEX: (n) => `minmax(0, ${n}fr)` };
const px = (size: number | null) => (size === null ? undefined : `${size}px`);
const rgba = ({ r, g, b, a = 1 }: Color, opacity = 1) =>
  `rgb(${r * 255} ${g * 255} ${b * 255} / ${a * opacity})`;
const solidOf = ([paint]) => paint && rgba(paint.color, paint.opacity);

export const imageUrls = new Map<string, string>();

/** The upright box around a node of this size. */
export function bounds([[a, b], [c, d]], width: number, height: number) {
  return [Math.abs(a * width) + Math.abs(b * height), Math.abs(c * width) + Math.abs(d * height)];
}

function held(node: Node, axis: number, size: number): Css {
  const [before, after, side] = axis ? ["top", "bottom", "height"] : ["left", "right", "width"];
  const [at, room] = [node.at[axis], node.room[axis]];
  const end = px(room - at - size);
  const constraint = node.own.constraints?.[axis ? "vertical" : "horizontal"];
  if (constraint === "MAX") return { [after]: end };
  if (constraint === "STRETCH") return { [before]: px(at), [after]: end, [side]: "auto" };
  if (constraint === "CENTER") return { [before]: `calc(50% + ${at - room / 2}px)` };
  if (constraint !== "SCALE") return { [before]: px(at) };
  return { [before]: `${(100 * at) / room}%`, [side]: `${(100 * size) / room}%` };
}

function placement(node: Node): Css {
  const { own, modes } = node;
  const [width, height] = bounds(node.turn, ...node.size);
  const direction = node.parent?.own.layoutMode;
  const hugged =
    node.type === "TEXT" ? "calc-size(max-content, round(up, size, 1px))" : "max-content";
  const css: Css = {
    position: "relative",
    display: !own.visible && "none",
    flex: "none",
    width: { FIXED: px(width), HUG: hugged, FILL: "100%" }[modes[0]],
    height: modes[1] === "FIXED" && px(height),
    contain: modes[0] === "FILL" && "inline-size",
    "min-width": px(own.minWidth ?? 0),
    "max-width": px(own.maxWidth),
    "min-height": px(own.minHeight ?? 0),
    "max-height": px(own.maxHeight),
  };
  if (own.targetAspectRatio && modes[0] === "FILL") {
    Object.assign(css, { height: "auto", "aspect-ratio": width / height });
  }
  if (!node.isInFlow) {
    return { ...css, position: "absolute", ...held(node, 0, width), ...held(node, 1, height) };
  }
  if (direction === "GRID") {
    css["grid-area"] = `${own.gridRowAnchorIndex + 1} / ${own.gridColumnAnchorIndex + 1}`;
    css["align-self"] = PLACES[own.gridChildVerticalAlign] ?? "start";
  }
  if (direction !== "GRID" && modes[Number(direction === "VERTICAL")] === "FILL")
    css.flex = "1 1 0";
  if (direction !== "VERTICAL" && modes[1] === "FILL") css["align-self"] = "stretch";
  return css;
}

function stacking({ own, nodes }: Node): Css {
  if (!own.layoutMode || own.layoutMode === "NONE") return {};
  const padding = ["Top", "Right", "Bottom", "Left"].map((side) => px(own[`padding${side}`]));
  const tracks = (sizes) => sizes.map(({ type, value }) => TRACKS[type](value ?? 1)).join(" ");
  if (own.layoutMode === "GRID") {
    return {
      display: "grid",
      padding: padding.join(" "),
      gap: `${own.gridRowGap}px ${own.gridColumnGap}px`,
      "grid-template-columns": tracks(own.gridColumnSizes),
      "grid-template-rows": tracks(own.gridRowSizes),
      "align-content": "start",
    };
  }
  const isSpread = own.primaryAxisAlignItems === "SPACE_BETWEEN";
  const isAlone = nodes.filter((child) => child.isInFlow).length === 1;
  const gap = isSpread ? 0 : own.itemSpacing;
  return {
    display: "flex",
    padding: padding.join(" "),
    "flex-direction": own.layoutMode === "VERTICAL" ? "column" : "row",
    "flex-wrap": own.layoutWrap === "WRAP" ? "wrap" : "nowrap",
    gap: `${own.layoutMode === "VERTICAL" ? gap : own.counterAxisSpacing}px ${gap}px`,
    "justify-content": isSpread && isAlone ? "center" : PLACES[own.primaryAxisAlignItems],
    "align-items": PLACES[own.counterAxisAlignItems],
    "align-content": own.layoutWrap === "WRAP" && PLACES[own.counterAxisAlignItems],
  };
}

function lettering({ own, modes }: Node): Css {
  const { fontName, fontSize, lineHeight, maxLines } = own;
  const leading = lineHeight.unit === "PIXELS" ? lineHeight.value : Math.round(fontSize * 1.21);
  const weight = fontName.style === "Regular" ? 400 : 600;
  return {
    font: `${weight} ${fontSize}px / ${leading}px "${fontName.family}"`,
    color: solidOf(own.fills),
    "text-rendering": "geometricPrecision",
    "text-align": own.textAlignHorizontal.toLowerCase(),
    "white-space": modes[0] === "HUG" && !own.maxWidth ? "pre" : "pre-wrap",
    "overflow-wrap": "anywhere",
    ...(maxLines && { "max-height": px(maxLines * leading), overflow: "hidden" }),
  };
}

function background(paint, [width, height]) {
  if (paint.type === "IMAGE") return `url(${imageUrls.get(paint.imageHash)}) center / cover`;
  if (paint.type === "SOLID") return `linear-gradient(${solidOf([paint])} 0 0)`;
  const [[across, down]] = paint.gradientTransform;
  const stops = paint.gradientStops.map(({ color }) => rgba(color));
  return `linear-gradient(${Math.atan2(across / width, -down / height)}rad, ${stops})`;
}

function painting({ own, type, size }: Node): Css {
  if (type === "VECTOR") {
    return { fill: solidOf(own.fills) ?? "none", stroke: solidOf(own.strokes) ?? "none" };
  }
  const line = own.strokes && solidOf(own.strokes);
  const outline = [
    `0 ${own.strokeTopWeight}px`,
    `-${own.strokeRightWeight}px 0`,
    `0 -${own.strokeBottomWeight}px`,
    `${own.strokeLeftWeight}px 0`,
  ].flatMap((offsets) => (line ? [`inset ${offsets} ${line}`] : []));
  const shadows = own.effects.map(
    ({ offset: { x, y }, radius, spread = 0, color }) =>
      `${x}px ${y}px ${radius}px ${spread}px ${rgba(color)}`,
  );
  return {
    background: own.fills
      ?.map((paint) => background(paint, size))
      .reverse()
      .join(),
    "box-shadow": [...outline, ...shadows].join(),
    "border-radius": px(own.cornerRadius ?? 0),
    overflow: own.clipsContent && "clip",
  };
}

const text = (css: Css) =>
  Object.entries(css)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}:${value}`)
    .join(";");

/** The outer element is the node's place in its parent, and the inner one holds its children. */
export function restyle(node: Node) {
  const { own, modes, outer, inner } = node;
  const heights = {
    FIXED: { height: "100%" },
    HUG: { "min-height": px(own.minHeight), "max-height": px(own.maxHeight) },
    FILL: { height: "0px", "min-height": "100%" },
  };
  const content = node.type === "TEXT" ? lettering(node) : { ...stacking(node), ...painting(node) };
  outer.style.cssText = text(placement(node));
  inner.style.cssText = text({
    position: "relative",
    "box-sizing": "border-box",
    ...heights[modes[1]],
    ...content,
  });
  if (node.type === "TEXT") inner.textContent = own.characters;
  if (node.type === "VECTOR") inner.innerHTML = own.markup ?? "";
}
