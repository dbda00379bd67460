// A frame with auto layout as a design.
import type * as Design from "../../../studio/src/generated/wirelift/v1/design_pb.ts";
import { hasAutoLayout, type Sized } from "../auto_layout.ts";
import { boxInFrame } from "../geometry.ts";
import {
  CONTROLS,
  canOpen,
  childrenWithIds,
  FIELDS,
  hasFill,
  hasStroke,
  hasWords,
  type Inventory,
  isPlain,
  letteringOf,
  ROOT,
  typeOf,
  visibleIn,
} from "./kinds.ts";

type Element = Design.ElementJson;
type Frame = FrameNode | InstanceNode | ComponentNode;

/** A design must name these colours. The layers keep their own paints, so none is ever shown. */
const ROLES = "background surface wash line faint muted text accent on-accent tint link".split(" ");
const PLACES: Record<string, string> = { CENTER: "center", MAX: "end", RIGHT: "end" };
const SIDES = ["Top", "Right", "Bottom", "Left"] as const;
const LONGEST_TEXT = 10_000;

/** A design's grid has equal columns, and its children fill the cells in their order. */
function isEvenGrid(frame: Frame) {
  const [first, ...others] = frame.gridColumnSizes;
  const cells = visibleIn(frame).filter((child) => !floats(child)) as Sized[];
  return (
    first?.type === "FLEX" &&
    others.every(({ type, value }) => type === first.type && value === first.value) &&
    cells.every(
      (cell, index) =>
        cell.gridRowSpan * cell.gridColumnSpan === 1 &&
        cell.gridRowAnchorIndex * frame.gridColumnCount + cell.gridColumnAnchorIndex === index,
    )
  );
}

export function isStack(node: SceneNode): node is Frame {
  if (!hasAutoLayout(node) || !canOpen(node)) return false;
  const frame = node as Frame;
  if (frame.layoutMode === "GRID") return isEvenGrid(frame);
  const wrapsDown = frame.layoutMode === "VERTICAL" && frame.layoutWrap === "WRAP";
  return frame.itemSpacing >= 0 && !wrapsDown;
}

const floats = (node: SceneNode) => (node as Sized).layoutPositioning === "ABSOLUTE";

function stackOf(frame: Frame): Design.StackJson {
  const [top, right, bottom, left] = SIDES.map((side) => frame[`padding${side}`]);
  const padding = { top, right, bottom, left };
  if (frame.layoutMode === "GRID") {
    const gaps = { gap: frame.gridColumnGap, lineGap: frame.gridRowGap };
    return { direction: "grid", columns: frame.gridColumnCount, padding, ...gaps };
  }
  const isSpread = frame.primaryAxisAlignItems.startsWith("SPACE");
  const wrap = frame.layoutWrap === "WRAP";
  return {
    direction: frame.layoutMode === "HORIZONTAL" ? "row" : "",
    gap: isSpread ? 0 : frame.itemSpacing,
    lineGap: wrap ? Math.max(frame.counterAxisSpacing ?? 0, 0) : 0,
    padding,
    justify: isSpread ? "between" : PLACES[frame.primaryAxisAlignItems],
    align: PLACES[frame.counterAxisAlignItems],
    wrap,
  };
}

function sizesOf(node: Sized, canHug: boolean): Element {
  const box = boxInFrame(node);
  const sizing = (mode: string, size: number, least: number | null, most: number | null) =>
    mode === "FILL" || (mode === "HUG" && canHug)
      ? { mode: mode === "FILL" ? "fill" : "", value: 1, least: least ?? 0, most: most ?? 0 }
      : { mode: "fixed", value: size };
  const width = sizing(node.layoutSizingHorizontal, box.width, node.minWidth, node.maxWidth);
  if (width.mode === "fill" && "targetAspectRatio" in node && node.targetAspectRatio) {
    return { width, ratio: box.width / box.height };
  }
  return {
    width,
    height: sizing(node.layoutSizingVertical, box.height, node.minHeight, node.maxHeight),
  };
}

function floating(element: Element, node: SceneNode, parent: Frame, behind: boolean): Element {
  const { x, y, width, height } = boxInFrame(node);
  const { horizontal = "MIN", vertical = "MIN" } = "constraints" in node ? node.constraints : {};
  const spanning = (constraint: string) => constraint === "STRETCH" || constraint === "SCALE";
  return {
    ...element,
    ...(spanning(horizontal) && { width: { mode: "fill" } }),
    ...(spanning(vertical) && { height: { mode: "fill" } }),
    anchor: { across: PLACES[horizontal], down: PLACES[vertical], behind },
    margin: {
      top: y,
      right: parent.width - x - width,
      bottom: parent.height - y - height,
      left: x,
    },
  };
}

function surfaceOf(node: SceneNode): Design.SurfaceJson {
  const sides =
    "strokeTopWeight" in node ? SIDES.filter((side) => node[`stroke${side}Weight`] > 0) : [];
  const outline = {
    stroke: "line",
    strokeWidth: 1,
    sides: sides.length < SIDES.length ? sides.map((side) => side.toLowerCase()) : [],
  };
  return { fill: hasFill(node) ? "surface" : "", ...(hasStroke(node) && outline) };
}

const leavesOf = (element: Element): number =>
  element.children?.reduce((sum, child) => sum + leavesOf(child), 0) || 1;

const shapeOf = (element: Element): string =>
  element.text ? "text" : `${element.type}(${element.children?.map(shapeOf) ?? ""})`;

/** Says which siblings are alike, and which words name the field that follows them. */
function withRoles(siblings: Element[]): Element[] {
  const shapes = siblings.map(shapeOf);
  return siblings.map((element, index) => {
    const [shape, next] = [shapes[index] as string, siblings[index + 1]];
    const isItem = leavesOf(element) > 1 && !CONTROLS.includes(element.type ?? "");
    if (isItem && shapes.indexOf(shape) !== shapes.lastIndexOf(shape)) {
      return { ...element, repeat: `item-${shapes.indexOf(shape)}` };
    }
    const isCaption = element.type === "text" && FIELDS.includes(next?.type ?? "");
    return isCaption ? { ...element, labels: next?.id } : element;
  });
}

/** A fixed bar lies in the screen's padding, where a design has it in the stack. */
function withDocks(screen: Element, frame: FrameNode): Element {
  const ids = childrenWithIds(frame, ROOT);
  const firstFixed = frame.children.length - frame.numberOfFixedChildren;
  const padding = { top: 0, bottom: 0, ...screen.stack?.padding } as Record<string, number>;
  const bars: Record<string, Element[]> = { top: [], bottom: [] };
  const rest = (screen.children ?? []).filter((element) => {
    const node = ids.find(([, id]) => id === element.id)?.[0];
    const dock = element.anchor?.down === "end" ? "bottom" : "top";
    const room = (node?.height ?? 0) + frame.itemSpacing;
    const isBar = node && floats(node) && frame.children.indexOf(node) >= firstFixed;
    if (!isBar || element.width?.mode !== "fill" || (padding[dock] as number) < room - 1)
      return true;
    padding[dock] = Math.max((padding[dock] as number) - room, 0);
    bars[dock]?.push({ ...element, dock, anchor: undefined, margin: undefined });
    return false;
  });
  const children = [...(bars.top ?? []), ...rest, ...(bars.bottom ?? [])];
  return { ...screen, stack: { ...screen.stack, padding }, children };
}

export function designOf(root: FrameNode, inventory: Inventory): Design.DesignJson {
  const textStyles = new Map<string, Design.TextStyleJson>();

  function words(text: TextNode): Element {
    const key = JSON.stringify(letteringOf(text));
    const style = textStyles.get(key) ?? { name: `style-${textStyles.size}`, ...letteringOf(text) };
    textStyles.set(key, style);
    return {
      text: text.characters.slice(0, LONGEST_TEXT),
      textStyle: style.name,
      textAlign: PLACES[text.textAlignHorizontal],
      oneLine: text.maxLines === 1,
    };
  }

  function inside(frame: Frame, id: string, isWhole: boolean): Element {
    inventory.opened.add(id);
    const children = childrenWithIds(frame, id);
    const firstStacked = children.findIndex(([child]) => !floats(child));
    const elements = children.map(([child, key], index) => {
      const element = read(child, key, isWhole);
      return floats(child) ? floating(element, child, frame, index < firstStacked) : element;
    });
    return { stack: stackOf(frame), children: withRoles(elements) };
  }

  function read(node: SceneNode, id: string, isInWhole: boolean): Element {
    const isText = node.type === "TEXT" && hasWords(node);
    // The sign in a missing picture is no part to arrange.
    const isOpen = isStack(node) && (hasWords(node) || visibleIn(node).length > 1);
    const named = typeOf(node, !isOpen);
    const isGroup = isOpen && named !== "list" && isPlain(node) && node.type !== "INSTANCE";
    const type = isGroup && ["container", "margin"].includes(named) ? "group" : named;
    const own = { id, type, ...sizesOf(node as Sized, isOpen || isText) };
    const isWhole = !(isOpen || isText) || CONTROLS.includes(type);
    if (!isInWhole && !(isGroup && type === "group")) inventory.required.add(id);
    if (isWhole) inventory.whole.add(id);
    if (isText) return { ...own, ...words(node) };
    if (!isOpen)
      return { ...own, type: type === "group" ? "container" : type, surface: surfaceOf(node) };
    const element = { ...own, surface: surfaceOf(node), ...inside(node, id, isWhole || isInWhole) };
    const [only, ...others] = element.children ?? [];
    if (!isGroup || named !== "margin" || !only || others.length) return element;
    // The plug-in made this frame, for its child's margin.
    return { ...only, margin: element.stack?.padding };
  }

  const size = (value: number) => ({ mode: "fixed", value });
  const screen = { id: ROOT, type: "screen", width: size(root.width), height: size(root.height) };
  const whole = { ...screen, surface: surfaceOf(root), ...inside(root, ROOT, false) };
  return {
    format: 1,
    screens: [root.layoutMode === "VERTICAL" ? withDocks(whole, root) : whole],
    colors: ROLES.map((name) => ({ name, value: "#808080" })),
    textStyles: [...textStyles.values()],
  };
}
