import { IconPlus, IconX } from "@tabler/icons-preact";
import { Button, Select } from "../shared/controls.tsx";
import { edit, graph } from "./composing.ts";
import { allIn, nameOf, type Relation, withRelation } from "./graph.ts";
import { isBlamed } from "./refusals.ts";

const PREDICATES = {
  above: "above",
  below: "below",
  left: "left of",
  right: "right of",
  inside: "inside",
};

type RowProps = {
  relation: Relation;
  place: number;
  names: Record<string, string>;
  refusal: string;
};

function RelationRow({ relation, place, names, refusal }: RowProps) {
  const isAtFault = isBlamed(relation, refusal);
  const replace = (...others: Relation[]) =>
    edit((now) => ({ ...now, relations: now.relations.toSpliced(place, 1, ...others) }));
  return (
    <li class={`row ${isAtFault ? "at-fault" : ""}`}>
      {(["subject", "predicate", "object"] as const).map((field) => (
        <Select
          key={field}
          label={`Relation ${place + 1}: ${field}`}
          value={relation[field]}
          options={field === "predicate" ? PREDICATES : names}
          onPick={(value) => replace({ ...relation, [field]: value })}
        />
      ))}
      {isAtFault && <span class="unseen">In conflict</span>}
      <Button
        icon={IconX}
        look="icon"
        label={`Remove relation ${place + 1}`}
        onClick={() => replace()}
      />
    </li>
  );
}

export function Relations({ refusal }: { refusal: string }) {
  const nodes = allIn(graph.value.components);
  const names = Object.fromEntries(nodes.map((node) => [node.id, nameOf(node)]));
  return (
    <>
      <h2 class="caption">Relations</h2>
      <ul class="relations">
        {[...graph.value.relations.entries()].map(([k, relation]) => (
          <RelationRow key={k} relation={relation} place={k} names={names} refusal={refusal} />
        ))}
      </ul>
      <Button
        icon={IconPlus}
        label="Add a relation"
        disabled={nodes.length < 2}
        onClick={() => edit(withRelation)}
      />
    </>
  );
}
