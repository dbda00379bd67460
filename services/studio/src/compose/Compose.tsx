import { IconRefresh } from "@tabler/icons-preact";
import { useEffect, useState } from "preact/hooks";
import { type CallOptions, hasCode } from "../api/client.ts";
import { designOf } from "../api/exporting.ts";
import { call } from "../api/server.ts";
import { ScreenChoice } from "../drawing/Screen.tsx";
import type { GraphJson } from "../generated/wirelift/v1/layout_pb.ts";
import { Button, Problem } from "../shared/controls.tsx";
import { messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { graph, redo, undo } from "./composing.ts";
import { Destination, sendToProject } from "./Destination.tsx";
import { EXAMPLES } from "./examples.ts";
import { GraphBar, startFrom } from "./GraphBar.tsx";
import { graphJson } from "./graph.ts";
import { Outline } from "./Outline.tsx";
import { Relations } from "./Relations.tsx";
import { withNames } from "./refusals.ts";

const WIDE_FROM = 600; // points

async function arrange(asked: GraphJson, seed: number, options: CallOptions) {
  if (!asked.components?.length) return undefined;
  const { layouts } = await call("LayoutService/Generate", { graph: asked, seed }, options);
  return designOf({ layouts }, options);
}

function takeKeys(event: KeyboardEvent) {
  const key = event.key.toLowerCase();
  const isInDialog = (event.target as Element).closest("dialog");
  if (!(event.ctrlKey || event.metaKey) || isInDialog || !["z", "y"].includes(key)) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
}

function Welcome() {
  return (
    <section class="empty" aria-label="Layouts">
      <h2>Say what a screen holds</h2>
      <p class="muted">
        Add components in reading order, and layouts of them appear here. Or start from one of
        these.
      </p>
      <div class="row">
        {EXAMPLES.map((example) => (
          <Button
            key={example.name}
            look="outline"
            label={example.name}
            onClick={() => startFrom(example)}
          />
        ))}
      </div>
    </section>
  );
}

export function Compose() {
  const [seed, setSeed] = useState(0);
  const { name = "", canvas, components } = graph.value;
  const asked = graphJson(graph.value);
  const found = useLatest(
    (options) => arrange(asked, seed, options),
    [JSON.stringify(asked), seed],
  );
  const { value: design, error, isStale } = found;
  const refusal = hasCode(error, "invalid_argument") ? (error as Error).message : "";
  useEffect(() => {
    addEventListener("keydown", takeKeys);
    return () => removeEventListener("keydown", takeKeys);
  }, []);
  const status = isStale ? "Arranging…" : error ? "" : "Pick a layout to edit it.";
  return (
    <main class="split compose">
      <h1 class="unseen">Compose</h1>
      <aside class="sidebar" aria-label="Graph">
        <GraphBar />
        <Outline />
        <Relations refusal={refusal} />
      </aside>
      {components.length ? (
        <section class="content" aria-label="Layouts" aria-busy={isStale}>
          <div class="row layouts-bar">
            <p class={refusal ? "problem" : "muted"} role="status">
              {refusal ? messageOf(withNames(refusal, graph.value)) : status}
            </p>
            <Destination />
            <Button icon={IconRefresh} label="Shuffle" onClick={() => setSeed(seed + 1)} />
          </div>
          {!refusal && <Problem error={error} onRetry={found.retry} />}
          <div class="layouts" inert={Boolean(error)} data-wide={canvas.width >= WIDE_FROM}>
            {design?.screens?.map((screen, k) => (
              <ScreenChoice
                key={screen.id}
                design={design}
                screen={screen}
                label={`Edit layout ${k + 1}`}
                onPick={() => sendToProject({ ...design, screens: [{ ...screen, name }] }, name)}
              />
            ))}
          </div>
        </section>
      ) : (
        <Welcome />
      )}
    </main>
  );
}
