import { focusBoard, zoomBy } from "./board/camera.ts";
import { isTyping } from "./clipboard.ts";
import * as commands from "./commands.ts";
import { opening, vary } from "./menus.ts";
import { tidy } from "./rearranging.ts";
import { isVarying } from "./state.ts";

const LARGE_NUDGE = 8; // points
const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** These work wherever the focus is, unless words are being typed. */
const WITH_CONTROL: Record<string, () => void> = {
  z: commands.stepBack,
  Z: commands.stepForward,
  y: commands.stepForward,
  d: commands.duplicate,
  g: commands.group,
  G: commands.ungroup,
  a: commands.selectSiblings,
};

/** These work on the board and in the layers, so that a stray key elsewhere changes nothing. */
const ALONE: Record<string, () => void> = {
  Delete: commands.remove,
  Backspace: commands.remove,
  Enter: commands.enter,
  Escape: commands.selectParent,
  c: commands.review,
  p: commands.play,
  t: tidy,
  v: vary,
  1: commands.fitAll,
  2: commands.fitScreen,
  "+": () => zoomBy(commands.ZOOM_STEP),
  "=": () => zoomBy(commands.ZOOM_STEP),
  "-": () => zoomBy(1 / commands.ZOOM_STEP),
  "?": opening({ name: "keys" }),
};

export const KEYS = {
  Select: [
    ["Shift Click", "Add to the selection"],
    ["Esc", "What holds it"],
    ["Enter", "Type its words, or go inside"],
    ["Ctrl A", "All beside it"],
  ],
  Edit: [
    ["Arrows", "Reorder, or nudge; Shift for 8"],
    ["Alt Drag", "Without snapping"],
    ["Ctrl G", "Group; with Shift, ungroup"],
    ["Ctrl D", "Duplicate"],
    ["Ctrl Z", "Undo; with Shift, redo"],
  ],
  Screens: [
    ["C", "Correct what is doubtful"],
    ["T", "Tidy"],
    ["V", "Vary"],
    ["P", "Play"],
  ],
  View: [
    ["Space Drag", "Pan, as scrolling does"],
    ["Ctrl Scroll", "Zoom, as + and − do"],
    ["1", "All screens"],
    ["2", "This screen"],
  ],
};

function actionFor(event: KeyboardEvent) {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  const target = event.target as Element;
  const isOnBoard = target === document.body || target.matches(".board, [role=tree]");
  if (key === "Escape" && isVarying.peek()) {
    return () => {
      isVarying.value = false;
      focusBoard();
    };
  }
  if (key === "Escape" && !isOnBoard) return focusBoard;
  if (isTyping(target) || altKey) return;
  if (ctrlKey || metaKey) return WITH_CONTROL[shiftKey ? key.toUpperCase() : key.toLowerCase()];
  if (!isOnBoard) return;
  const [x, y] = ARROWS[key] ?? [];
  const step = shiftKey ? LARGE_NUDGE : 1;
  if (x !== undefined && y !== undefined) return () => commands.nudge({ x: x * step, y: y * step });
  return ALONE[key];
}

export function onKey(event: KeyboardEvent) {
  const isCovered = document.querySelector("dialog[open], [role=menu]:not([hidden])");
  const action = event.defaultPrevented || isCovered ? undefined : actionFor(event);
  if (!action) return;
  event.preventDefault();
  action();
}
