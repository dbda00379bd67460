import { IconRefresh } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { call, layersOf } from "../api/server.ts";
import { openLayouts } from "../editor/opening.ts";
import type { Part } from "../model/tree.ts";
import { Button } from "../shared/controls.tsx";
import { LayoutChoice } from "../shared/Drawing.tsx";
import { messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { GraphForm, nameOf } from "./GraphForm.tsx";
import { graph, loadExample } from "./graph.ts";

async function arrange(seed: number) {
  if (!graph.value.components.length) return { screens: [], layers: [] };
  const { layouts } = await call("LayoutService/Generate", { graph: graph.value, seed });
  return { screens: layouts as Part[], layers: await layersOf({ layouts }) };
}

export function Compose() {
  const [seed, setSeed] = useState(0);
  const { value, error, isStale } = useLatest(() => arrange(seed), [graph.value, seed]);
  const refusal = error instanceof Error ? error.message : "";
  return (
    <main class="split">
      <h1 class="unseen">Compose</h1>
      <GraphForm refusal={refusal} />
      {graph.value.components.length ? (
        <section class="content" aria-label="Layouts" aria-busy={isStale}>
          <div class="row">
            <p class={error ? "problem" : "muted"} role="status">
              {error
                ? messageOf(error).replace(/[a-z_]+-\d+/gi, nameOf)
                : isStale
                  ? "Arranging…"
                  : "Each of these obeys your relations. Pick one to edit it."}
            </p>
            <Button icon={IconRefresh} label="Shuffle" onClick={() => setSeed(seed + 1)} />
          </div>
          <div
            class="layouts"
            data-outdated={Boolean(error)}
            data-wide={graph.value.canvas.width > 600}
          >
            {value?.layers.map((layer, k) => (
              <LayoutChoice
                key={layer.name}
                layer={layer}
                label={`Edit layout ${k + 1}`}
                onPick={() => openLayouts(value.screens.slice(k, k + 1), "layout")}
              />
            ))}
          </div>
        </section>
      ) : (
        <section class="empty" aria-label="Layouts">
          <h2>Say what a screen holds</h2>
          <p class="muted">
            Add components, and how they relate. Layouts that obey you appear here.
          </p>
          <Button look="primary" label="Start from a sign-in screen" onClick={loadExample} />
        </section>
      )}
    </main>
  );
}
