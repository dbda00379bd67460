import {
  IconArrowDown,
  IconArrowUp,
  IconCopy,
  IconIndentDecrease,
  IconIndentIncrease,
} from "@tabler/icons-preact";
import { titleOf } from "../model/vocabulary.ts";
import { Button, NumberField, Select } from "../shared/controls.tsx";
import { edit, graph } from "./composing.ts";
import { focusOn, takeStep } from "./dragging.ts";
import { changed, duplicated, type Node, nameOf, retyped, stepOf } from "./graph.ts";
import { IconChoice } from "./IconChoice.tsx";
import { canHold, GRAPH_TYPES, takesIcon } from "./types.ts";

const MOST_COPIES = 50;
const COLUMNS = { 0: "Any", 1: "1", 2: "2", 3: "3", 4: "4", 5: "5", 6: "6" };
const ALIGNMENTS = { "": "Anywhere", left: "Left", center: "Centre", right: "Right" };
const STEPS = [
  ["up", "Move up", IconArrowUp],
  ["down", "Move down", IconArrowDown],
  ["in", "Move into the one above", IconIndentIncrease],
  ["out", "Move out", IconIndentDecrease],
] as const;

function typesFor({ children }: Node) {
  const groups = Object.entries(GRAPH_TYPES).map(([title, types]) => {
    const fitting = types.filter((type) => !children?.length || canHold(type));
    return [title, Object.fromEntries(fitting.map((type) => [type, titleOf(type)]))] as const;
  });
  return Object.fromEntries(groups.filter(([, types]) => Object.keys(types).length));
}

type Props = { node: Node; copies: number; onRetyped: (id: string) => void };

/** `copies` is how many the nearest repeat makes. */
export function NodeOptions({ node, copies, onRetyped }: Props) {
  const { id, type } = node;
  const set = (fields: Partial<Node>) =>
    edit((now) => changed(now, id, fields), `${id} ${Object.keys(fields)}`);
  const retype = (wanted: string) => {
    const [next, fresh] = retyped(graph.value, id, wanted);
    edit(() => next);
    onRetyped(fresh);
    focusOn(fresh, "+ .node-options select");
  };
  const listed = (node.icon ?? "").split("\n");
  const icons = Array.from({ length: copies }, (_, k) => listed[k % listed.length] ?? "");
  return (
    <fieldset class="node-options" aria-label={`Options of ${nameOf(node)}`}>
      <span class="caption">Type</span>
      <Select label="Type" value={type} options={typesFor(node)} onPick={retype} />
      <span class="caption">Copies</span>
      <NumberField
        label="Copies"
        value={node.repeat ?? 1}
        least={1}
        most={MOST_COPIES}
        onValue={(count) => set({ repeat: Math.round(count) })}
      />
      <span class="caption">Align</span>
      <Select
        label="Align"
        value={node.align ?? ""}
        options={ALIGNMENTS}
        onPick={(align) => set({ align })}
      />
      {type === "grid" && (
        <>
          <span class="caption">Columns</span>
          <Select
            label="Columns"
            value={String(node.columns ?? 0)}
            options={COLUMNS}
            onPick={(count) => set({ columns: Number(count) })}
          />
        </>
      )}
      {copies > 1 && takesIcon(type) && (
        <div class="row">
          <span class="caption">Icons</span>
          {[...icons.entries()].map(([k, icon]) => (
            <IconChoice
              key={k}
              label={`Icon of copy ${k + 1}`}
              icon={icon}
              onPick={(name) =>
                edit((now) => changed(now, id, { icon: icons.with(k, name).join("\n") }))
              }
            />
          ))}
        </div>
      )}
      <div class="row">
        {STEPS.map(([step, label, icon]) => (
          <Button
            key={step}
            icon={icon}
            look="icon"
            label={label}
            disabled={!stepOf(graph.value, id, step)}
            onClick={() => takeStep(id, step)}
          />
        ))}
        <Button
          icon={IconCopy}
          label="Duplicate"
          onClick={() => edit((now) => duplicated(now, id))}
        />
      </div>
    </fieldset>
  );
}
