// Puts a copy's own layers where a plan says. Nothing is drawn again, so every look is kept.
import type { Layer, Pin } from "../../plan.ts";
import {
  emptyFrame,
  finishPlace,
  hasAutoLayout,
  type Sized,
  setLayout,
  setPlace,
} from "../auto_layout.ts";
import { boxInFrame, isUpright } from "../geometry.ts";
import { childrenWithIds, type Inventory, ROOT } from "./kinds.ts";

const STRETCHY = ["FRAME", "INSTANCE", "RECTANGLE", "LINE", "TEXT"];
const SPANNING: Pin = { constraint: "STRETCH", before: 0, after: 0 };

export function* layersIn(layer: Layer): Generator<Layer> {
  yield layer;
  for (const child of layer.children) yield* layersIn(child);
}

function insideOf(layer: Layer): unknown {
  const children = layer.children.map((child) => {
    const sizes = [child.width, child.height].filter((_, axis) => child.sizing[axis] === "FIXED");
    return [child.id, child.sizing, sizes, child.limits, child.pins, insideOf(child)];
  });
  return [layer.layout, layer.spacing, layer.words?.align, children];
}

/** The ids of the layers that move as they are. */
function keptIn(after: Layer, before: Layer | undefined, { whole }: Inventory) {
  const old = new Map([...(before ? layersIn(before) : [])].map((layer) => [layer.id, layer]));
  const isSame = (layer: Layer, other?: Layer) =>
    other && JSON.stringify(insideOf(layer)) === JSON.stringify(insideOf(other));
  const same = [...layersIn(after)].filter((layer) => isSame(layer, old.get(layer.id)));
  return new Set([...whole, ...same.map((layer) => layer.id)].filter((id) => id !== ROOT));
}

/** What can't take another size, such as a drawing or a turned layer, keeps its own. */
function suited(layer: Layer, node: Sized, isWhole: boolean): Layer {
  const box = boxInFrame(node);
  const canHug = hasAutoLayout(node) || node.type === "TEXT";
  if (!isUpright(node) || !STRETCHY.includes(node.type) || layer.type === "icon") {
    const held = (pin: Pin): Pin =>
      pin.constraint === "STRETCH" ? { ...pin, constraint: "CENTER" } : pin;
    const pins = layer.pins?.map(held) as Layer["pins"];
    return { ...layer, ...box, sizing: ["FIXED", "FIXED"], limits: {}, keepsRatio: false, pins };
  }
  const own = [node.layoutSizingHorizontal, node.layoutSizingVertical];
  const sizing = (["width", "height"] as const).map((side, axis) => {
    const mode = layer.sizing[axis];
    const stillHugs = isWhole && own[axis] === "HUG" && Math.abs(box[side] - layer[side]) <= 1;
    return mode === "FIXED" && stillHugs ? "HUG" : mode === "HUG" && !canHug ? "FIXED" : mode;
  }) as Layer["sizing"];
  return { ...layer, sizing, height: node.type === "LINE" ? 0 : layer.height };
}

/** `before` is the plan of the frame as it is, if its structure was read and not inferred. */
export function rearrange(
  copy: FrameNode,
  after: Layer,
  before: Layer | undefined,
  read: Inventory,
) {
  const kept = keptIn(after, before, read);
  const nodes = new Map<string, Sized>();

  const isOpen = (id: string) => read.opened.has(id) && !kept.has(id);

  function gather(found: SceneNode, id: string) {
    // An instance's layers can't be moved.
    const node = found.type === "INSTANCE" && isOpen(id) ? found.detachInstance() : found;
    nodes.set(id, node as Sized);
    if (isOpen(id)) for (const [child, key] of childrenWithIds(node, id)) gather(child, key);
  }

  // Layers wait here while their frames change. What is never taken out goes with it.
  const spare = figma.createFrame();

  function fill(frame: FrameNode, layer: Layer, backdrop?: Sized) {
    for (const child of frame.children) spare.appendChild(child);
    setLayout(frame, layer);
    if (backdrop) {
      const behind: Layer = { ...layer, sizing: ["FIXED", "FIXED"], limits: {}, keepsRatio: false };
      move(backdrop, { ...behind, pins: [SPANNING, SPANNING] }, frame, undefined, true);
    }
    for (const child of layer.children) add(child, frame, layer);
  }

  function move(
    node: Sized,
    layer: Layer,
    parent: FrameNode,
    holder: Layer | undefined,
    isWhole: boolean,
  ) {
    const place = suited(layer, node, isWhole);
    parent.appendChild(node);
    setPlace(node, place, holder);
    finishPlace(node, place);
  }

  function add(layer: Layer, parent: FrameNode, holder: Layer) {
    const own = nodes.get(layer.id);
    if (own && (kept.has(layer.id) || own.type === "TEXT")) {
      if (own.type === "TEXT" && layer.words && !kept.has(layer.id)) {
        own.textAlignHorizontal = layer.words.align;
      }
      return move(own, layer, parent, holder, read.whole.has(layer.id));
    }
    // A shape that others lay on goes behind them, in a new frame.
    const backdrop = isOpen(layer.id) ? undefined : own;
    const frame = own && !backdrop ? (own as FrameNode) : emptyFrame(layer);
    spare.appendChild(frame);
    if (backdrop) frame.name = backdrop.name;
    fill(frame, layer, backdrop);
    move(frame, layer, parent, holder, false);
  }

  try {
    gather(copy, ROOT);
    copy.numberOfFixedChildren = 0;
    fill(copy, after);
    copy.numberOfFixedChildren = after.fixedChildren ?? 0;
  } finally {
    spare.remove();
  }
}
