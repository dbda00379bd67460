// "Make variations": read a frame, and make rearranged copies of it.
import type { Source } from "../../messages.ts";
import type { Layer } from "../../plan.ts";
import { counted } from "../building/prototype.ts";
import { isUpright } from "../geometry.ts";
import { show, standInARow } from "../page.ts";
import { designOf, isStack } from "./auto_frames.ts";
import { faultsOf, lackOfHeight } from "./faults.ts";
import { treeOf } from "./free_frames.ts";
import { canOpen, Inventory } from "./kinds.ts";
import { layersIn, rearrange } from "./rearranging.ts";

export type Reading = { frame: FrameNode; source: Source; inventory: Inventory };

const textsIn = (frame: FrameNode) => frame.findAllWithCriteria({ types: ["TEXT"] });

export function readFrame(frame: FrameNode): Reading {
  const [[across], [, down]] = frame.absoluteTransform;
  if (!isUpright(frame) || Math.min(across, down) < 0.999) {
    throw new Error("The frame is turned or flipped. Set it upright first.");
  }
  if (!canOpen(frame)) {
    throw new Error("The frame has a mask, or shows nothing. Group a mask with what it masks.");
  }
  const unreadable = textsIn(frame).find((text) => text.hasMissingFont);
  if (unreadable) {
    throw new Error(
      `The font of “${unreadable.name}” is missing, so its words can't be set again.`,
    );
  }
  const inventory = new Inventory();
  const source = isStack(frame)
    ? { design: designOf(frame, inventory) }
    : { tree: treeOf(frame, inventory) };
  if (inventory.required.size < 2) {
    throw new Error("The frame has only one part that can move. Detach or ungroup it first.");
  }
  return { frame, source, inventory };
}

async function loadFonts(frame: FrameNode) {
  const fonts = textsIn(frame).flatMap((text) =>
    text.fontName === figma.mixed
      ? text.getRangeAllFontNames(0, text.characters.length)
      : [text.fontName],
  );
  const distinct = new Map(fonts.map((font) => [JSON.stringify(font), font]));
  await Promise.all([...distinct.values()].map((font) => figma.loadFontAsync(font)));
}

/** Nothing, if the copy would be worse than the frame. */
function variation({ frame, inventory }: Reading, layer: Layer, before?: Layer) {
  const ids = new Set([...layersIn(layer)].map(({ id }) => id));
  if (![...inventory.required].every((id) => ids.has(id))) return undefined;
  const allowed = faultsOf(frame);
  const copy = frame.clone();
  let isSound = false;
  try {
    figma.currentPage.appendChild(copy);
    rearrange(copy, layer, before, inventory);
    const lack = lackOfHeight(copy) - lackOfHeight(frame);
    if (lack > 0) copy.resize(copy.width, copy.height + lack);
    const { overlaps, spills } = faultsOf(copy);
    isSound = overlaps <= allowed.overlaps && spills <= allowed.spills;
  } finally {
    if (!isSound) copy.remove();
  }
  return isSound ? copy : undefined;
}

/** Says what it made. */
export async function vary(reading: Reading, variations: Layer[], before?: Layer) {
  const { frame } = reading;
  if (!frame.removed) await loadFonts(frame);
  // The ids are ways to layers, and lead elsewhere after an edit.
  if (frame.removed || JSON.stringify(readFrame(frame).source) !== JSON.stringify(reading.source)) {
    throw new Error("The frame changed meanwhile. Try again.");
  }
  const copies: FrameNode[] = [];
  try {
    for (const layer of variations) {
      const copy = variation(reading, layer, before);
      if (copy) copy.name = `${frame.name}, variation ${copies.push(copy)}`;
    }
  } catch (error) {
    for (const copy of copies) copy.remove();
    throw error;
  }
  if (!copies.length) {
    throw new Error("No variation was made: in each, layers would overlap or stick out.");
  }
  standInARow(copies, frame);
  show(copies);
  const dropped = variations.length - copies.length;
  const remark = dropped ? ` Left out ${dropped} in which layers would overlap or stick out.` : "";
  return `Made ${counted(copies.length, "variation")}.${remark}`;
}
