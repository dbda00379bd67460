// Moving a component in the outline by its handle, with a mouse, a finger or the arrow keys.
import { signal } from "@preact/signals";
import { edit, graph } from "./composing.ts";
import { canMove, moved, type Side, type Step, stepOf } from "./graph.ts";

const STEPS: Record<string, Step> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowRight: "in",
  ArrowLeft: "out",
};
/** Of a row's height, at its top and at its bottom, where a drop goes beside it and not inside. */
const EDGE = 0.3;

export const drop = signal<{ target: string; side: Side }>();

/** Once the outline shows the last edit. A row that has changed its parent is a new element. */
export function focusOn(id: string, selector: string) {
  setTimeout(() =>
    document.querySelector<HTMLElement>(`[data-node="${CSS.escape(id)}"] ${selector}`)?.focus(),
  );
}

export function takeStep(id: string, step: Step) {
  const to = stepOf(graph.value, id, step);
  if (to) edit((now) => moved(now, id, ...to));
  focusOn(id, ".handle");
}

function dropAt(id: string, { clientX, clientY }: PointerEvent) {
  const row = document.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-node]");
  const target = row?.dataset.node;
  if (!row || !target) return undefined;
  const { top, height } = row.getBoundingClientRect();
  const down = (clientY - top) / height;
  const isInside = down > EDGE && down < 1 - EDGE && canMove(graph.value, id, target, "inside");
  const side: Side = isInside ? "inside" : down < 0.5 ? "before" : "after";
  return canMove(graph.value, id, target, side) ? { target, side } : undefined;
}

/** The properties of a component's handle. */
export function handleOf(id: string) {
  const handle = (event: Event) => event.currentTarget as HTMLElement;
  return {
    onPointerDown: (event: PointerEvent) => handle(event).setPointerCapture(event.pointerId),
    onPointerMove(event: PointerEvent) {
      if (handle(event).hasPointerCapture(event.pointerId)) drop.value = dropAt(id, event);
    },
    onPointerUp() {
      const to = drop.value;
      if (to) edit((now) => moved(now, id, to.target, to.side));
      drop.value = undefined;
    },
    onPointerCancel() {
      drop.value = undefined;
    },
    onKeyDown(event: KeyboardEvent) {
      const step = STEPS[event.key];
      if (!step) return;
      event.preventDefault();
      takeStep(id, step);
    },
  };
}
