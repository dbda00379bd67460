// Mouse, trackpad and touch on the board. A swipe always pans: by touch, only handles move parts.
import {
  createGesture,
  dragAction,
  type FullGestureState,
  pinchAction,
} from "@use-gesture/vanilla";
import { takesWords, wordsIn } from "../../model/content.ts";
import { clamp, contains } from "../../model/geometry.ts";
import { hoveredId, select, selected, selection, toggleSelected, typingId } from "../state.ts";
import { camera, fit, focusBoard, measureAll, onBoard, pan, zoomBy } from "./camera.ts";
import { type Drag, dragShown, linking, moving, resizing, selecting } from "./drags.ts";
import { isBackdrop, meant, pathAt, pathSeenAt } from "./picking.ts";

type DragState = FullGestureState<"drag">;

const TAP_PIXELS = 4;
const MIDDLE_BUTTON = 4;
const LINE_PIXELS = 16; // of a wheel that counts in lines
const WHEEL_ZOOM = 0.01; // for each pixel
const LARGEST_WHEEL_STEP = 25; // pixels; a mouse's wheel gives 100 at a time, and a pinch a few
const EDGE_PIXELS = 24; // a drag this near the frame's edge pans
const EDGE_SPEED = 0.5; // pixels a frame, for each pixel into that edge

const handleAt = (target: EventTarget | null) =>
  (target as Element).closest<HTMLElement>("[data-handle]")?.dataset.handle;

function tap({ target, event, xy, shiftKey, metaKey, ctrlKey }: DragState) {
  if (handleAt(target)) return;
  const isTitle = (target as Element).closest("[data-title]");
  const part = meant(isTitle ? pathAt(target) : pathSeenAt(xy), metaKey || ctrlKey);
  const isTouch = (event as PointerEvent).pointerType === "touch";
  if (!part) select([]);
  else if (shiftKey) toggleSelected(part.id);
  else if (isTouch && selected().join() === part.id && wordsIn(part)) typingId.value = part.id;
  else select([part.id]);
}

/** Nothing, if the drag pans. */
function dragFor({
  target,
  event,
  initial,
  shiftKey,
  metaKey,
  ctrlKey,
}: DragState): Drag | undefined {
  const [start, handle, [first]] = [onBoard(initial), handleAt(target), selection.peek()];
  if (handle === "link" && first) return linking(first);
  if (handle === "move") return moving(selection.peek(), start);
  if (handle && first) return resizing(first, handle, start);
  if ((event as PointerEvent).pointerType === "touch") return;
  const parts = selection.peek().filter(({ type }) => type !== "screen");
  const boxes = measureAll(parts.map(({ id }) => id));
  if (boxes.some((box) => contains(box, start))) return moving(parts, start);
  const part = meant(pathAt(target), metaKey || ctrlKey);
  const isTitle = (target as Element).closest("[data-title]");
  if (!part || shiftKey || (isBackdrop(part) && !isTitle)) return selecting(start, shiftKey);
  if (!selected().includes(part.id)) select([part.id]);
  return moving(selection.peek(), start);
}

function onWheel(event: WheelEvent) {
  event.preventDefault();
  const unit = event.deltaMode ? LINE_PIXELS : 1;
  const [across, down] = [event.deltaX * unit, event.deltaY * unit];
  if (event.ctrlKey || event.metaKey) {
    const step = clamp(down, -LARGEST_WHEEL_STEP, LARGEST_WHEEL_STEP);
    zoomBy(Math.exp(-step * WHEEL_ZOOM), [event.clientX, event.clientY]);
  } else if (event.shiftKey && !across) pan(-down, 0);
  else pan(-across, -down);
}

function onDoubleClick({ target }: MouseEvent) {
  const path = pathAt(target);
  const part = path.findLast(takesWords) ?? path.at(-1);
  if (!part) return;
  const isTitle = (target as Element).closest(".title");
  if (part.type === "screen" && !isTitle) return fit([part.id]);
  if (path.at(-1)?.type === "icon")
    return document.querySelector<HTMLElement>(".icon-picker input")?.focus();
  if (!takesWords(part) && !isTitle) return;
  select([part.id]);
  typingId.value = part.id;
}

/** Until the returned function is called. */
export function listen(frame: HTMLElement) {
  let active: { drag: Drag; state: DragState } | undefined;
  let isSpaceDown = false;
  const follow = () => active?.drag.move(onBoard(active.state.xy), active.state.altKey);
  const stop = (how: "end" | "cancel") => {
    active?.drag[how]?.();
    active = dragShown.value = undefined;
  };
  const panAtEdges = () => {
    if (!active) return;
    const [{ left, top, right, bottom }, [x, y]] = [frame.getBoundingClientRect(), active.state.xy];
    const depth = (at: number, from: number, to: number) =>
      clamp(clamp(at, from + EDGE_PIXELS, to - EDGE_PIXELS) - at, -EDGE_PIXELS, EDGE_PIXELS);
    const [across, down] = [depth(x, left, right), depth(y, top, bottom)];
    if (across || down) {
      pan(across * EDGE_SPEED, down * EDGE_SPEED);
      follow();
    }
    requestAnimationFrame(panAtEdges);
  };
  const onDrag = (state: DragState) => {
    if ((state.target as Element).closest("textarea")) return;
    if (state.canceled || state.event.type === "pointercancel") return stop("cancel");
    if (state.pinching) return state.cancel();
    if (state.tap) return tap(state);
    if (state.first) {
      const drag = isSpaceDown || state.buttons === MIDDLE_BUTTON ? undefined : dragFor(state);
      active = drag && { drag, state };
      hoveredId.value = undefined;
      requestAnimationFrame(panAtEdges);
    }
    if (!active) return state.last ? undefined : pan(...state.delta);
    active.state = state;
    follow();
    if (state.last) stop("end");
  };
  const onPinch = ({ origin, movement: [scale], memo }: FullGestureState<"pinch">) => {
    const { zoom, last } = memo ?? { zoom: camera.peek().zoom, last: origin };
    pan(origin[0] - last[0], origin[1] - last[1]);
    zoomBy((zoom * scale) / camera.peek().zoom, origin);
    return { zoom, last: [...origin] };
  };
  const pointer = { capture: false, keys: false, buttons: [1, MIDDLE_BUTTON] };
  const gesture = createGesture([dragAction, pinchAction])(
    frame,
    { onDrag, onPinch },
    {
      drag: { filterTaps: true, tapsThreshold: TAP_PIXELS, pointer },
      pinch: { pinchOnWheel: false },
    },
  );
  const onKey = (event: KeyboardEvent) => {
    if (event.key === " ") isSpaceDown = event.type === "keydown" && event.target === frame;
    if (event.key !== "Escape" || !active) return;
    event.preventDefault();
    active.state.cancel();
    stop("cancel");
  };
  const onHover = ({ target, pointerType, buttons, type }: PointerEvent) => {
    if (pointerType === "touch" || buttons) return;
    hoveredId.value = type === "pointerleave" ? undefined : meant(pathAt(target))?.id;
  };
  const onPress = ({ target }: PointerEvent) =>
    (target as Element).closest("textarea") || focusBoard();
  const listening = new AbortController();
  const { signal } = listening;
  frame.addEventListener("wheel", onWheel, { signal, passive: false });
  frame.addEventListener("dblclick", onDoubleClick, { signal });
  frame.addEventListener("pointerdown", onPress, { signal });
  frame.addEventListener("pointerover", onHover, { signal });
  frame.addEventListener("pointerleave", onHover, { signal });
  addEventListener("keydown", onKey, { signal, capture: true });
  addEventListener("keyup", onKey, { signal });
  return () => {
    stop("cancel");
    gesture.destroy();
    listening.abort();
  };
}
