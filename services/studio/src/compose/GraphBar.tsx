import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconDots,
  IconDownload,
  IconTrash,
} from "@tabler/icons-preact";
import { DEVICES } from "../model/vocabulary.ts";
import { Button, Select } from "../shared/controls.tsx";
import { save } from "../shared/files.ts";
import { Menu } from "../shared/Menu.tsx";
import { edit, graph, history, redo, undo } from "./composing.ts";
import { EXAMPLES } from "./examples.ts";
import { type Graph, graphJson } from "./graph.ts";

const CANVASES = Object.fromEntries(
  Object.entries(DEVICES).map(([name, size]) => [size.join(), name]),
);

export const startFrom = (start: Pick<Graph, "name" | "components">) =>
  edit(({ canvas }) => ({ canvas, relations: [], ...start }));

function setCanvas(size: string) {
  const [width = 0, height = 0] = size.split(",").map(Number);
  edit((now) => ({ ...now, canvas: { width, height } }));
}

export function GraphBar() {
  const { name = "", canvas, components } = graph.value;
  const { past, future } = history.value;
  const disabled = !components.length;
  const groups = [
    {
      title: "Start again from",
      items: EXAMPLES.map((example) => ({ label: example.name, onPick: () => startFrom(example) })),
    },
    {
      items: [
        {
          label: "Download the graph",
          icon: IconDownload,
          disabled,
          onPick: () => save(JSON.stringify(graphJson(graph.value), null, 2), "graph.json"),
        },
        { label: "Clear", icon: IconTrash, disabled, onPick: () => startFrom({ components: [] }) },
      ],
    },
  ];
  return (
    <div class="row graph-bar">
      <input
        aria-label="Screen's name"
        placeholder="Screen's name"
        maxLength={200}
        value={name}
        onInput={({ currentTarget: { value } }) => edit((now) => ({ ...now, name: value }), "name")}
      />
      <Select
        label="Canvas"
        value={`${canvas.width},${canvas.height}`}
        options={CANVASES}
        onPick={setCanvas}
      />
      <Button
        icon={IconArrowBackUp}
        look="icon"
        label="Undo"
        keys="Ctrl+Z"
        disabled={!past.length}
        onClick={undo}
      />
      <Button
        icon={IconArrowForwardUp}
        look="icon"
        label="Redo"
        keys="Ctrl+Shift+Z"
        disabled={!future.length}
        onClick={redo}
      />
      <Menu icon={IconDots} look="icon" label="More" groups={groups} />
    </div>
  );
}
