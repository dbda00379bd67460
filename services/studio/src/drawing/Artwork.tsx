// What a part with no words and no picture shows. It mirrors `exports/drawings.py`.
import type { JSX } from "preact";
import type { ShapeJson } from "../generated/wirelift/v1/component_pb.ts";
import type { Part, Styles } from "../model/tree.ts";
import { isText } from "../model/vocabulary.ts";

export type Drawing = {
  shapes: ShapeJson[];
  color?: string;
  view?: string;
  align?: string;
  /** It stands, small, in the middle of a missing picture. */
  isSign?: boolean;
};

const SIDE = 24;
const FADED = 0.75;
const FRAME = "M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z";
const SIGNS: Record<string, string> = {
  image: `${FRAME}M3 17l6-6 6 6m-2-2 3-3 5 5M16 8h.01`,
  video: `${FRAME}M10 9v6l5-3z`,
  map: "M12 21 6.5 13.5a7 7 0 1 1 11 0zM12 9h.01",
  avatar: "M8 8a4 4 0 1 0 8 0a4 4 0 1 0-8 0M5 21v-1a5 5 0 0 1 5-5h4a5 5 0 0 1 5 5v1",
  chart: "M3 3v18h18M7 15l4-5 4 3 5-7",
  web_view: `${FRAME}M3 9h18`,
  advertisement: "M4 10v4h4l9 5V5l-9 5zM20 10v4",
};
const UNKNOWN_ICON =
  "M4 8V7a3 3 0 0 1 3-3h1m8 0h1a3 3 0 0 1 3 3v1m0 8v1a3 3 0 0 1-3 3h-1m-8 0H7" +
  "a3 3 0 0 1-3-3v-1M12 4h.01M20 12h.01M12 20h.01M4 12h.01";
const STAR = "l2.8 6 6.5.8-4.8 4.5 1.3 6.5-5.8-3.3-5.8 3.3 1.3-6.5-4.8-4.5 6.5-.8z";
const DOT = "a4 4 0 1 0 8 0a4 4 0 1 0-8 0z";

const outlined = (path: string) => [{ path, stroke: "currentColor", strokeWidth: 1.6 }];
const filled = (path: string, isFaded: boolean) => ({
  path,
  fill: "currentColor",
  transparency: isFaded ? FADED : 0,
});
const stars = [0, 1, 2, 3, 4].map((k) => filled(`M${12 + SIDE * k} 3${STAR}`, k === 4));
const dots = [0, 1, 2].map((k) => filled(`M${4 + 16 * k} 8${DOT}`, k > 0));
const BY_TYPE = new Map<string, Drawing>([
  ["icon", { shapes: outlined(UNKNOWN_ICON), color: "faint" }],
  ["rating", { shapes: stars, color: "accent", view: "0 0 120 24" }],
  ["pager_indicator", { shapes: dots, color: "accent", view: "0 0 48 16" }],
  ...Object.entries(SIGNS).map(([type, path]): [string, Drawing] => [
    type,
    { shapes: outlined(path), color: "faint", isSign: true },
  ]),
]);

export function drawingOf(part: Part, { icons }: Styles): Drawing | undefined {
  if (part.text || part.picture || part.children?.length) return;
  const shapes = part.icon && icons?.find(({ name }) => name === part.icon)?.shapes;
  if (shapes) return { shapes, color: part.color };
  if (!part.ink?.length) return BY_TYPE.get(part.type);
  const align = isText(part.type) ? (part.textAlign ?? "") : "center";
  return { ...inkDrawing(part.ink), color: part.color, align };
}

const inkViews = new WeakMap<ShapeJson[], string>();

/** It shows the least box that holds the strokes and is centred on their square. */
export function inkDrawing(shapes: ShapeJson[]): Drawing {
  if (!inkViews.has(shapes)) {
    const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("d", shapes.map((shape) => `M0 0${shape.path}`).join(""));
    const { x, y, width, height } = document.body.appendChild(svg).getBBox();
    svg.remove();
    const pen = Math.max(...shapes.map((s) => (s.stroke ? Number(s.strokeWidth ?? 0) : 0))) / 2;
    const left = Math.max(Math.min(x, SIDE - x - width) - pen, 0);
    const top = Math.max(Math.min(y, SIDE - y - height) - pen, 0);
    inkViews.set(shapes, `${left} ${top} ${SIDE - 2 * left} ${SIDE - 2 * top}`);
  }
  return { shapes, view: inkViews.get(shapes) };
}

const FITS: Record<string, string> = { "": "xMinYMid", end: "xMaxYMid" };

type Props = { drawing: Drawing } & JSX.SVGAttributes<SVGSVGElement>;

export function Artwork({ drawing, ...attributes }: Props) {
  const { shapes, view = `0 0 ${SIDE} ${SIDE}`, align = "center" } = drawing;
  return (
    // biome-ignore lint/a11y/noSvgWithoutTitle: whoever uses it names it or hides it
    <svg viewBox={view} preserveAspectRatio={FITS[align]} {...attributes}>
      {shapes.map((shape, k) => (
        <path
          key={k}
          d={shape.path}
          fill={shape.fill || "none"}
          fill-rule={shape.evenOdd ? "evenodd" : undefined}
          opacity={shape.transparency ? 1 - Number(shape.transparency) : undefined}
          stroke={shape.stroke || undefined}
          stroke-width={shape.strokeWidth ?? 0}
          stroke-linecap={shape.sharp ? undefined : "round"}
          stroke-linejoin={shape.sharp ? undefined : "round"}
        />
      ))}
    </svg>
  );
}
