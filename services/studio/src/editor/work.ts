// What is being edited, with its history.
import { computed, signal } from "@preact/signals";
import { type Doc, type Part, pathTo } from "../model/tree.ts";
import { stored } from "../shared/stored.ts";

export type Work = {
  name: string;
  doc: Doc;
  shown: number;
  image?: Blob;
  /** Each screen as it last lay in the image, which a tidied one no longer does. */
  inImage: Part[];
};

const MOST_UNDONE = 100;
const history = stored<{ past: Work[]; now: Work | null; future: Work[] }>("work", {
  past: [],
  now: null,
  future: [],
});
let lastRun = "";

export const work = computed(() => history.value.now);
export const screen = computed(() => work.value?.doc.screens[work.value.shown]);
export const selectedId = signal<string | null>(null);
export const selected = computed(() =>
  screen.value ? pathTo(screen.value, selectedId.value).at(-1) : undefined,
);
selectedId.subscribe(() => {
  lastRun = "";
});
export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** Changes in a row with the same `run`, such as the letters of a word, are undone together. */
export function commit(next: Work, run = "") {
  const { past, now } = history.value;
  const isJoined = !now || (run !== "" && run === lastRun);
  lastRun = run;
  history.value = {
    past: isJoined ? past : [...past, now].slice(-MOST_UNDONE),
    now: next,
    future: [],
  };
}

export function commitScreen(next: Part, run = "") {
  const now = work.value;
  if (!now) return;
  const doc = { ...now.doc, screens: now.doc.screens.with(now.shown, next) };
  commit(
    { ...now, doc, inImage: next.canvas ? now.inImage : now.inImage.with(now.shown, next) },
    run,
  );
}

export function showScreen(shown: number) {
  const { now } = history.value;
  if (now) history.value = { ...history.value, now: { ...now, shown } };
}

export function undo() {
  const { past, now, future } = history.value;
  const previous = past.at(-1);
  lastRun = "";
  if (previous && now)
    history.value = { past: past.slice(0, -1), now: previous, future: [now, ...future] };
}

export function redo() {
  const { past, now, future } = history.value;
  const [next, ...rest] = future;
  lastRun = "";
  if (next && now) history.value = { past: [...past, now], now: next, future: rest };
}
