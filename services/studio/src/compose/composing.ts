// The graph that is being composed, which this browser keeps, and its history.
import { signal } from "@preact/signals";
import { noHistory, recorded, redone, undone } from "../model/history.ts";
import { stored } from "../shared/stored.ts";
import type { Graph } from "./graph.ts";

export const graph = stored<Graph>("graph", {
  canvas: { width: 390, height: 844 },
  components: [],
  relations: [],
});
export const history = signal(noHistory<Graph>());

// Tabs share the store, so each follows the others, and none writes an old graph over a new one.
const otherTabs = new BroadcastChannel("graph");
otherTabs.onmessage = ({ data }) => {
  history.value = recorded(history.value, graph.value, "in another tab");
  graph.value = data;
};

/** Gives the one before. */
function put(next: Graph) {
  const before = graph.value;
  graph.value = next;
  otherTabs.postMessage(next);
  return before;
}

/** Edits in a row with the same `run`, such as the letters of a word, are undone together. */
export function edit(change: (graph: Graph) => Graph, run = "") {
  const next = change(graph.value);
  if (next !== graph.value) history.value = recorded(history.value, put(next), run);
}

export function undo() {
  history.value = undone(history.value, put);
}

export function redo() {
  history.value = redone(history.value, put);
}
