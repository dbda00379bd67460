// What is selected and what is open. None of it is saved.
import { batch, computed, signal } from "@preact/signals";
import type { Setting } from "../drawing/PartView.tsx";
import { outermost, pathTo } from "../model/tree.ts";
import { endRun, tree } from "../projects/editing.ts";
import { openId } from "../projects/remote.ts";
import { board } from "./board/camera.ts";

type Panel = "original" | "layers";
type Opened = { name: "keys" | "camera" | "share" } | { name: "frames"; originalId?: string };

const selectedIds = signal<string[]>([]);
const lastScreenId = signal("");

export const hoveredId = signal<string>();
/** The part whose words are being typed on the board. */
export const typingId = signal<string>();
export const isReviewing = signal(false);
export const isVarying = signal(false);
export const dialog = signal<Opened>();
export const leftPanel = signal<Panel>("original");
/** A narrow window shows one panel at a time, under the board. */
export const sheet = signal<Panel | "inspector">();

/** None is inside another, and they are in reading order. */
export const selection = computed(() => outermost(tree.value, selectedIds.value));
export const selected = () => selection.peek().map(({ id }) => id);

/** The one that holds the selection, or that last did. */
export const currentScreen = computed(() => {
  const [own] = pathTo(tree.value, selection.value[0]?.id ?? lastScreenId.value);
  return own ?? tree.value.screens[0];
});

const styles = computed(() => tree.value.styles);
export const setting = computed<Setting>(() => ({ styles: styles.value, projectId: openId.value }));

export function select(ids: string[]) {
  if (ids.join() === selectedIds.peek().join()) return;
  batch(() => {
    endRun();
    selectedIds.value = ids;
    lastScreenId.value = currentScreen.peek()?.id ?? "";
  });
}

export function toggleSelected(id: string) {
  const ids = selected().filter(
    (other) =>
      tree.peek().parts.get(other)?.type !== "screen" ||
      tree.peek().parts.get(id)?.type === "screen",
  );
  select(ids.includes(id) ? ids.filter((other) => other !== id) : [...ids, id]);
}

export function reset() {
  board.isPlaced = false;
  batch(() => {
    selectedIds.value = [];
    lastScreenId.value = "";
    isReviewing.value = isVarying.value = false;
    hoveredId.value = typingId.value = dialog.value = sheet.value = undefined;
  });
}
