// The server's reasons for refusing a graph. They quote ids and relations.
import { allIn, type Graph, nameOf, type Relation } from "./graph.ts";

/** A copy's id is that of its component, and then its number in each repeat. */
const ID = /'?\b([a-z_]+-\d+)(?:-\d+)*\b'?/g;

export function isBlamed({ subject, predicate, object }: Relation, refusal: string) {
  const words = refusal.replace(ID, "$1").replace(/[;:,'()]/g, " ");
  return ` ${words} `.includes(` ${subject} ${predicate} ${object} `);
}

export function withNames(refusal: string, graph: Graph) {
  const nodes = new Map(allIn(graph.components).map((node) => [node.id, node]));
  const named = refusal.replace(ID, (_, id) => `“${nameOf(nodes.get(id) ?? { id })}”`);
  return named.replace(/” (left|right) “/g, "” $1 of “");
}
