// A plan's layers as frames, text, vectors and instances.
import type { Layer } from "../../plan.ts";
import {
  emptyFrame,
  finishPlace,
  setLayout,
  setPlace,
  setResizing,
  TYPE_KEY,
} from "../auto_layout.ts";
import { drawingFrom, setLook, setMostLines } from "./looks.ts";
import type { Styles } from "./styles.ts";

type Made = FrameNode | InstanceNode | TextNode;
type Main = { layer: Layer; node: ComponentNode };

export class Builder {
  private readonly mains = new Map<string, Main>();

  constructor(private readonly styles: Styles) {}

  private mainOf(layer: Layer) {
    return this.mains.get(layer.component ?? "") as Main;
  }

  async addComponent(layer: Layer, shelf: FrameNode) {
    const node = figma.createComponentFromNode(await this.add(layer, shelf));
    node.name = layer.name;
    node.setPluginData(TYPE_KEY, layer.type);
    this.mains.set(layer.name, { layer, node });
  }

  /** `onMade` has it before anything can fail. */
  async add(
    layer: Layer,
    parent: ChildrenMixin,
    parentLayer?: Layer,
    onMade?: (node: Made) => void,
  ) {
    const node = this.blank(layer);
    parent.appendChild(node);
    onMade?.(node);
    node.setPluginData(TYPE_KEY, layer.type);
    if (node.type === "INSTANCE") {
      setPlace(node, layer, parentLayer);
      await this.override(node, layer, this.mainOf(layer).layer);
    } else {
      node.name = layer.name;
      await setLook(node, layer, undefined, this.styles);
      if (node.type === "FRAME" && !layer.svg) {
        setLayout(node, layer);
        for (const child of layer.children) await this.add(child, node, layer);
      }
      setPlace(node, layer, parentLayer);
    }
    finishPlace(node, layer);
    if (node.type === "TEXT" && layer.words) setMostLines(node, layer.words);
    return node;
  }

  private blank(layer: Layer): Made {
    if (layer.component) return this.mainOf(layer).node.createInstance();
    if (layer.svg) return drawingFrom(layer.svg, layer.width);
    return layer.words ? figma.createText() : emptyFrame(layer);
  }

  /** Makes an instance, or a layer in one, that shows `base` show `layer`. */
  private async override(node: Made, layer: Layer, base: Layer) {
    if (node.name !== layer.name) node.name = layer.name;
    await setLook(node, layer, base, this.styles);
    for (const [name, value] of Object.entries(layer.spacing ?? {})) {
      if (value !== base.spacing?.[name]) Object.assign(node, { [name]: value });
    }
    for (const [index, inner] of layer.children.entries()) {
      const child = () => (node as FrameNode).children[index] as Made;
      let shown = base.children[index] as Layer;
      if (inner.component !== shown.component) {
        const main = this.mainOf(inner);
        (child() as InstanceNode).swapComponent(main.node);
        // A swap may carry over the colours of the old one, or not.
        shown = withoutPaints(main.layer);
      }
      setResizing(child(), inner, ["FILL"]);
      await this.override(child(), inner, shown);
      setResizing(child(), inner, ["HUG"]);
      if (inner.words) setMostLines(child() as TextNode, inner.words);
    }
  }
}

function withoutPaints({ color, fill, stroke, ...layer }: Layer): Layer {
  return { ...layer, children: layer.children.map(withoutPaints) };
}
