import { signal } from "@preact/signals";
import { IconAdjustmentsHorizontal, IconGripVertical, IconPlus, IconX } from "@tabler/icons-preact";
import { titleOf } from "../model/vocabulary.ts";
import { Button } from "../shared/controls.tsx";
import { Menu } from "../shared/Menu.tsx";
import { edit, graph } from "./composing.ts";
import { drop, focusOn, handleOf } from "./dragging.ts";
import { added, allIn, changed, type Node, nameOf, removed } from "./graph.ts";
import { IconChoice } from "./IconChoice.tsx";
import { NodeOptions } from "./NodeOptions.tsx";
import { canHold, takesIcon, takesText, typeMenu } from "./types.ts";

/** The id of the component whose options are shown. */
const unfolded = signal("");

function add(type: string, parent?: string) {
  const [next, id] = added(graph.value, type, parent);
  edit(() => next);
  focusOn(id, takesText(type) ? "textarea" : ".name");
}

function remove(node: Node) {
  const all = allIn(graph.value.components);
  const neighbour = all[all.indexOf(node) + allIn([node]).length] ?? all[all.indexOf(node) - 1];
  edit((now) => removed(now, node.id));
  if (neighbour) focusOn(neighbour.id, ".handle");
  else document.querySelector<HTMLElement>(".outline-list + .menu button")?.focus();
}

function NodeRow({ node, copies }: { node: Node; copies: number }) {
  const { id, type, text = "", icon = "" } = node;
  const name = nameOf(node);
  const write = (field: "name" | "text", value: string) =>
    edit((now) => changed(now, id, { [field]: value }), `${id} ${field}`);
  const unfold = (key: string) => {
    unfolded.value = key;
  };
  return (
    <li>
      <div class="row node" data-node={id} data-drop={drop.value?.target === id && drop.value.side}>
        <button
          type="button"
          class="button icon handle"
          aria-label={`Move ${name}`}
          title="Drag, or use the arrow keys"
          {...handleOf(id)}
        >
          <IconGripVertical size={16} aria-hidden="true" />
        </button>
        <input
          class="name"
          aria-label={`${titleOf(id)}: name`}
          title={titleOf(type)}
          placeholder={titleOf(id)}
          maxLength={60}
          value={node.name ?? ""}
          onInput={(event) => write("name", event.currentTarget.value)}
        />
        {takesText(type) || text ? (
          <textarea
            aria-label={`${name}: text`}
            placeholder={copies > 1 ? "A line for each copy" : "Text"}
            rows={Math.min(text.split("\n").length, 6)}
            maxLength={10_000}
            value={text}
            onFocus={(event) => text === titleOf(type) && event.currentTarget.select()}
            onInput={(event) => write("text", event.currentTarget.value)}
          />
        ) : (
          <span class="gap" />
        )}
        {(node.repeat ?? 1) > 1 && <span class="muted copies">× {node.repeat}</span>}
        {(takesIcon(type) || icon) && (
          <IconChoice
            label={`Icon of ${name}`}
            icon={icon.split("\n")[0] ?? ""}
            onPick={(picked) => edit((now) => changed(now, id, { icon: picked }))}
          />
        )}
        {canHold(type) && (
          <Menu
            icon={IconPlus}
            look="icon"
            label={`Add to ${name}`}
            groups={typeMenu((picked) => add(picked, id))}
            hasColumns
          />
        )}
        <Button
          icon={IconAdjustmentsHorizontal}
          look="icon"
          label={`Options of ${name}`}
          pressed={unfolded.value === id}
          onClick={() => unfold(unfolded.value === id ? "" : id)}
        />
        <Button icon={IconX} look="icon" label={`Remove ${name}`} onClick={() => remove(node)} />
      </div>
      {unfolded.value === id && <NodeOptions node={node} copies={copies} onRetyped={unfold} />}
      <Nodes nodes={node.children ?? []} copies={copies} />
    </li>
  );
}

/** `copies` is how many the nearest repeat around them makes. */
function Nodes({ nodes, copies }: { nodes: Node[]; copies: number }) {
  return (
    <ul class="outline-list">
      {nodes.map((node) => (
        <NodeRow
          key={node.id}
          node={node}
          copies={Number(node.repeat) > 1 ? Number(node.repeat) : copies}
        />
      ))}
    </ul>
  );
}

export function Outline() {
  return (
    <>
      <h2 class="caption">Components, in reading order</h2>
      <Nodes nodes={graph.value.components} copies={1} />
      <Menu icon={IconPlus} label="Add a component" groups={typeMenu(add)} hasColumns />
    </>
  );
}
