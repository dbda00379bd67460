// A whole plan on the page: components, screens, notes, links and starting points.
import { FORMAT, type Layer, type Plan } from "../../plan.ts";
import { show, standInARow } from "../page.ts";
import { Builder } from "./layers.ts";
import { Styles, solid } from "./styles.ts";

const NOTE_GAP = 16;
const SHELF = { width: 640, padding: 32, color: "#dfe4ec" };

export const counted = (count: number, what: string) => `${count} ${what}${count === 1 ? "" : "s"}`;

function shelfFor(plan: Plan) {
  const shelf = figma.createFrame();
  const widest = Math.max(SHELF.width, ...plan.components.map((layer) => layer.width));
  shelf.name = plan.name ? `Components of ${plan.name}` : "Components";
  shelf.fills = [solid(SHELF.color)];
  shelf.layoutMode = "HORIZONTAL";
  shelf.layoutWrap = "WRAP";
  shelf.resize(widest + 2 * SHELF.padding, SHELF.width);
  shelf.layoutSizingVertical = "HUG";
  shelf.itemSpacing = shelf.counterAxisSpacing = SHELF.padding;
  shelf.paddingTop = shelf.paddingRight = shelf.paddingBottom = shelf.paddingLeft = SHELF.padding;
  return shelf;
}

/** Figma navigates only to a frame that is already on the page. */
async function link(node: SceneNode, layer: Layer, frames: Map<string, FrameNode>) {
  const destinationId = frames.get(layer.link ?? "")?.id;
  if (destinationId && "setReactionsAsync" in node) {
    await node.setReactionsAsync([
      {
        trigger: { type: "ON_CLICK" },
        actions: [{ type: "NODE", destinationId, navigation: "NAVIGATE", transition: null }],
      },
    ]);
  }
  const children = "children" in node && layer.children.length ? node.children : [];
  for (const [index, child] of children.entries()) {
    await link(child, layer.children[index] as Layer, frames);
  }
}

async function addAll(plan: Plan, styles: Styles, made: SceneNode[], source?: SceneNode) {
  const page = figma.currentPage;
  const builder = new Builder(styles);
  const add = async (layer: Layer) =>
    (await builder.add(layer, page, undefined, (node) => made.push(node))) as FrameNode;
  await styles.font("Inter", false); // new text has it until it is given another

  const shelves = plan.components.length ? [shelfFor(plan)] : [];
  made.push(...shelves);
  for (const layer of plan.components) await builder.addComponent(layer, shelves[0] as FrameNode);

  const frames = new Map<string, FrameNode>();
  for (const screen of plan.screens) {
    const frame = await add(screen);
    frame.clipsContent = true;
    frame.numberOfFixedChildren = screen.fixedChildren ?? 0;
    frames.set(screen.id, frame);
  }
  const screens = [...frames.values()];
  standInARow([...screens, ...shelves], source);

  const bottoms = new Map<FrameNode, number>();
  for (const note of plan.notes) {
    const frame = frames.get(note.screen) ?? (screens[0] as FrameNode);
    const card = await add(note.layer);
    card.x = frame.x;
    card.y = (bottoms.get(frame) ?? frame.y + frame.height) + NOTE_GAP;
    bottoms.set(frame, card.y + card.height);
  }

  // Figma adds starting points of its own as links are made.
  const earlier = page.flowStartingPoints;
  for (const screen of plan.screens) await link(frames.get(screen.id) as FrameNode, screen, frames);
  const starts = plan.starts.map((id) => frames.get(id) as FrameNode);
  page.flowStartingPoints = [...earlier, ...starts.map(({ id, name }) => ({ nodeId: id, name }))];
  return screens;
}

/** Says what it made. If it fails, it leaves nothing behind. */
export async function build(plan: Plan, source?: SceneNode) {
  if (plan.format !== FORMAT) {
    throw new Error("The server is of another release. Use the plug-in that came with it.");
  }
  const styles = new Styles(plan);
  const made: SceneNode[] = [];
  try {
    show(await addAll(plan, styles, made, source));
  } catch (error) {
    for (const node of made.reverse()) if (!node.removed) node.remove();
    styles.removeAll();
    throw error;
  }
  const components = plan.components.length
    ? ` and ${counted(plan.components.length, "component")}`
    : "";
  const missing = [...styles.missingFamilies].join(" and ");
  const remark = missing && ` Inter stands in for ${missing}.`;
  return `Made ${counted(plan.screens.length, "screen")}${components}.${remark}`;
}
