// What a layer looks like. On an instance, only what differs is set, so the rest follows its component.
import { type Color, type Fill, type Layer, OWN_COLOR, type Words } from "../../plan.ts";
import { isSolid, rgbaOf, type Styles, solid } from "./styles.ts";

type Frame = FrameNode | InstanceNode;
type Painted = MinimalFillsMixin & MinimalStrokesMixin;

/** The names of the vectors that take a drawing's own colour. An instance has them too. */
const TINTED = { fills: "Fill", strokes: "Stroke", both: "Fill and stroke" };

const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

async function setColor(node: Painted, which: "fills" | "strokes", color: Color, styles: Styles) {
  if (!color || color.startsWith("#")) node[which] = color ? [solid(color)] : [];
  else if (which === "fills") await node.setFillStyleIdAsync(await styles.paintStyle(color));
  else await node.setStrokeStyleIdAsync(await styles.paintStyle(color));
}

async function setFill(frame: Frame, { color = "", gradient, picture }: Fill, styles: Styles) {
  if (!gradient && !picture) return setColor(frame, "fills", color, styles);
  const paints: Paint[] = color ? [solid(styles.hex(color))] : [];
  if (gradient) {
    const gradientStops = gradient.colors.map((stop, index) => ({
      position: index / (gradient.colors.length - 1),
      color: rgbaOf(styles.hex(stop)),
    }));
    paints.push({ type: "GRADIENT_LINEAR", gradientTransform: gradient.transform, gradientStops });
  }
  if (picture) {
    paints.push({ type: "IMAGE", scaleMode: "FILL", imageHash: await styles.imageHash(picture) });
  }
  frame.fills = paints;
}

async function setStroke(frame: Frame, stroke: Layer["stroke"], styles: Styles) {
  await setColor(frame, "strokes", stroke?.color ?? "", styles);
  if (!stroke) return;
  frame.strokeAlign = "INSIDE";
  [
    frame.strokeTopWeight,
    frame.strokeRightWeight,
    frame.strokeBottomWeight,
    frame.strokeLeftWeight,
  ] = stroke.weights;
}

function setShadow(frame: Frame, shadow: Layer["shadow"], styles: Styles) {
  if (shadow?.spread) frame.clipsContent = true; // or Figma refuses the spread
  frame.effects = shadow
    ? [
        {
          type: "DROP_SHADOW",
          color: rgbaOf(styles.hex(shadow.color)),
          offset: { x: shadow.x, y: shadow.y },
          radius: shadow.blur,
          spread: shadow.spread,
          visible: true,
          blendMode: "NORMAL",
        },
      ]
    : [];
}

async function setWords(text: TextNode, words: Words, old: Words | undefined, styles: Styles) {
  if (old?.runs || words.style !== old?.style) {
    await text.setTextStyleIdAsync(await styles.textStyle(words.style));
  }
  if (old?.runs) text.textDecoration = "NONE";
  if (words.characters !== old?.characters) text.characters = words.characters;
  if (words.align !== old?.align) text.textAlignHorizontal = words.align;
}

async function setRuns(text: TextNode, { runs = [], style }: Words, styles: Styles) {
  const { family, bold } = styles.lettering(style);
  let start = 0;
  for (const run of runs.filter((run) => run.text)) {
    const end = start + run.text.length;
    if (run.bold !== bold) text.setRangeFontName(start, end, await styles.font(family, run.bold));
    if (run.color)
      await text.setRangeFillStyleIdAsync(start, end, await styles.paintStyle(run.color));
    if (run.underline || run.strike) {
      text.setRangeTextDecoration(start, end, run.strike ? "STRIKETHROUGH" : "UNDERLINE");
    }
    start = end;
  }
}

/** Once its resizing is set: Figma forgets the limit when that changes. */
export function setMostLines(text: TextNode, { maxLines }: Words) {
  if (text.maxLines === (maxLines ?? null)) return;
  text.textTruncation = maxLines ? "ENDING" : "DISABLED";
  if (maxLines) text.maxLines = maxLines;
}

export function drawingFrom(svg: string, width: number) {
  const frame = figma.createNodeFromSvg(svg);
  frame.rescale(Math.max(width / frame.width, 0.01)); // unlike resize, this scales the strokes
  frame.fills = [];
  frame.clipsContent = false;
  for (const vector of frame.findAll()) {
    if (!("fills" in vector && "strokes" in vector)) continue;
    const [fills, strokes] = [isSolid(vector.fills, OWN_COLOR), isSolid(vector.strokes, OWN_COLOR)];
    if (fills || strokes)
      vector.name = TINTED[fills && strokes ? "both" : fills ? "fills" : "strokes"];
  }
  return frame;
}

async function tint(drawing: Frame, color: Color, styles: Styles) {
  for (const vector of drawing.findAll()) {
    for (const which of ["fills", "strokes"] as const) {
      if (vector.name === TINTED[which] || vector.name === TINTED.both) {
        await setColor(vector as VectorNode, which, color, styles);
      }
    }
  }
}

/** `base` is what the node looks like now, if it is an instance or is in one. */
export async function setLook(
  node: Frame | TextNode,
  layer: Layer,
  base: Layer | undefined,
  styles: Styles,
) {
  const isNew = (key: keyof Layer) => differ(layer[key], base?.[key]);
  if (node.type === "TEXT") {
    const words = layer.words as Words;
    await setWords(node, words, base?.words, styles);
    if (isNew("color") || base?.words?.runs)
      await setColor(node, "fills", layer.color ?? "", styles);
    await setRuns(node, words, styles);
  } else if (layer.svg) {
    if (isNew("color")) await tint(node, layer.color ?? "", styles);
  } else {
    if (isNew("fill")) await setFill(node, layer.fill ?? {}, styles);
    if (isNew("stroke")) await setStroke(node, layer.stroke, styles);
    if (isNew("radius")) node.cornerRadius = layer.radius ?? 0;
    if (isNew("shadow")) setShadow(node, layer.shadow, styles);
  }
}
