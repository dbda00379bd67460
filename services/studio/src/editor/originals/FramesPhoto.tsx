import { useRef } from "preact/hooks";
import type { OriginalJson } from "../../generated/wirelift/v1/project_pb.ts";
import {
  type Box,
  between,
  bottom,
  boxOf,
  clamp,
  grown,
  moved,
  type Point,
  right,
} from "../../model/geometry.ts";
import { screenName } from "../../model/names.ts";
import { tree } from "../../projects/editing.ts";
import { Photo, type PhotoDrag } from "./Photo.tsx";

export type Frame = { screen?: string; box: Box };

type Props = {
  original: OriginalJson;
  frames: Frame[];
  chosen?: number;
  onChoose: (index?: number) => void;
  onFrames: (frames: Frame[]) => void;
};

// Shares of the photo's longer side.
const [MARGIN, LEAST_SIDE, KEY_STEP, NAME_SIZE] = [0.015, 0.03, 0.005, 0.02];
const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

const cornersOf = (box: Box): Point[] => [
  { x: box.x, y: box.y },
  { x: right(box), y: box.y },
  { x: right(box), y: bottom(box) },
  { x: box.x, y: bottom(box) },
];

/** A photo whose frames can be moved, resized and drawn, by pointer or by arrow keys. */
export function FramesPhoto({ original, frames, chosen, onChoose, onFrames }: Props) {
  const whole = boxOf({ width: original.width, height: original.height });
  const side = Math.max(whole.width, whole.height);
  const before = useRef(frames);
  const inside = ({ x, y }: Point) => ({
    x: clamp(x, 0, whole.width),
    y: clamp(y, 0, whole.height),
  });
  const slid = (box: Box, by: Point) => {
    const { x, y } = moved(box, by);
    return {
      ...box,
      x: clamp(x, 0, whole.width - box.width),
      y: clamp(y, 0, whole.height - box.height),
    };
  };
  const put = (among: Frame[], index: number, box: Box) => {
    if (Math.min(box.width, box.height) < LEAST_SIDE * side) return;
    onFrames(among.toSpliced(index, 1, { ...among[index], box }));
    onChoose(index);
  };
  const onDrag = ({ start, point, target, isTap, isFirst }: PhotoDrag) => {
    const { frame, corner } = (target as SVGElement).dataset;
    if (isTap) return onChoose(frame ? Number(frame) : undefined);
    if (isFirst) before.current = frames;
    const index = frame ? Number(frame) : before.current.length;
    const old = before.current[index]?.box;
    const held = old && corner ? cornersOf(old)[(Number(corner) + 2) % 4] : undefined;
    const by = { x: point.x - start.x, y: point.y - start.y };
    put(
      before.current,
      index,
      old && !held ? slid(old, by) : between(held ?? inside(start), inside(point)),
    );
  };
  const onKeyDown = (event: KeyboardEvent, index: number, box: Box) => {
    const way = ARROWS[event.key];
    if (!way) return;
    event.preventDefault();
    const by = { x: way.x * KEY_STEP * side, y: way.y * KEY_STEP * side };
    const corner = inside({ x: right(box) + by.x, y: bottom(box) + by.y });
    put(frames, index, event.shiftKey ? between(box, corner) : slid(box, by));
  };
  return (
    <Photo original={original} view={grown(whole, MARGIN * side)} label="The photo" onDrag={onDrag}>
      {frames.map(({ screen, box }, k) => {
        const part = tree.value.parts.get(screen ?? "");
        const name = part ? screenName(tree.value, part) : "New screen";
        return (
          <g key={k} class="frame" data-chosen={k === chosen}>
            {/* biome-ignore lint/a11y/useSemanticElements: SVG has no button */}
            <rect
              {...box}
              data-frame={k}
              role="button"
              tabindex={0}
              aria-label={`Frame of ${name}. Arrows move it, and with Shift resize it.`}
              onFocus={() => onChoose(k)}
              onKeyDown={(event) => onKeyDown(event, k, box)}
            />
            <text x={box.x} y={box.y} dx="0.5em" dy="1.3em" font-size={NAME_SIZE * side}>
              {name}
            </text>
            {cornersOf(box).map(({ x, y }, corner) => (
              <g key={corner}>
                <path class="grip" d={`M${x} ${y}h0`} />
                <path class="reach" d={`M${x} ${y}h0.1`} data-frame={k} data-corner={corner} />
              </g>
            ))}
          </g>
        );
      })}
    </Photo>
  );
}
