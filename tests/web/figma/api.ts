// As much of Figma's API as the plug-in uses, and what tests need to play a designer.
// Figma itself can't run in a test.
import { imageUrls } from "./layout.ts";
import { Node, page } from "./nodes.ts";
import { type Fields, fontsLoaded, refuse, styles } from "./rules.ts";

const LONGEST_IMAGE_SIDE = 4096;
const BOLD = { Inter: "Semi Bold", Roboto: "SemiBold", "Open Sans": "SemiBold", Arimo: "SemiBold" };

const listeners: (() => void)[] = [];
const images = new Map<string, Uint8Array>();
const panel = document.createElement("iframe");
const sent: unknown[] = [];

function created(type: string, own: Fields = {}) {
  const node = new Node(type);
  Object.assign(node.own, { name: type[0] + type.slice(1).toLowerCase() }, own);
  page.attach(node);
  return node;
}

const solid = (r: number, g: number, b: number) => [{ type: "SOLID", color: { r, g, b } }];

function paintsOf(hex: string | null) {
  const [r, g, b] =
    hex?.match(/[0-9a-f]{2}/gi)?.map((pair) => Number.parseInt(pair, 16) / 255) ?? [];
  return hex?.startsWith("#") ? solid(r, g, b) : [];
}

function createNodeFromSvg(markup: string) {
  const svg = new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
  const frame = created("FRAME", { fills: solid(1, 1, 1) });
  frame.size = [Number(svg.getAttribute("width")), Number(svg.getAttribute("height"))];
  for (const path of svg.children) {
    const [fills, strokes] = ["fill", "stroke"].map((name) => paintsOf(path.getAttribute(name)));
    for (const name of ["fill", "stroke"]) path.removeAttribute(name);
    const view = `viewBox="${svg.getAttribute("viewBox")}" display="block" width="100%" height="100%"`;
    const constraints = { horizontal: "SCALE", vertical: "SCALE" };
    const vector = new Node("VECTOR");
    const markup = `<svg ${view}>${path.outerHTML}</svg>`;
    Object.assign(vector.own, { name: "Vector", fills, strokes, constraints, markup });
    vector.size = vector.room = frame.size;
    frame.attach(vector);
  }
  return frame;
}

function createImage(bytes: Uint8Array) {
  const isPng = bytes[0] === 0x89;
  if (!isPng && bytes[0] !== 0xff) refuse("createImage", "it is no PNG or JPEG");
  const sides = isPng ? [16, 20].map((at) => new DataView(bytes.buffer).getUint32(at)) : [];
  if (Math.max(...sides) > LONGEST_IMAGE_SIDE) refuse("createImage", "the image is too large");
  const hash = `image-${images.size}`;
  images.set(hash, bytes);
  imageUrls.set(hash, URL.createObjectURL(new Blob([bytes])));
  return { hash };
}

function createStyle(type: string) {
  const id = `S:${styles.size}`;
  styles.set(id, { id, type, name: "", remove: () => styles.delete(id) });
  return styles.get(id);
}

const stylesOf = (type: string) => [...styles.values()].filter((style) => style.type === type);

async function loadFontAsync({ family, style }: Fields) {
  const isBold = style !== "Regular";
  if (!BOLD[family] || (isBold && style !== BOLD[family])) refuse("loadFontAsync", "no such font");
  if (fontsLoaded.has(`${family} ${style}`)) return;
  const file = `${family.replaceAll(" ", "")}-${isBold ? "SemiBold" : "Regular"}`;
  const url = `url(/fonts/${file}.${family === "Inter" ? "otf" : "ttf"})`;
  document.fonts.add(await new FontFace(family, url, { weight: isBold ? "600" : "400" }).load());
  fontsLoaded.add(`${family} ${style}`);
}

const figma = {
  mixed: Symbol("mixed"),
  ui: {
    postMessage(pluginMessage: unknown) {
      sent.push(pluginMessage);
      panel.contentWindow?.postMessage({ pluginMessage }, "*");
    },
    onmessage: (_message: unknown) => {},
  },
  currentPage: page,
  viewport: { center: { x: 0, y: 0 }, scrollAndZoomIntoView() {} },
  clientStorage: {
    getAsync: async (key: string) => JSON.parse(localStorage.getItem(key) ?? "null") ?? undefined,
    setAsync: async (key: string, value: unknown) =>
      localStorage.setItem(key, JSON.stringify(value)),
  },
  // As in Figma, the panel's origin is null.
  showUI(html: string, { width, height }: Fields) {
    panel.sandbox.add("allow-scripts");
    Object.assign(panel, { srcdoc: html, width, height, title: "Wirelift" });
    document.body.prepend(panel);
  },
  on: (_event: string, listener: () => void) => listeners.push(listener),
  commitUndo() {},
  loadFontAsync,
  createFrame: () => created("FRAME", { fills: solid(1, 1, 1) }),
  createText: () => created("TEXT", { fills: solid(0, 0, 0) }),
  createComponentFromNode(node: Node) {
    if (node.type !== "FRAME" || node.isInInstance)
      refuse("createComponentFromNode", "it can't be");
    return node.replaceWith("COMPONENT");
  },
  createNodeFromSvg,
  createImage,
  createPaintStyle: () => createStyle("PAINT"),
  createTextStyle: () => createStyle("TEXT"),
  getLocalPaintStylesAsync: async () => stylesOf("PAINT"),
  getLocalTextStylesAsync: async () => stylesOf("TEXT"),
  base64Decode: (text: string) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0)),
  getImageByHash: (hash: string) =>
    images.has(hash)
      ? {
          getBytesAsync: async () => images.get(hash),
          getSizeAsync: () => createImageBitmap(new Blob([images.get(hash)])),
        }
      : null,
};

/** A layer as a designer left it. `box` is upright around it, and `turn` flips or turns it. */
function drawn({ type, box, turn, image, children = [], ...own }: Fields): Node {
  const node = created(type, own);
  const [x, y, width, height] = box;
  node.turn = turn ?? node.turn;
  node.at = [x, y];
  node.size = node.turn[0][1] ? [height, width] : [width, height];
  if (type === "TEXT") node.modes = [width ? "FIXED" : "HUG", "HUG"];
  if (image) {
    const { base64, ...paint } = image;
    const { hash } = createImage(figma.base64Decode(base64));
    node.own.fills = [{ type: "IMAGE", scaleMode: "FILL", imageHash: hash, ...paint }];
  }
  for (const child of children.map(drawn)) {
    child.detach();
    node.attach(child);
  }
  return node;
}

function select(node: Node) {
  page.selection = [node];
  for (const listener of listeners) listener();
}

/** With its box from the corner of its top-level frame, and its styles by name. */
function described(node: Node): Fields {
  const [box, origin] = [node.box, node.top.box];
  const names = ["fillStyleId", "strokeStyleId", "textStyleId"].map((key) => [
    key.replace("Id", ""),
    styles.get(node.own[key])?.name,
  ]);
  return {
    ...node.own,
    ...Object.fromEntries(names),
    id: node.id,
    type: node.type,
    corner: [node.x, node.y],
    box: [box.x - origin.x, box.y - origin.y, box.width, box.height],
    turn: node.turn,
    sizing: node.modes,
    component: node.main?.own.name,
    overridden: [...node.overridden],
    children: node.nodes.map(described),
  };
}

page.outer.style.position = page.inner.style.position = "relative";
document.body.replaceChildren(page.outer);
addEventListener("message", ({ data }) => figma.ui.onmessage(data.pluginMessage));
Object.assign(window, { figma, designer: { drawn, select, described, sent, styles, fontsLoaded } });
