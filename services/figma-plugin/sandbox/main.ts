import type { Selected, ToPanel, ToSandbox } from "../messages.ts";
import { FONTS, layerNode } from "./nodes.ts";
import { arrange, imageHashOf, treeOf } from "./trees.ts";

const GAP = 64;
const send = (message: ToPanel) => figma.ui.postMessage(message);
let source: SceneNode | undefined;

function kindOf(node?: SceneNode): Selected {
  if (node?.type === "FRAME" && node.children.length) return "frame";
  return node && imageHashOf(node) ? "image" : "nothing";
}

function tellSelection() {
  const { selection } = figma.currentPage;
  send({ kind: "selected", what: selection.length === 1 ? kindOf(selection[0]) : "nothing" });
}

async function read() {
  source = figma.currentPage.selection[0];
  if (source && kindOf(source) === "frame") return send({ kind: "tree", tree: treeOf(source) });
  const image = source && figma.getImageByHash(imageHashOf(source) ?? "");
  if (!image) throw new Error("Select an image or a frame.");
  send({ kind: "image", bytes: await image.getBytesAsync() });
}

function showBeside(nodes: SceneNode[], what: string) {
  const box = source && !source.removed ? source.absoluteBoundingBox : null;
  let x = box ? box.x + box.width : figma.viewport.center.x;
  for (const node of nodes) {
    figma.currentPage.appendChild(node);
    node.x = x + GAP;
    node.y = box ? box.y : figma.viewport.center.y;
    x = node.x + node.width;
  }
  figma.currentPage.selection = nodes;
  figma.viewport.scrollAndZoomIntoView(nodes);
  figma.commitUndo();
  send({ kind: "done", message: `Made ${nodes.length} ${what}${nodes.length === 1 ? "" : "s"}.` });
}

async function handle(message: ToSandbox) {
  if (message.kind === "ready") {
    const settings = await figma.clientStorage.getAsync("server");
    if (settings) send({ kind: "settings", settings });
    tellSelection();
  } else if (message.kind === "save") {
    await figma.clientStorage.setAsync("server", message.settings);
  } else if (message.kind === "read") {
    await read();
  } else if (message.kind === "build") {
    await Promise.all(Object.values(FONTS).map((font) => figma.loadFontAsync(font)));
    showBeside(
      message.screens.map((screen) => layerNode(figma, screen)),
      "screen",
    );
  } else {
    const frame = source;
    if (frame?.type !== "FRAME" || frame.removed) throw new Error("The frame is gone.");
    const copies = message.layouts.map((layout, k) => {
      const copy = frame.clone();
      copy.name = `${frame.name}, variation ${k + 1}`;
      arrange(copy, layout);
      return copy;
    });
    showBeside(copies, "variation");
  }
}

figma.showUI(__html__, { width: 280, height: 290, themeColors: true });
figma.on("selectionchange", tellSelection);
figma.ui.onmessage = (message: ToSandbox) =>
  handle(message).catch((error) =>
    send({ kind: "failed", message: String(error?.message ?? error) }),
  );
