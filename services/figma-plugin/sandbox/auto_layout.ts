// Auto layout, set in the order that Figma needs.
import type { Layer, Pin, Resizing } from "../plan.ts";
import { boxInFrame } from "./geometry.ts";

/** The plug-in's data on a layer that it made: the type of the design's element. */
export const TYPE_KEY = "wirelift-type";

export type Sized = SceneNode & LayoutMixin;

const LEAST_SIZE = 0.01;
const LIMITS = ["minWidth", "maxWidth", "minHeight", "maxHeight"] as const;
const SIZINGS = ["layoutSizingHorizontal", "layoutSizingVertical"] as const;

export const hasAutoLayout = (node: BaseNode | null) =>
  !!node && "layoutMode" in node && node.layoutMode !== "NONE";

/** It makes both sides fixed. */
export function resize(node: Sized, width: number, height: number) {
  node.resize(Math.max(width, LEAST_SIZE), node.type === "LINE" ? 0 : Math.max(height, LEAST_SIZE));
}

export function emptyFrame(layer: Layer) {
  const frame = figma.createFrame();
  frame.name = layer.name;
  frame.fills = [];
  frame.clipsContent = false;
  frame.setPluginData(TYPE_KEY, layer.type);
  return frame;
}

/** The frame must be empty. It is left at a fixed size, so that its children may fill it. */
export function setLayout(frame: FrameNode, layer: Layer) {
  const { layout } = layer;
  setLimits(frame, {});
  frame.layoutMode = layout?.mode ?? "NONE";
  resize(frame, layer.width, layer.height);
  if (!layout) return;
  frame.strokesIncludedInLayout = false;
  if (layout.mode === "GRID") {
    frame.gridAutoTracks = "NONE";
    frame.gridColumnCount = layout.columns;
    frame.gridRowCount = layout.rows;
    for (const column of frame.gridColumnSizes) Object.assign(column, { type: "FLEX", value: 1 });
    for (const row of frame.gridRowSizes) row.type = "HUG";
  } else {
    frame.layoutWrap = layout.wraps ? "WRAP" : "NO_WRAP";
  }
  Object.assign(frame, layer.spacing);
}

function setLimits(node: Sized, limits: Layer["limits"]) {
  for (const name of LIMITS) if (node[name] !== null && !limits[name]) node[name] = null;
  for (const name of LIMITS) if (limits[name]) node[name] = limits[name];
}

/** For a node that is in its parent, whose layer is `parent`. Give it its children afterwards. */
export function setPlace(node: Sized, layer: Layer, parent?: Layer) {
  if (hasAutoLayout(node.parent)) node.layoutPositioning = layer.pins ? "ABSOLUTE" : "AUTO";
  if (parent?.layout?.mode === "GRID") node.gridChildVerticalAlign = parent.layout.cellAlign;
  setLimits(node, layer.limits);
  const box = boxInFrame(node);
  const [width, height] = (["width", "height"] as const).map((side, axis) =>
    layer.sizing[axis] === "FIXED" || layer.keepsRatio ? layer[side] : box[side],
  ) as [number, number];
  if (Math.abs(width - box.width) + Math.abs(height - box.height) > LEAST_SIZE) {
    resize(node, width, height);
  }
  if ("lockAspectRatio" in node) {
    if (layer.keepsRatio) node.lockAspectRatio();
    else if (node.targetAspectRatio && layer.sizing.includes("FILL")) node.unlockAspectRatio();
  }
  setResizing(node, layer, ["FIXED", "FILL"]);
}

/** Hug comes last, once no child fills what it can't. */
export function finishPlace(node: Sized, layer: Layer) {
  setResizing(node, layer, ["HUG"]);
  if (layer.pins) pin(node, layer.pins);
}

export function setResizing(node: Sized, { sizing }: Layer, modes: Resizing[]) {
  if (node.type === "TEXT") {
    const [across, down] = sizing.map((mode) => mode === "HUG");
    const wanted = !down ? "NONE" : across ? "WIDTH_AND_HEIGHT" : "HEIGHT";
    if (node.textAutoResize !== wanted) node.textAutoResize = wanted;
  }
  if (!hasAutoLayout(node) && !hasAutoLayout(node.parent)) return;
  SIZINGS.forEach((name, axis) => {
    const mode = sizing[axis] as Resizing;
    if (modes.includes(mode) && node[name] !== mode) node[name] = mode;
  });
}

function pin(node: Sized, [across, down]: [Pin, Pin]) {
  const parent = node.parent as FrameNode;
  const spans = ({ constraint }: Pin) => constraint === "STRETCH" || constraint === "SCALE";
  const room = ({ before, after }: Pin, side: number) => side - before - after;
  if (spans(across) || spans(down)) {
    const hugging = SIZINGS.filter((name) => node[name] === "HUG");
    resize(
      node,
      spans(across) ? room(across, parent.width) : node.width,
      spans(down) ? room(down, parent.height) : node.height,
    );
    for (const name of hugging) node[name] = "HUG";
  }
  const start = (held: Pin, side: number, size: number) =>
    held.before +
    (room(held, side) - size) *
      (held.constraint === "MAX" ? 1 : held.constraint === "CENTER" ? 0.5 : 0);
  const box = boxInFrame(node);
  node.x += start(across, parent.width, box.width) - box.x;
  node.y += start(down, parent.height, box.height) - box.y;
  if ("constraints" in node) {
    node.constraints = { horizontal: across.constraint, vertical: down.constraint };
  }
}
