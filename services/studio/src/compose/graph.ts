// The graph that is being composed.
import { isControl, isText, titleOf } from "../model/vocabulary.ts";
import { stored } from "../shared/stored.ts";

export type Node = { id: string; type: string; text?: string; icon?: string };
export type Relation = { subject: string; predicate: string; object: string };
type Graph = {
  canvas: { width: number; height: number };
  components: Node[];
  relations: Relation[];
};

export const PREDICATES = {
  above: "above",
  below: "below",
  left: "left of",
  right: "right of",
  inside: "inside",
};

export const graph = stored<Graph>("graph", {
  canvas: { width: 390, height: 844 },
  components: [],
  relations: [],
});

export function edit(fields: Partial<Graph>) {
  graph.value = { ...graph.value, ...fields };
}

export function addNode(type: string) {
  const { components } = graph.value;
  let number = 1;
  while (components.some(({ id }) => id === `${type}-${number}`)) number++;
  const text = isText(type) || isControl(type) ? titleOf(type) : undefined;
  edit({ components: [...components, { id: `${type}-${number}`, type, text }] });
}

export function removeNode(id: string) {
  const { components, relations } = graph.value;
  edit({
    components: components.filter((node) => node.id !== id),
    relations: relations.filter(({ subject, object }) => subject !== id && object !== id),
  });
}

/** It starts as the likeliest wish: the first component that has no place yet, below the one before. */
export function addRelation() {
  const { components, relations } = graph.value;
  const unplaced = components.findIndex(
    ({ id }, k) => k > 0 && !relations.some(({ subject }) => subject === id),
  );
  const [object, subject] = components.slice(unplaced > 0 ? unplaced - 1 : -2);
  if (!object || !subject) return;
  edit({
    relations: [...relations, { subject: subject.id, predicate: "below", object: object.id }],
  });
}

/** A refusal quotes each relation that has a part in it. */
export function isBlamed({ subject, predicate, object }: Relation, refusal: string) {
  return ` ${refusal.replace(/[;:,'()]/g, " ")} `.includes(` ${subject} ${predicate} ${object} `);
}

export function loadExample() {
  const components = [
    { id: "image-1", type: "image" },
    { id: "heading-1", type: "heading", text: "Welcome back" },
    { id: "text_input-1", type: "text_input", text: "Email", icon: "mail" },
    { id: "text_input-2", type: "text_input", text: "Password", icon: "lock" },
    { id: "button-1", type: "button", text: "Sign in" },
    { id: "link-1", type: "link", text: "Forgot your password?" },
  ];
  edit({ components, relations: [] });
  for (const _ of components.slice(1)) addRelation();
}
