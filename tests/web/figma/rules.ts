// The plain fields of Figma's nodes: which nodes have them, and what Figma refuses.
import type { Node } from "./nodes.ts";

// biome-ignore lint/suspicious/noExplicitAny: a plug-in may hand Figma anything
export type Fields = Record<string, any>;

type Field = {
  first: unknown;
  /** The types that have it. By default, all. */
  on?: string[];
  fault?: (value: Fields[string], node: Node) => string | false | undefined;
  after?: (value: Fields[string], node: Node) => void;
  /** A layer in an instance can't have its own. */
  isShared?: boolean;
  setsText?: boolean;
  /** The node stays where it is. */
  settles?: boolean;
};

export const fontsLoaded = new Set<string>();
export const styles = new Map<string, Fields>();

export function refuse(name: string, reason: string): never {
  throw new Error(`in ${name}: ${reason}`);
}

const FRAMES = ["FRAME", "COMPONENT", "INSTANCE"];
const BOXES = [...FRAMES, "RECTANGLE"];
const PAINTED = [...BOXES, "ELLIPSE", "LINE", "VECTOR", "TEXT"];
const TEXT = ["TEXT"];
const SIDES = ["Top", "Right", "Bottom", "Left"];

const notNegative = (value: number) => !(value >= 0) && `${value} must be 0 or more`;
const oneOf =
  (...known: string[]) =>
  (value: string) =>
    !known.includes(value) && `${value} is no choice`;
const each = (names: string[], field: Field) => Object.fromEntries(names.map((n) => [n, field]));
const readOnly = (first: unknown, on?: string[]): Field => ({
  first,
  on,
  fault: () => "it is read-only, or with dynamic-page needs its async setter",
});
const needs = (mode: string) => (_: unknown, node: Node) =>
  node.own.layoutMode !== mode && `it needs the layout mode ${mode}`;

const paints = (name: string, styleId: string): Field => ({
  first: [],
  on: PAINTED,
  fault: (list) => list.some((p) => p.color && "a" in p.color) && "a paint's colour has no alpha",
  after: (_, node) => {
    node.own[styleId] = "";
  },
  setsText: name === "fills",
});

const trackCount = (sizes: string): Field => ({
  first: 1,
  on: FRAMES,
  isShared: true,
  fault: (count, node) => needs("GRID")(count, node) || (!(count >= 1) && "it must be 1 or more"),
  after: (length, { own }) => {
    own[sizes] = Array.from({ length }, (_, k) => own[sizes][k] ?? { type: "FLEX", value: 1 });
  },
});

export const FIELDS: Record<string, Field> = {
  name: { first: "" },
  visible: { first: true },
  opacity: { first: 1 },
  isMask: { first: false, isShared: true },
  reactions: readOnly([]),
  effects: {
    first: [],
    fault: (effects, { own, type }) =>
      effects.some(({ spread }) => spread) &&
      FRAMES.includes(type) &&
      !(own.clipsContent && own.fills.length) &&
      "a spread needs a frame that has a fill and clips",
  },
  fills: paints("fills", "fillStyleId"),
  strokes: paints("strokes", "strokeStyleId"),
  ...each(["fillStyleId", "strokeStyleId"], readOnly("", PAINTED)),
  strokeAlign: { first: "INSIDE", on: PAINTED, fault: oneOf("INSIDE", "CENTER", "OUTSIDE") },
  ...each(
    SIDES.map((side) => `stroke${side}Weight`),
    { first: 1, on: BOXES, fault: notNegative },
  ),
  cornerRadius: { first: 0, on: BOXES, fault: notNegative },
  markup: { first: "", on: ["VECTOR"] },

  constraints: {
    first: { horizontal: "MIN", vertical: "MIN" },
    on: PAINTED,
    isShared: true,
    settles: true,
  },
  targetAspectRatio: readOnly(null),
  ...each(["minWidth", "maxWidth", "minHeight", "maxHeight"], {
    first: null,
    isShared: true,
    fault: (size, node) =>
      size !== null &&
      (!(size > 0) || !(node.hasAutoLayout || node.parent.hasAutoLayout)) &&
      "it must be positive, and is only for auto-layout frames and their children",
  }),
  layoutPositioning: {
    first: "AUTO",
    isShared: true,
    fault: (value, node) =>
      value === "ABSOLUTE" && !node.parent.hasAutoLayout && "the parent has no auto layout",
    after: (value, node) => value === "ABSOLUTE" && node.stopFilling(),
  },
  ...each(["gridRowAnchorIndex", "gridColumnAnchorIndex"], readOnly(0)),
  ...each(["gridRowSpan", "gridColumnSpan"], { first: 1, isShared: true }),
  gridChildVerticalAlign: {
    first: "AUTO",
    fault: (value, node) => needs("GRID")(value, node.parent),
  },

  clipsContent: { first: true, on: FRAMES },
  numberOfFixedChildren: {
    first: 0,
    on: FRAMES,
    fault: (count, { nodes }) =>
      (count > nodes.length || nodes.slice(nodes.length - count).some((node) => node.isInFlow)) &&
      "fixed children must ignore auto layout",
  },
  layoutMode: {
    first: "NONE",
    on: FRAMES,
    isShared: true,
    fault: (mode, node) =>
      (node.type === "INSTANCE" && "an instance has its component's") ||
      oneOf("NONE", "HORIZONTAL", "VERTICAL", "GRID")(mode),
    after: (mode, node) => {
      node.modes = [mode === "HORIZONTAL", mode === "VERTICAL"].map((h) => (h ? "HUG" : "FIXED"));
    },
  },
  layoutWrap: {
    first: "NO_WRAP",
    on: FRAMES,
    isShared: true,
    fault: (_, { own }) => !/HORIZONTAL|VERTICAL/.test(own.layoutMode) && "it needs a direction",
  },
  strokesIncludedInLayout: {
    first: false,
    on: FRAMES,
    fault: (_, node) => !node.hasAutoLayout && "it needs auto layout",
  },
  ...each(
    SIDES.map((side) => `padding${side}`),
    { first: 0, on: FRAMES, fault: notNegative },
  ),
  itemSpacing: { first: 0, on: FRAMES },
  counterAxisSpacing: {
    first: 0,
    on: FRAMES,
    fault: (gap, { own }) => notNegative(gap) || (own.layoutWrap !== "WRAP" && "it needs WRAP"),
  },
  primaryAxisAlignItems: {
    first: "MIN",
    on: FRAMES,
    fault: oneOf("MIN", "CENTER", "MAX", "SPACE_BETWEEN"),
  },
  counterAxisAlignItems: { first: "MIN", on: FRAMES, fault: oneOf("MIN", "CENTER", "MAX") },
  gridAutoTracks: { first: "NONE", on: FRAMES, fault: needs("GRID") },
  gridRowCount: trackCount("gridRowSizes"),
  gridColumnCount: trackCount("gridColumnSizes"),
  ...each(["gridRowSizes", "gridColumnSizes"], readOnly([], FRAMES)),
  ...each(["gridRowGap", "gridColumnGap"], {
    first: 0,
    on: FRAMES,
    fault: (gap, node) => needs("GRID")(gap, node) || notNegative(gap),
  }),

  characters: { first: "", on: TEXT, setsText: true },
  fontName: { first: { family: "Inter", style: "Regular" }, on: TEXT },
  fontSize: { first: 12, on: TEXT, setsText: true },
  lineHeight: { first: { unit: "AUTO" }, on: TEXT, setsText: true },
  textAlignHorizontal: {
    first: "LEFT",
    on: TEXT,
    setsText: true,
    fault: oneOf("LEFT", "CENTER", "RIGHT"),
  },
  textDecoration: { first: "NONE", on: TEXT, setsText: true },
  textTruncation: {
    first: "DISABLED",
    on: TEXT,
    setsText: true,
    after: (_, { own }) => {
      own.maxLines = null;
    },
  },
  maxLines: {
    first: null,
    on: TEXT,
    setsText: true,
    fault: (_, { own }) => own.textTruncation !== "ENDING" && "it needs truncation",
  },
  textStyleId: readOnly("", TEXT),
  hasMissingFont: readOnly(false, TEXT),
  ranges: readOnly([], TEXT),

  flowStartingPoints: {
    first: [],
    on: ["PAGE"],
    fault: (points, page) =>
      (new Set(points.map(({ nodeId }) => nodeId)).size < points.length ||
        !points.every(({ nodeId }) => page.nodes.some(({ id }) => id === nodeId))) &&
      "each must be another top-level frame",
  },
};
