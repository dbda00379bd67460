import { useRef, useState } from "preact/hooks";

export type Stroke = { points: { x: number; y: number }[] };

type Props = { strokes: Stroke[]; onStroke: (stroke: Stroke) => void };

export function DoodlePad({ strokes, onStroke }: Props) {
  const pen = useRef<Stroke | null>(null);
  const [live, setLive] = useState<Stroke | null>(null);
  const extend = (event: PointerEvent, points: Stroke["points"]) => {
    if (!event.isPrimary) return;
    const { left, top } = (event.currentTarget as Element).getBoundingClientRect();
    const point = { x: Math.round(event.clientX - left), y: Math.round(event.clientY - top) };
    pen.current = { points: [...points, point] };
    setLive(pen.current);
  };
  const lift = () => {
    if (pen.current) onStroke(pen.current);
    pen.current = null;
    setLive(null);
  };
  const path = [...strokes, ...(live ? [live] : [])]
    .map(({ points }) => `M${points.map(({ x, y }) => `${x} ${y}`).join("L")}h0`)
    .join("");
  return (
    <svg
      class="pad"
      role="img"
      aria-label="A pad to doodle an icon on"
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        extend(event, []);
      }}
      onPointerMove={(event) => pen.current && extend(event, pen.current.points)}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      {!path && (
        <text x="50%" y="52%">
          Or doodle here
        </text>
      )}
      <path d={path} />
    </svg>
  );
}
