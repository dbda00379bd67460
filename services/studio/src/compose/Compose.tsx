import { IconRefresh } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { designOf } from "../api/exporting.ts";
import { call } from "../api/server.ts";
import { ScreenChoice } from "../drawing/Screen.tsx";
import { openNewProject } from "../projects/creating.ts";
import { Button } from "../shared/controls.tsx";
import { messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { GraphForm, nameOf } from "./GraphForm.tsx";
import { graph, loadExample } from "./graph.ts";

async function arrange(seed: number) {
  if (!graph.value.components.length) return;
  const { layouts } = await call("LayoutService/Generate", { graph: graph.value, seed });
  return designOf({ layouts });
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
            {value?.screens?.map((screen, k) => (
              <ScreenChoice
                key={screen.id}
                design={value}
                screen={screen}
                label={`Edit layout ${k + 1}`}
                onPick={() => openNewProject("Layout", { design: { ...value, screens: [screen] } })}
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
