import { add, change, duplicate, place, removeSelected } from "./actions.ts";
import { redo, selected, selectedId, undo } from "./work.ts";

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export const SHORTCUTS = [
  ["Arrows", "Move; by ten with Shift"],
  ["Ctrl Arrows", "Resize"],
  ["Enter", "Edit the text or the icon"],
  ["T, B, I", "Add text, a button, an icon"],
  ["P", "Pin"],
  ["Ctrl D", "Duplicate"],
  ["Delete", "Delete"],
  ["Ctrl Z", "Undo; redo with Shift"],
];

export function editContent() {
  const field = document.querySelector<HTMLInputElement>("[data-content]");
  field?.focus();
  field?.select();
}

function actionFor(event: KeyboardEvent, unit: number): (() => void) | undefined {
  const part = selected.value;
  const isCommand = event.ctrlKey || event.metaKey;
  const arrow = ARROWS[event.key];
  if (arrow && part) {
    const [dx = 0, dy = 0] = arrow.map((sign) => sign * unit * (event.shiftKey ? 10 : 1));
    const { x, y, width, height } = part.box;
    const box = isCommand
      ? { x, y, width: width + dx, height: height + dy }
      : { x: x + dx, y: y + dy, width, height };
    return () => place(part, box, `nudge ${part.id}`);
  }
  const key = event.key.toLowerCase();
  if (isCommand) return { z: event.shiftKey ? redo : undo, y: redo, d: duplicate }[key];
  const isOnControl = (event.target as Element).closest("button, summary, a");
  return {
    delete: removeSelected,
    backspace: removeSelected,
    escape: () => {
      selectedId.value = null;
    },
    enter: isOnControl ? undefined : editContent,
    p: part && (() => change(part.id, { pinned: !part.pinned })),
    t: () => add("text", unit),
    b: () => add("button", unit),
    i: () => add("icon", unit),
  }[key];
}

export function onKey(event: KeyboardEvent, unit: number) {
  const target = event.target as HTMLElement;
  if (event.defaultPrevented || event.altKey || target.closest("dialog")) return;
  if (target.matches("textarea, select, input:not([type=checkbox], [type=file])")) {
    if (event.key === "Escape") target.blur();
    return;
  }
  const action = actionFor(event, unit);
  if (!action) return;
  event.preventDefault();
  action();
}
