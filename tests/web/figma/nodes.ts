// Figma's nodes, with the rules that its API holds a plug-in to.
import { bounds, restyle } from "./layout.ts";
import { FIELDS, type Fields, fontsLoaded, refuse, styles } from "./rules.ts";

type Pair = [number, number];

const FRAMES = ["FRAME", "COMPONENT", "INSTANCE"];
const stale = new Set<Node>();
let count = 0;

function laidOut() {
  for (const node of stale) if (node.type !== "PAGE") restyle(node);
  stale.clear();
}

export class Node {
  id = `1:${count++}`;
  parent: Node | null = null;
  removed = false;
  nodes: Node[] = [];
  own: Fields = {};
  data: Record<string, string> = {};
  /** The fields that were set on an instance, or on a layer in one. */
  overridden = new Set<string>();
  main: Node | undefined = undefined;
  /** Only on the page. */
  selection: Node[] = [];
  modes = ["FIXED", "FIXED"];
  /** As last set. Layout may have given it others since. */
  size: Pair = [100, 100];
  /** The corner of its upright box, when its parent had the size `room`. */
  at: Pair = [0, 0];
  room: Pair = [1, 1];
  turn = [
    [1, 0],
    [0, 1],
  ];
  outer = document.createElement("div");
  inner = this.outer.appendChild(document.createElement("div"));

  constructor(public type: string) {
    for (const [name, field] of Object.entries(FIELDS)) {
      if (field.on && !field.on.includes(type)) continue;
      this.own[name] = structuredClone(field.first);
      Object.defineProperty(this, name, {
        get: () => this.own[name],
        set: (value) => this.set(name, value),
      });
    }
    if (["PAGE", "GROUP", ...FRAMES].includes(type)) {
      Object.defineProperty(this, "children", { get: () => [...this.nodes] });
    }
    if (type === "TEXT") this.modes = ["HUG", "HUG"];
    Object.preventExtensions(this);
    stale.add(this);
  }

  get isInInstance(): boolean {
    return this.parent?.type === "INSTANCE" || Boolean(this.parent?.isInInstance);
  }

  get hasAutoLayout() {
    return (this.own.layoutMode ?? "NONE") !== "NONE";
  }

  get isInFlow() {
    return Boolean(this.parent?.hasAutoLayout) && this.own.layoutPositioning === "AUTO";
  }

  get top(): Node {
    return !this.parent || this.parent.type === "PAGE" ? this : this.parent.top;
  }

  change(name: string, isOverridable = true) {
    if (this.removed) refuse(name, "the node does not exist");
    if (this.isInInstance && !isOverridable) refuse(name, "it cannot be overridden in an instance");
    if (this.isInInstance || this.type === "INSTANCE") this.overridden.add(name);
    for (const node of [this, ...this.nodes]) stale.add(node);
  }

  needFont(name: string) {
    const { family, style } = this.own.fontName ?? {};
    if (family && !fontsLoaded.has(`${family} ${style}`)) refuse(name, `${family} isn't loaded`);
  }

  set(name: string, value: unknown) {
    const field = FIELDS[name];
    const fault = field.fault?.(value, this);
    if (fault) refuse(name, fault);
    if (field.setsText) this.needFont(name);
    if (field.settles) this.settle();
    this.change(name, !field.isShared);
    this.own[name] = structuredClone(value);
    field.after?.(value, this);
    if (field.settles) this.settle();
  }

  // Geometry.

  get box() {
    laidOut();
    return this.outer.getBoundingClientRect();
  }

  /** Keeps the place and the size that it has now. */
  settle() {
    const [box, around] = [this.box, this.parent?.inner.getBoundingClientRect() ?? this.box];
    this.size = [this.width, this.height];
    this.at = [box.x - around.x, box.y - around.y];
    this.room = [around.width, around.height];
    stale.add(this);
  }

  side(axis: number) {
    const isTurned = this.turn[0][1] !== 0 || (this.type === "LINE" && axis === 1);
    return isTurned || !this.own.visible ? this.size[axis] : this.box[axis ? "height" : "width"];
  }

  get width() {
    return this.side(0);
  }

  get height() {
    return this.side(1);
  }

  transformIn(frame: Node) {
    const [box, around] = [this.box, frame.inner.getBoundingClientRect()];
    const { width, height } = this;
    return this.turn.map(([a, b], axis) => {
      const corner = axis ? box.y - around.y : box.x - around.x;
      return [a, b, corner - Math.min(a * width, 0) - Math.min(b * height, 0)];
    });
  }

  /** A group's children are placed from the frame around the group. */
  get relativeTransform() {
    let frame = this.parent;
    while (frame.type === "GROUP") frame = frame.parent;
    return this.transformIn(frame);
  }

  get absoluteTransform() {
    return this.transformIn(this.top.parent);
  }

  onPage({ x, y, width, height }: DOMRect) {
    const page = this.top.parent.inner.getBoundingClientRect();
    return { x: x - page.x, y: y - page.y, width, height };
  }

  get absoluteBoundingBox() {
    return this.onPage(this.box);
  }

  /** For words, from about the top of their capitals to their last baseline. */
  get absoluteRenderBounds() {
    const { box } = this;
    if (this.type !== "TEXT") return this.onPage(box);
    const range = document.createRange();
    range.selectNodeContents(this.inner);
    const { x, y, width, height } = range.getBoundingClientRect();
    const inset = 0.2 * this.own.fontSize;
    return this.onPage(new DOMRect(x, y + inset, width, Math.min(height, box.height) - 2 * inset));
  }

  move(axis: number, to: number) {
    this.change("relative-transform", false);
    if (this.isInFlow) return;
    this.settle();
    this.at[axis] += to - this.relativeTransform[axis][2];
    stale.add(this);
  }

  get x() {
    return this.relativeTransform[0][2];
  }

  set x(to) {
    this.move(0, to);
  }

  get y() {
    return this.relativeTransform[1][2];
  }

  set y(to) {
    this.move(1, to);
  }

  resize(width: number, height: number) {
    const isSound = this.type === "LINE" ? height === 0 : height >= 0.01;
    if (!(width >= 0.01 && isSound)) refuse("resize", `${width} by ${height} is no size`);
    this.settle();
    this.change("size", false);
    this.size = [width, height];
    this.modes = ["FIXED", "FIXED"];
  }

  rescale(factor: number) {
    if (!(factor >= 0.01)) refuse("rescale", "the scale must be at least 0.01");
    this.resize(this.width * factor, this.height * factor);
  }

  lockAspectRatio() {
    this.settle();
    this.own.targetAspectRatio = { x: this.width, y: this.height };
  }

  unlockAspectRatio() {
    this.change("targetAspectRatio");
    this.own.targetAspectRatio = null;
  }

  setMode(axis: number, mode: string) {
    const isText = this.type === "TEXT";
    if (!(isText || this.hasAutoLayout || this.parent.hasAutoLayout)) {
      refuse("layoutSizing", "the node must be an auto-layout frame or a child of one");
    }
    if (mode === "HUG" && !(isText || this.hasAutoLayout)) {
      refuse("layoutSizing", "HUG is only for auto-layout frames and text");
    }
    if (mode === "FILL" && !this.isInFlow) {
      refuse("layoutSizing", "FILL is only for children that auto layout places");
    }
    const tracks = this.own[axis ? "gridRowSizes" : "gridColumnSizes"];
    if (mode === "HUG" && this.own.layoutMode === "GRID" && tracks.some((t) => t.type === "FLEX")) {
      refuse("layoutSizing", "a grid that hugs can't have FLEX tracks");
    }
    this.needFont("layoutSizing");
    if (mode === "FIXED") this.settle();
    this.change("layoutSizing");
    this.modes[axis] = mode;
    if (isText && axis === 0 && mode === "HUG") this.modes[1] = "HUG";
    // A frame can't hug what fills it along its direction, and the later wish wins.
    const along = (frame: Node) =>
      ["HORIZONTAL", "VERTICAL"].indexOf(frame.own.layoutMode) === axis;
    if (mode === "FILL" && along(this.parent) && this.parent.modes[axis] === "HUG") {
      this.parent.setMode(axis, "FIXED");
    }
    for (const child of mode === "HUG" && along(this) ? this.nodes : []) {
      if (child.modes[axis] === "FILL") child.setMode(axis, "FIXED");
    }
  }

  get layoutSizingHorizontal() {
    return this.modes[0];
  }

  set layoutSizingHorizontal(mode) {
    this.setMode(0, mode);
  }

  get layoutSizingVertical() {
    return this.modes[1];
  }

  set layoutSizingVertical(mode) {
    this.setMode(1, mode);
  }

  stopFilling() {
    if (!this.modes.includes("FILL")) return;
    this.settle();
    this.modes = this.modes.map((mode) => (mode === "FILL" ? "FIXED" : mode));
  }

  // The tree.

  attach(child: Node, index = this.nodes.length) {
    this.inner.insertBefore(child.outer, this.nodes[index]?.outer ?? null);
    this.nodes.splice(index, 0, child);
    child.parent = this;
    stale.add(child).add(this);
  }

  detach() {
    this.parent?.nodes.splice(this.parent.nodes.indexOf(this), 1);
    this.outer.remove();
  }

  appendChild(child: Node) {
    if (this.type === "INSTANCE" || this.isInInstance) refuse("appendChild", "it is an instance");
    if (child.isInInstance) refuse("appendChild", "the child is in an instance");
    if (child.removed || this.removed) refuse("appendChild", "the node does not exist");
    for (const node of [child, ...child.findAll()]) node.needFont("appendChild");
    if (!this.hasAutoLayout) {
      child.stopFilling();
      child.own.layoutPositioning = "AUTO";
    }
    child.detach();
    if (this.own.layoutMode === "GRID") {
      const [cell, columns] = [this.nodes.length, this.own.gridColumnCount];
      if (cell >= columns * this.own.gridRowCount) refuse("appendChild", "the grid is full");
      child.own.gridRowAnchorIndex = Math.floor(cell / columns);
      child.own.gridColumnAnchorIndex = cell % columns;
    }
    this.attach(child);
    child.room = [this.inner.offsetWidth, this.inner.offsetHeight];
  }

  remove() {
    this.change("remove", false);
    this.detach();
    for (const node of [this, ...this.findAll()]) node.removed = true;
  }

  findAll(): Node[] {
    return this.nodes.flatMap((child) => [child, ...child.findAll()]);
  }

  findAllWithCriteria({ types }: { types: string[] }) {
    return this.findAll().filter((node) => types.includes(node.type));
  }

  copy(type = this.type === "COMPONENT" ? "INSTANCE" : this.type) {
    const { own, data, modes, size, at, room, turn } = this;
    const copy = Object.assign(
      new Node(type),
      structuredClone({ data, modes, size, at, room, turn }),
    );
    Object.assign(copy.own, structuredClone(own));
    if (type === "INSTANCE") copy.main = this.main ?? this;
    for (const child of this.nodes) copy.attach(child.copy());
    return copy;
  }

  clone() {
    this.settle();
    const copy = this.copy();
    copy.modes = copy.modes.map((mode) => (mode === "FILL" ? "FIXED" : mode));
    this.top.parent.attach(copy);
    return copy;
  }

  /** As in Figma, the old node and all in it are gone afterwards. */
  replaceWith(type: string) {
    const [copy, parent] = [this.copy(type), this.parent];
    parent.attach(copy, parent.nodes.indexOf(this));
    this.remove();
    return copy;
  }

  createInstance() {
    if (this.type !== "COMPONENT") refuse("createInstance", "it is no component");
    return this.clone();
  }

  detachInstance() {
    if (this.type !== "INSTANCE" || this.isInInstance) refuse("detachInstance", "it can't be");
    return this.replaceWith("FRAME");
  }

  swapComponent(main: Node) {
    if (this.type !== "INSTANCE" || main.type !== "COMPONENT")
      refuse("swapComponent", "it can't be");
    this.change("mainComponent");
    for (const child of this.nodes.splice(0)) {
      child.outer.remove();
      child.removed = true;
    }
    for (const child of main.nodes) this.attach(child.copy());
    this.main = main;
    this.own.name = main.own.name;
  }

  get mainComponent() {
    return refuse("mainComponent", "with dynamic-page, use getMainComponentAsync");
  }

  setPluginData(key: string, value: string) {
    this.change("pluginData");
    this.data[key] = value;
  }

  getPluginData(key: string) {
    return this.data[key] ?? "";
  }

  async setReactionsAsync(reactions) {
    for (const { destinationId } of reactions.flatMap((reaction) => reaction.actions)) {
      const frame = this.top.parent.nodes.find((node) => node.id === destinationId);
      if (frame?.type !== "FRAME" || frame === this.top) {
        refuse("setReactionsAsync", "it must lead to another top-level frame on the page");
      }
    }
    this.change("reactions");
    this.own.reactions = reactions;
    const page = this.top.parent.own;
    if (!page.flowStartingPoints.length) {
      page.flowStartingPoints = [{ nodeId: this.top.id, name: "Flow 1" }];
    }
  }

  // Styles and text.

  async useStyle(kind: string, id: string, fields: (style: Fields) => Fields) {
    const style = styles.get(id) ?? refuse(kind, "there is no such style");
    this.needFont(kind);
    this.change(kind);
    Object.assign(this.own, structuredClone(fields(style)), { [kind]: id });
    this.needFont(kind);
  }

  setFillStyleIdAsync(id: string) {
    return this.useStyle("fillStyleId", id, ({ paints }) => ({ fills: paints }));
  }

  setStrokeStyleIdAsync(id: string) {
    return this.useStyle("strokeStyleId", id, ({ paints }) => ({ strokes: paints }));
  }

  setTextStyleIdAsync(id: string) {
    return this.useStyle("textStyleId", id, ({ fontName, fontSize, lineHeight }) => ({
      fontName,
      fontSize,
      lineHeight,
      ranges: [],
    }));
  }

  setRange(start: number, end: number, look: Fields) {
    if (!(start < end && end <= this.own.characters.length)) refuse("setRange", "it is no range");
    this.needFont("setRange");
    this.own.ranges.push({ text: this.own.characters.slice(start, end), ...look });
  }

  setRangeFontName(start: number, end: number, { family, style }: Fields) {
    if (!fontsLoaded.has(`${family} ${style}`)) refuse("setRangeFontName", "it isn't loaded");
    this.setRange(start, end, { style });
  }

  setRangeTextDecoration(start: number, end: number, decoration: string) {
    this.setRange(start, end, { decoration });
  }

  async setRangeFillStyleIdAsync(start: number, end: number, id: string) {
    this.setRange(start, end, { color: styles.get(id).name });
  }

  getRangeFontSize = () => this.own.fontSize;
  getRangeLineHeight = () => this.own.lineHeight;
  getRangeFontName = () => this.own.fontName;
  getRangeFontWeight = () => (this.own.fontName.style === "Regular" ? 400 : 600);

  get textAutoResize() {
    const [across, down] = this.modes.map((mode) => mode === "HUG");
    return across ? "WIDTH_AND_HEIGHT" : down ? "HEIGHT" : "NONE";
  }

  set textAutoResize(wanted) {
    this.needFont("textAutoResize");
    this.settle();
    this.change("textAutoResize");
    const hugs = [wanted === "WIDTH_AND_HEIGHT", wanted !== "NONE"];
    this.modes = this.modes.map((mode, k) => (hugs[k] ? "HUG" : mode === "HUG" ? "FIXED" : mode));
  }

  /** Its uppermost image, as it shows on the page. */
  async exportAsync({ constraint }: Fields) {
    const paint = this.own.fills.at(-1);
    const image = await createImageBitmap(
      new Blob([await figma.getImageByHash(paint.imageHash).getBytesAsync()]),
    );
    const [width, height] = this.size;
    const box = bounds(this.turn, width, height);
    const scale = constraint.value / box[0];
    const canvas = new OffscreenCanvas(constraint.value, Math.round(box[1] * scale));
    const pen = canvas.getContext("2d");
    const [[a, b], [c, d]] = this.turn;
    pen.setTransform(
      a * scale,
      c * scale,
      b * scale,
      d * scale,
      canvas.width / 2,
      canvas.height / 2,
    );
    if (paint.scaleMode === "CROP") {
      const [[across, , x], [, down, y]] = paint.imageTransform;
      const part = [x * image.width, y * image.height, across * image.width, down * image.height];
      pen.drawImage(image, ...part, -width / 2, -height / 2, width, height);
    } else {
      const angle = ((paint.rotation ?? 0) * Math.PI) / 180;
      const sides = paint.rotation % 180 ? [height, width] : [width, height];
      const zoom = Math.max(sides[0] / image.width, sides[1] / image.height);
      pen.rotate(angle);
      pen.scale(zoom, zoom);
      pen.drawImage(image, -image.width / 2, -image.height / 2);
    }
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  }
}

export const page = new Node("PAGE");
