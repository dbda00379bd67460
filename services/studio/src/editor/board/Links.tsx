import { type Box, bottom, centre, clamp, type Point, right } from "../../model/geometry.ts";
import { pathTo } from "../../model/tree.ts";
import { tree } from "../../projects/editing.ts";
import { isReviewing, selection } from "../state.ts";
import { layoutCount, measure } from "./camera.ts";

type Arrow = { from: Box; to: Box; isBold: boolean };

const [LEAST_BEND, MOST_BEND] = [40, 240]; // points
const CORNER = 32; // points of a screen's edge, at each end, where no arrow lands

/** From a side of the part to the nearest edge of the screen, which it meets square on. */
function curve({ from, to }: Arrow) {
  const along = (at: number, start: number, length: number) => {
    const corner = Math.min(CORNER, length / 2);
    return clamp(at, start + corner, start + length - corner);
  };
  const middle = centre(from);
  const isAcross = to.x > right(from) || right(to) < from.x;
  const way = isAcross
    ? { x: Math.sign(to.x - from.x), y: 0 }
    : { x: 0, y: Math.sign(to.y - from.y) };
  const tail = { x: middle.x + (way.x * from.width) / 2, y: middle.y + (way.y * from.height) / 2 };
  const head = isAcross
    ? { x: way.x > 0 ? to.x : right(to), y: along(middle.y, to.y, to.height) }
    : { x: along(middle.x, to.x, to.width), y: way.y > 0 ? to.y : bottom(to) };
  const bend = clamp(Math.hypot(head.x - tail.x, head.y - tail.y) / 2, LEAST_BEND, MOST_BEND);
  const at = ({ x, y }: Point, pull = 0) => `${x + way.x * pull} ${y + way.y * pull}`;
  return `M${at(tail)}C${at(tail, bend)} ${at(head, -bend)} ${at(head)}`;
}

export function Arrows({ arrows }: { arrows: Arrow[] }) {
  return (
    <svg class="links" aria-hidden="true">
      <marker
        id="link-head"
        viewBox="-8 -4 8 8"
        markerWidth="6"
        markerHeight="6"
        refX="-1"
        orient="auto"
      >
        <path d="M0 0L-8 -4V4z" />
      </marker>
      <marker id="link-tail" viewBox="-2 -2 4 4" markerWidth="4" markerHeight="4">
        <circle r="2" />
      </marker>
      {arrows.map((arrow, k) => (
        <path
          key={k}
          d={curve(arrow)}
          data-bold={arrow.isBold}
          marker-start="url(#link-tail)"
          marker-end="url(#link-head)"
        />
      ))}
    </svg>
  );
}

export function Links() {
  layoutCount.value;
  if (isReviewing.value) return null;
  const [now, chosen] = [tree.peek(), selection.value];
  const arrows = [...now.parts.values()].flatMap(({ id, link }) => {
    const path = link ? pathTo(now, id) : [];
    if (!link || path[0]?.id === link) return [];
    const [from, to] = [measure(id), measure(link)];
    return from && to ? [{ from, to, isBold: path.some((part) => chosen.includes(part)) }] : [];
  });
  return <Arrows arrows={arrows} />;
}
