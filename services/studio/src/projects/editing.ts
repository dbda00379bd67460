// The open project as it is shown, with the edits that aren't saved yet, and their history.
import { batch, computed, signal } from "@preact/signals";
import { detachChanged } from "../model/arranging.ts";
import { Draft } from "../model/draft.ts";
import { noHistory, recorded, redone, undone } from "../model/history.ts";
import { keysOfOriginal } from "../model/originals.ts";
import {
  applied,
  type Change,
  changesBetween,
  inverted,
  keyOf,
  squashed,
} from "../model/records.ts";
import { idOf, type Tree, treeOf } from "../model/tree.ts";
import { openId, saved } from "./remote.ts";
import { save, unsaved } from "./saving.ts";

let lastTree: Tree | undefined;

export const tree = computed(() => {
  lastTree = treeOf(applied(saved.value, unsaved.value), lastTree);
  return lastTree;
});

/** One for each project that this page has opened, so that going to another loses nothing. */
const histories = signal<Record<string, ReturnType<typeof noHistory<Change[]>>>>({});
const history = computed(() => histories.value[openId.value] ?? noHistory<Change[]>());
const setHistory = (next: typeof history.value) => {
  histories.value = { ...histories.peek(), [openId.peek()]: next };
};

export const canUndo = computed(() => history.value.past.length > 0);
export const canRedo = computed(() => history.value.future.length > 0);

/** Edits in a row with the same `run`, such as the letters of a word, are undone together. */
export function edit<Result>(recipe: (draft: Draft) => Result, run = ""): Result {
  const before = tree.peek();
  const draft = new Draft(before.records);
  const result = recipe(draft);
  detachChanged(draft, before, treeOf(draft.records, before));
  const changes = changesBetween(before.records, draft.records);
  if (changes.length) {
    batch(() => {
      setHistory(recorded(history.peek(), changes, run, squashed));
      save(openId.peek(), changes);
    });
  }
  return result;
}

export function endRun() {
  if (history.peek().run) setHistory({ ...history.peek(), run: "" });
}

/** Makes a step of what the server did to an original and its screens since `before`. */
export function recordParse(before: Tree, originalId: string) {
  const after = tree.peek();
  const keys = new Set([before, after].flatMap((one) => keysOfOriginal(one, originalId)));
  // Edits that couldn't be carried over are kept in a conflict, which an undo makes needless.
  const isOwn = (change: Change) => keys.has(keyOf(change)) || change.after?.conflict;
  const changes = changesBetween(before.records, after.records).filter(isOwn);
  if (changes.length) setHistory(recorded(history.peek(), changes));
}

function travel(way: typeof undone<Change[]>) {
  let changes: Change[] = [];
  const revert = (step: Change[]) => {
    const { records } = tree.peek();
    const draft = new Draft(records);
    draft.apply(inverted(step));
    // What another tab has put in a part goes with it, and so must come back with it.
    for (const { before, after } of step)
      if (!before && after?.node) draft.remove(idOf(after.node));
    changes = changesBetween(records, draft.records);
    save(openId.peek(), changes);
    return changes;
  };
  batch(() => setHistory(way(history.peek(), revert)));
  return changes;
}

/** Each gives what it changed. Only this tab's own edits are taken back. */
export const undo = () => travel(undone);
export const redo = () => travel(redone);
