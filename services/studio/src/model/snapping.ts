import { around, type Box, bottom, centre, moved, type Point, right } from "./geometry.ts";

const linesAcross = (box: Box) => [box.x, centre(box).x, right(box)];
const linesDown = (box: Box) => [box.y, centre(box).y, bottom(box)];

/** The nearest of `stops` that is within reach. */
export function nearest(value: number, stops: number[], reach: number) {
  const near = stops.filter((stop) => Math.abs(stop - value) <= reach);
  return near.sort((a, b) => Math.abs(a - value) - Math.abs(b - value))[0];
}

function pull(box: Box, others: Box[], linesOf: (box: Box) => number[], reach: number) {
  const pulls = others.flatMap((other) =>
    linesOf(other).flatMap((at) => linesOf(box).map((own) => ({ other, at, by: at - own }))),
  );
  const distances = pulls.map(({ by }) => by);
  const least = nearest(0, distances, reach);
  return pulls.find(({ by }) => by === least);
}

/** How far the box should move so that an edge or its middle is in line with another's. */
export function snapped(box: Box, others: Box[], reach: number): { by: Point; guides: Box[] } {
  const [across, down] = [linesAcross, linesDown].map((lines) => pull(box, others, lines, reach));
  const by = { x: across?.by ?? 0, y: down?.by ?? 0 };
  const guides = [];
  if (across) guides.push({ ...around([moved(box, by), across.other]), x: across.at, width: 0 });
  if (down) guides.push({ ...around([moved(box, by), down.other]), y: down.at, height: 0 });
  return { by, guides };
}
