import type { Selected, ToPanel, ToSandbox } from "../messages.ts";
import { build } from "./building/prototype.ts";
import { imageBytes, imagePaintOf } from "./images.ts";
import { type Reading, readFrame, vary } from "./varying/variations.ts";

const send = (message: ToPanel) => figma.ui.postMessage(message);
let image: SceneNode | undefined;
let reading: Reading | undefined;

function selection(): [Selected, SceneNode?] {
  const [node, ...others] = figma.currentPage.selection;
  if (!node || others.length) return ["nothing"];
  if (node.type === "FRAME" && node.children.length) return ["frame", node];
  return imagePaintOf(node) ? ["image", node] : ["nothing"];
}

const tellSelection = () => send({ kind: "selected", what: selection()[0] });

async function read() {
  const [what, node] = selection();
  if (!node) throw new Error("Select an image or a frame.");
  if (what === "frame") {
    reading = readFrame(node as FrameNode);
    send({ kind: "frame", source: reading.source });
  } else {
    image = node;
    send({ kind: "image", bytes: await imageBytes(node), name: node.name });
  }
}

async function handle(message: ToSandbox) {
  if (message.kind === "ready") {
    send({ kind: "settings", settings: await figma.clientStorage.getAsync("server") });
    tellSelection();
  } else if (message.kind === "save") {
    await figma.clientStorage.setAsync("server", message.settings);
  } else if (message.kind === "read") {
    await read();
  } else if (message.kind === "build") {
    const source = message.isBesideSource ? image : undefined;
    send({ kind: "done", message: await build(message.plan, source) });
  } else if (reading) {
    send({ kind: "done", message: await vary(reading, message.variations, message.before) });
  }
}

figma.showUI(__html__, { width: 300, height: 410, themeColors: true });
figma.on("selectionchange", tellSelection);
figma.ui.onmessage = (message: ToSandbox) =>
  handle(message).catch((error) =>
    send({ kind: "failed", message: String(error?.message ?? error) }),
  );
