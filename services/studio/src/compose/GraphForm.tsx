import { IconPlus, IconX } from "@tabler/icons-preact";
import { DEVICES, isControl, isText, titleOf } from "../model/vocabulary.ts";
import { Button, Select } from "../shared/controls.tsx";
import { Menu } from "../shared/Menu.tsx";
import { typeGroups } from "../shared/typeChoices.ts";
import {
  addNode,
  addRelation,
  edit,
  graph,
  isBlamed,
  type Node,
  PREDICATES,
  type Relation,
  removeNode,
} from "./graph.ts";

export const nameOf = (id: string) => titleOf(id.replace("-", " "));

function NodeRow({ node, place }: { node: Node; place: number }) {
  const field =
    node.type === "icon" ? "icon" : isText(node.type) || isControl(node.type) ? "text" : undefined;
  const write = (value: string) =>
    field && edit({ components: graph.value.components.with(place, { ...node, [field]: value }) });
  return (
    <li class="row">
      <span class="name">{nameOf(node.id)}</span>
      {field ? (
        <input
          aria-label={`${nameOf(node.id)}: ${field}`}
          placeholder={field === "icon" ? "Such as heart" : "Text"}
          value={node[field] ?? ""}
          onInput={(event) => write(event.currentTarget.value)}
        />
      ) : (
        <span class="gap" />
      )}
      <Button
        icon={IconX}
        look="icon"
        label={`Remove ${nameOf(node.id)}`}
        onClick={() => removeNode(node.id)}
      />
    </li>
  );
}

function RelationRow({
  relation,
  place,
  refusal,
}: {
  relation: Relation;
  place: number;
  refusal: string;
}) {
  const { components, relations } = graph.value;
  const names = Object.fromEntries(components.map(({ id }) => [id, nameOf(id)]));
  const isAtFault = isBlamed(relation, refusal);
  return (
    <li class={`row ${isAtFault ? "at-fault" : ""}`}>
      {(["subject", "predicate", "object"] as const).map((field) => (
        <Select
          key={field}
          label={`Relation ${place + 1}: ${field}`}
          value={relation[field]}
          options={field === "predicate" ? PREDICATES : names}
          onPick={(value) =>
            edit({ relations: relations.with(place, { ...relation, [field]: value }) })
          }
        />
      ))}
      {isAtFault && <span class="unseen">In conflict</span>}
      <Button
        icon={IconX}
        look="icon"
        label={`Remove relation ${place + 1}`}
        onClick={() => edit({ relations: relations.toSpliced(place, 1) })}
      />
    </li>
  );
}

export function GraphForm({ refusal }: { refusal: string }) {
  const { canvas, components, relations } = graph.value;
  const devices = Object.entries(DEVICES).map(([name, size]) => [
    size.join(),
    `${name}, ${size.join(" × ")}`,
  ]);
  const setCanvas = (size: string) => {
    const [width = 0, height = 0] = size.split(",").map(Number);
    edit({ canvas: { width, height } });
  };
  return (
    <aside class="sidebar" aria-label="Graph">
      <Select
        label="Canvas"
        value={`${canvas.width},${canvas.height}`}
        options={Object.fromEntries(devices)}
        onPick={setCanvas}
      />
      <h2 class="caption">Components</h2>
      <ul>
        {components.map((node, k) => (
          <NodeRow key={node.id} node={node} place={k} />
        ))}
      </ul>
      <Menu icon={IconPlus} label="Add a component" groups={typeGroups(addNode)} hasColumns />
      <h2 class="caption">Relations</h2>
      <ul>
        {[...relations.entries()].map(([k, relation]) => (
          <RelationRow key={k} relation={relation} place={k} refusal={refusal} />
        ))}
      </ul>
      <Button
        icon={IconPlus}
        label="Add a relation"
        disabled={components.length < 2}
        onClick={addRelation}
      />
    </aside>
  );
}
