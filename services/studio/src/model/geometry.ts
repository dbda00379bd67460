import type { BoxJson } from "../generated/wirelift/v1/component_pb.ts";

export type Point = { x: number; y: number };
export type Box = Point & { width: number; height: number };

export const boxOf = ({ x = 0, y = 0, width = 0, height = 0 }: BoxJson = {}) =>
  ({ x, y, width, height }) as Box;

export const right = (box: Box) => box.x + box.width;
export const bottom = (box: Box) => box.y + box.height;
export const area = (box: Box) => box.width * box.height;
export const centre = (box: Box) => ({ x: box.x + box.width / 2, y: box.y + box.height / 2 });
export const clamp = (value: number, least: number, most: number) =>
  Math.min(Math.max(value, least), most);

export const moved = (box: Box, by: Point): Box => ({ ...box, x: box.x + by.x, y: box.y + by.y });

export const grown = (box: Box, across: number, down = across): Box => ({
  x: box.x - across,
  y: box.y - down,
  width: box.width + 2 * across,
  height: box.height + 2 * down,
});

export const between = (a: Point, b: Point): Box => ({
  x: Math.min(a.x, b.x),
  y: Math.min(a.y, b.y),
  width: Math.abs(a.x - b.x),
  height: Math.abs(a.y - b.y),
});

export const around = (boxes: Box[]) =>
  between(
    { x: Math.min(...boxes.map(({ x }) => x)), y: Math.min(...boxes.map(({ y }) => y)) },
    { x: Math.max(...boxes.map(right)), y: Math.max(...boxes.map(bottom)) },
  );

export const contains = (box: Box, { x, y }: Point) =>
  box.x <= x && x <= right(box) && box.y <= y && y <= bottom(box);

export const encloses = (outer: Box, inner: Box) =>
  contains(outer, inner) && contains(outer, { x: right(inner), y: bottom(inner) });

export const meets = (a: Box, b: Box) =>
  a.x < right(b) && b.x < right(a) && a.y < bottom(b) && b.y < bottom(a);

/** They are side by side: some level passes through all of them. */
export const isAcross = (boxes: Box[]) =>
  Math.max(...boxes.map(({ y }) => y)) < Math.min(...boxes.map(bottom));
