// The board's pan and zoom, and where its parts are. A place on the board is in points.
import { signal } from "@preact/signals";
import {
  around,
  type Box,
  centre,
  clamp,
  encloses,
  grown,
  type Point,
} from "../../model/geometry.ts";

type Camera = Point & { zoom: number };

const [LEAST_ZOOM, MOST_ZOOM] = [0.03, 6];
const MARGIN = 44; // pixels, around what is fitted
const GLIDE_MS = 180;

/** Set by the board while it is shown. */
export const board = {
  frame: null as HTMLElement | null,
  world: null as HTMLElement | null,
  /** The camera has been pointed at this project's screens. */
  isPlaced: false,
};
/** The board's corner is at `x`, `y` in its frame. */
export const camera = signal<Camera>({ x: 0, y: 0, zoom: 1 });
export const isGliding = signal(false);
/** It rises whenever parts may have moved. A component that measures them reads it, to follow. */
export const layoutCount = signal(0);
let glide = 0;

const frameBox = () => board.frame?.getBoundingClientRect() ?? new DOMRect();

export const focusBoard = () => board.frame?.focus({ preventScroll: true });

export function onBoard([clientX = 0, clientY = 0]: number[]): Point {
  const [{ x, y, zoom }, frame] = [camera.peek(), frameBox()];
  return { x: (clientX - frame.x - x) / zoom, y: (clientY - frame.y - y) / zoom };
}

export function measure(id: string): Box | undefined {
  const box = board.world?.querySelector(`[data-id="${CSS.escape(id)}"]`)?.getBoundingClientRect();
  const { zoom } = camera.peek();
  return box && { ...onBoard([box.x, box.y]), width: box.width / zoom, height: box.height / zoom };
}

export const measureAll = (ids: string[]) => ids.flatMap((id) => measure(id) ?? []);

function jump(to: Camera) {
  cancelAnimationFrame(glide);
  isGliding.value = false;
  camera.value = to;
}

function glideTo(to: Camera) {
  const [from, start] = [camera.peek(), performance.now()];
  if (matchMedia("(prefers-reduced-motion)").matches) return jump(to);
  const step = () => {
    const done = 1 - (1 - Math.min((performance.now() - start) / GLIDE_MS, 1)) ** 3;
    const mixed = (key: keyof Camera) => from[key] + (to[key] - from[key]) * done;
    jump({ x: mixed("x"), y: mixed("y"), zoom: mixed("zoom") });
    isGliding.value = done < 1;
    if (done < 1) glide = requestAnimationFrame(step);
  };
  step();
}

export function pan(across: number, down: number) {
  const { x, y, zoom } = camera.peek();
  jump({ x: x + across, y: y + down, zoom });
}

/** What is under `client` stays there. By default that is the frame's middle. */
export function zoomBy(factor: number, client?: number[]) {
  const middle = centre(frameBox());
  const held = onBoard(client ?? [middle.x, middle.y]);
  const { x, y, zoom: old } = camera.peek();
  const zoom = clamp(old * factor, LEAST_ZOOM, MOST_ZOOM);
  jump({ x: x + held.x * (old - zoom), y: y + held.y * (old - zoom), zoom });
}

function centredOn(box: Box, zoom: number): Camera {
  const [frame, middle] = [frameBox(), centre(box)];
  return { x: frame.width / 2 - middle.x * zoom, y: frame.height / 2 - middle.y * zoom, zoom };
}

function zoomThatFits(box: Box) {
  const room = grown(frameBox(), -Math.min(MARGIN, frameBox().width / 16), -MARGIN);
  return clamp(Math.min(room.width / box.width, room.height / box.height), LEAST_ZOOM, 1);
}

export function fit(ids: string[], isAtOnce = false) {
  const boxes = measureAll(ids);
  if (boxes.length)
    (isAtOnce ? jump : glideTo)(centredOn(around(boxes), zoomThatFits(around(boxes))));
}

/** It moves only if the part is out of sight, or too small: under `leastZoom`. */
export function reveal(id: string, leastZoom = 0) {
  const [box, frame, { zoom }] = [measure(id), frameBox(), camera.peek()];
  if (!box) return;
  const seen = {
    ...onBoard([frame.x, frame.y]),
    width: frame.width / zoom,
    height: frame.height / zoom,
  };
  if (zoom >= leastZoom && encloses(seen, box)) return;
  glideTo(
    centredOn(box, Math.min(Math.max(zoom, leastZoom), Math.max(zoomThatFits(box), leastZoom))),
  );
}

/** Once the edit that was just made is drawn. */
export const afterDrawing = (work: () => void) => void requestAnimationFrame(work);
