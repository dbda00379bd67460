// A graph as it is composed, and edits to it. Nothing here changes its argument.
import type { GraphJson, NodeJson } from "../generated/wirelift/v1/layout_pb.ts";
import { titleOf } from "../model/vocabulary.ts";
import { canHold, firstTextOf } from "./types.ts";

export type Node = {
  /** Such as "button-2". People see `name`, or else "Button 2". */
  id: string;
  type: string;
  name?: string;
  /** Within a repeat, each line of these two is for one copy. */
  text?: string;
  icon?: string;
  children?: Node[];
  repeat?: number;
  columns?: number;
  align?: string;
};
export type Relation = { subject: string; predicate: string; object: string };
/** What the studio of 0.2.0 stored is one of these too, with no names and no children. */
export type Graph = {
  name?: string;
  canvas: { width: number; height: number };
  components: Node[];
  relations: Relation[];
};
export type Side = "before" | "after" | "inside";
export type Step = "up" | "down" | "in" | "out";

export const nameOf = ({ id, name }: Pick<Node, "id" | "name">) => name?.trim() || titleOf(id);

export const allIn = (nodes: Node[] = []): Node[] =>
  nodes.flatMap((node) => [node, ...allIn(node.children)]);

const find = (graph: Graph, id: string) => allIn(graph.components).find((node) => node.id === id);

export const parentOf = (graph: Graph, id: string) =>
  allIn(graph.components).find(({ children }) => children?.some((child) => child.id === id));

/** Puts any number of nodes in the place of one. */
function replaced(graph: Graph, id: string, replace: (node: Node) => Node[]): Graph {
  const within = (nodes: Node[]): Node[] =>
    nodes.flatMap((node) => {
      if (node.id === id) return replace(node);
      return [node.children ? { ...node, children: within(node.children) } : node];
    });
  return { ...graph, components: within(graph.components) };
}

/** Gives each id once. */
function idsFor(graph: Graph) {
  const taken = new Set(allIn(graph.components).map(({ id }) => id));
  return (type: string) => {
    let number = 1;
    while (taken.has(`${type}-${number}`)) number++;
    taken.add(`${type}-${number}`);
    return `${type}-${number}`;
  };
}

function inserted(graph: Graph, node: Node, target: string, side: Side) {
  return replaced(graph, target, (other) => {
    if (side === "inside") return [{ ...other, children: [...(other.children ?? []), node] }];
    return side === "before" ? [node, other] : [other, node];
  });
}

export function added(graph: Graph, type: string, parent?: string): [Graph, string] {
  const node = { id: idsFor(graph)(type), type, text: firstTextOf(type) };
  const next = parent
    ? inserted(graph, node, parent, "inside")
    : { ...graph, components: [...graph.components, node] };
  return [next, node.id];
}

export const changed = (graph: Graph, id: string, fields: Partial<Node>) =>
  replaced(graph, id, (node) => [{ ...node, ...fields }]);

/** Its id tells its type, so it gets a new one. */
export function retyped(graph: Graph, id: string, type: string): [Graph, string] {
  const fresh = idsFor(graph)(type);
  const renamed = (key: string) => (key === id ? fresh : key);
  const relations = graph.relations.map(({ subject, predicate, object }) => ({
    subject: renamed(subject),
    predicate,
    object: renamed(object),
  }));
  return [{ ...changed(graph, id, { id: fresh, type }), relations }, fresh];
}

/** With all that it holds, and the relations of those. */
export function removed(graph: Graph, id: string): Graph {
  const rest = replaced(graph, id, () => []);
  const ids = new Set(allIn(rest.components).map((node) => node.id));
  const stays = ({ subject, object }: Relation) => ids.has(subject) && ids.has(object);
  return { ...rest, relations: graph.relations.filter(stays) };
}

export function duplicated(graph: Graph, id: string) {
  const fresh = idsFor(graph);
  const copy = (node: Node): Node => ({
    ...node,
    id: fresh(node.type),
    name: node.name && `${node.name} copy`,
    children: node.children?.map(copy),
  });
  return replaced(graph, id, (node) => [node, copy(node)]);
}

export function canMove(graph: Graph, id: string, target: string, side: Side) {
  const [node, other] = [find(graph, id), find(graph, target)];
  if (!node || !other || allIn([node]).includes(other)) return false;
  return side !== "inside" || canHold(other.type);
}

export function moved(graph: Graph, id: string, target: string, side: Side) {
  if (!canMove(graph, id, target, side)) return graph;
  const rest = replaced(graph, id, () => []);
  const next = inserted(rest, find(graph, id) as Node, target, side);
  if (parentOf(next, id)?.id === parentOf(graph, id)?.id) return next;
  // It can have only one parent.
  const isOverruled = ({ subject, predicate }: Relation) =>
    subject === id && predicate === "inside";
  return { ...next, relations: next.relations.filter((relation) => !isOverruled(relation)) };
}

/** Where a step would take it, if it can take that step. */
export function stepOf(graph: Graph, id: string, step: Step): [string, Side] | undefined {
  const parent = parentOf(graph, id);
  const siblings = parent?.children ?? graph.components;
  const place = siblings.findIndex((node) => node.id === id);
  const [target, side] = (
    {
      up: [siblings[place - 1], "before"],
      down: [siblings[place + 1], "after"],
      in: [siblings[place - 1], "inside"],
      out: [parent, "after"],
    } as const
  )[step];
  return target && canMove(graph, id, target.id, side) ? [target.id, side] : undefined;
}

/** It starts as the likeliest wish: the first component that has no place yet, below the one before. */
export function withRelation(graph: Graph): Graph {
  const { components, relations } = graph;
  const nodes = components.length > 1 ? components : allIn(components);
  const unplaced = nodes.findIndex(
    ({ id }, k) => k > 0 && !relations.some(({ subject }) => subject === id),
  );
  const [object, subject] = nodes.slice(components.length > 1 && unplaced > 0 ? unplaced - 1 : -2);
  if (!object || !subject) return graph;
  const relation = { subject: subject.id, predicate: "below", object: object.id };
  return { ...graph, relations: [...relations, relation] };
}

/** As the server, and a graph file, have it. */
export function graphJson({ canvas, components, relations }: Graph): GraphJson {
  const written = (node: Node, isInRepeat: boolean): NodeJson => {
    const { id, type, text, icon = "", repeat = 1, columns, align } = node;
    const isCopied = isInRepeat || repeat > 1;
    const [texts, icons] = [(text ?? "").trim().split("\n"), icon.split("\n")];
    return {
      id,
      type,
      ...(isCopied && texts.length > 1 ? { texts } : { text: text || undefined }),
      ...(isCopied && icons.length > 1 ? { icons } : { icon: icons[0] || undefined }),
      repeat: repeat > 1 ? repeat : undefined,
      columns: (type === "grid" && columns) || undefined,
      align: align || undefined,
      children: node.children?.map((child) => written(child, isCopied)),
    };
  };
  return { canvas, components: components.map((node) => written(node, false)), relations };
}
