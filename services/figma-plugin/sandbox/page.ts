// Where new frames go on the page.
import { bottomOf, boxOnPage, rightOf } from "./geometry.ts";

const GAP = 64;

/** In a row, level with `source` or with the middle of the view, past all that is there. */
export function standInARow(nodes: SceneNode[], source?: SceneNode) {
  const beside = source && !source.removed ? boxOnPage(source) : undefined;
  const top = beside?.y ?? Math.round(figma.viewport.center.y);
  const bottom = top + Math.max(...nodes.map((node) => node.height));
  const inTheWay = figma.currentPage.children
    .filter((node) => !nodes.includes(node))
    .map(boxOnPage)
    .filter((box) => box.y < bottom && bottomOf(box) > top);
  let x = Math.max(beside ? rightOf(beside) : figma.viewport.center.x, ...inTheWay.map(rightOf));
  for (const node of nodes) {
    node.x = Math.round(x) + GAP;
    node.y = top;
    x = node.x + node.width;
  }
}

export function show(nodes: SceneNode[]) {
  figma.currentPage.selection = nodes;
  figma.viewport.scrollAndZoomIntoView(nodes);
  figma.commitUndo();
}
