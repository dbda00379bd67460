// Layers as SVG. The server has laid them out, so what is shown here is what is exported.
import type { Layer, Mark } from "../api/layers.ts";
import { svgUrl } from "./files.ts";

const ANCHORS = { left: [0, "start"], center: [0.5, "middle"], right: [1, "end"] } as const;
const HALF_CAP_HEIGHT = 0.3635;

function MarkShape({ mark }: { mark: Mark }) {
  const { x, y, width, height } = mark.box;
  if (mark.kind === "rect") {
    const inset = mark.strokeWidth / 2;
    return (
      <rect
        x={x + inset}
        y={y + inset}
        width={Math.max(width - 2 * inset, 0)}
        height={Math.max(height - 2 * inset, 0)}
        rx={Math.max(mark.radius - inset, 0)}
        fill={mark.fill || "none"}
        stroke={mark.stroke || "none"}
        stroke-width={mark.strokeWidth}
      />
    );
  }
  if (mark.kind === "words") {
    const [across, anchor] = ANCHORS[mark.align];
    const baseline = (line: number) =>
      y + ((line + 0.5) * height) / mark.lines.length + HALF_CAP_HEIGHT * mark.size;
    return (
      <text
        font-size={mark.size}
        font-weight={mark.bold ? 600 : 400}
        fill={mark.color}
        text-anchor={anchor}
      >
        {mark.lines.map((line, k) => (
          <tspan key={baseline(k)} x={x + across * width} y={baseline(k)}>
            {line}
          </tspan>
        ))}
      </text>
    );
  }
  const href = mark.kind === "glyph" ? svgUrl(mark.svg) : mark.url;
  return <image href={href} {...mark.box} preserveAspectRatio="none" />;
}

export type Shift = { id: string; transform: string };

export function LayerShapes({ layer, shift }: { layer: Layer; shift?: Shift }) {
  return (
    <g transform={shift?.id === layer.id ? shift.transform : undefined}>
      {layer.marks.map((mark) => (
        <MarkShape key={JSON.stringify([mark.kind, mark.box])} mark={mark} />
      ))}
      {layer.children.map((child) => (
        <LayerShapes key={child.id} layer={child} shift={shift} />
      ))}
    </g>
  );
}

type ChoiceProps = {
  layer: Layer;
  label: string;
  onPick: () => void;
};

export function LayoutChoice({ layer, label, onPick }: ChoiceProps) {
  const { width, height } = layer.box;
  return (
    <button type="button" class="choice" onClick={onPick}>
      <span class="unseen">{label}</span>
      <svg viewBox={`0 0 ${width} ${height}`} width={width} height={height} aria-hidden="true">
        <LayerShapes layer={layer} />
      </svg>
    </button>
  );
}
