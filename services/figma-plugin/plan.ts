// The `figma` export: a design as Figma's layers. services/wirelift/exports/figma/ writes it.
export const FORMAT = 1;

/** A name from the plan's `colors`, or "#rrggbb". */
export type Color = string;
export type Resizing = "HUG" | "FILL" | "FIXED";
export type Place = "MIN" | "CENTER" | "MAX";
export type Limits = Partial<Record<"minWidth" | "maxWidth" | "minHeight" | "maxHeight", number>>;

/** Holds a layer at these distances from two opposite sides of its parent. */
export type Pin = { constraint: Place | "STRETCH" | "SCALE"; before: number; after: number };

export type Layout =
  | { mode: "HORIZONTAL" | "VERTICAL"; wraps?: boolean }
  | { mode: "GRID"; columns: number; rows: number; cellAlign: Place };

export type Fill = {
  color?: Color;
  gradient?: { colors: Color[]; transform: [[number, number, number], [number, number, number]] };
  picture?: string;
};

export type Run = {
  text: string;
  bold: boolean;
  color: Color;
  underline: boolean;
  strike: boolean;
};

export type Words = {
  characters: string;
  style: string;
  align: "LEFT" | "CENTER" | "RIGHT";
  maxLines?: number;
  runs?: Run[];
};

/** It is text if it has `words`, vectors if it has `svg`, and otherwise a frame. */
export type Layer = {
  id: string;
  name: string;
  type: string;
  width: number;
  height: number;
  /** Across, and down. */
  sizing: [Resizing, Resizing];
  limits: Limits;
  keepsRatio?: boolean;
  /** Across, and down. With these it ignores auto layout. */
  pins?: [Pin, Pin];
  layout?: Layout;
  /** Padding, gaps and alignment, under Figma's names. */
  spacing?: Record<string, number | string>;
  children: Layer[];
  /** On a screen: how many of its last children stay still while it scrolls. */
  fixedChildren?: number;
  fill?: Fill;
  /** The weights go clockwise from the top. */
  stroke?: { color: Color; weights: [number, number, number, number] };
  radius?: number;
  shadow?: { x: number; y: number; blur: number; spread: number; color: Color };
  words?: Words;
  /** Wherever it has OWN_COLOR, the layer's `color` is meant. */
  svg?: string;
  /** Of its words or its vectors. */
  color?: Color;
  /** The name of the component that it is an instance of. */
  component?: string;
  /** The id of the screen that it leads to. */
  link?: string;
};

export const OWN_COLOR = "#010203";

export type Lettering = { family: string; bold: boolean; size: number; lineHeight: number };

export type Plan = {
  format: number;
  name: string;
  colors: Record<string, string>;
  textStyles: Record<string, Lettering>;
  /** PNG or JPEG files, in base 64. */
  pictures: Record<string, string>;
  /** Each comes after all that it uses. */
  components: Layer[];
  screens: Layer[];
  /** The ids of the screens that flows start at. */
  starts: string[];
  notes: { screen: string; layer: Layer }[];
};
