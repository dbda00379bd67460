import { IconRefresh, IconX } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { Thumbnail } from "../drawing/Screen.tsx";
import type { Part } from "../model/tree.ts";
import { edit, tree } from "../projects/editing.ts";
import { Button, Problem } from "../shared/controls.tsx";
import { useLatest } from "../shared/useLatest.ts";
import { focusBoard } from "./board/camera.ts";
import { rearranged } from "./rearranging.ts";
import { isVarying, setting } from "./state.ts";

const COUNT = 6;

export function Variations({ screen }: { screen: Part }) {
  const [seed, setSeed] = useState(0);
  // Taking one keeps the row, so that the others can be tried. Any other edit makes a new row.
  const [taken, setTaken] = useState<{ choice: Part; result?: Part; from: Part }>();
  const source = taken?.result === screen ? taken.from : screen;
  const { value, error, isStale, retry } = useLatest(
    (options) => rearranged(source, { mode: "vary", count: COUNT, seed }, options),
    [source, seed],
  );
  const take = (choice: Part) => {
    if (isStale || error) return;
    edit((draft) => draft.replace(choice));
    setTaken({ choice, result: tree.peek().parts.get(screen.id), from: source });
  };
  const close = () => {
    isVarying.value = false;
    focusBoard();
  };
  const state = value?.length
    ? "Pick one to try it."
    : "This screen has no other good arrangement.";
  return (
    <section class="variations" aria-label="Variations" aria-busy={isStale}>
      <div class="row">
        <h2 class="caption">Variations</h2>
        <p class="muted" role="status">
          {isStale ? "Arranging…" : error ? "" : state}
        </p>
        <Button icon={IconRefresh} label="More" onClick={() => setSeed(seed + 1)} />
        <Button icon={IconX} look="icon" label="Close the variations" onClick={close} />
      </div>
      <Problem error={error} onRetry={retry} />
      <div class="strip">
        {[source, ...(error ? [] : (value ?? []))].map((choice, k) => (
          <button
            key={k}
            type="button"
            class="choice"
            aria-pressed={choice === (source === screen ? screen : taken?.choice)}
            style={{ aspectRatio: `${choice.width?.value} / ${choice.height?.value}` }}
            onClick={() => take(choice)}
          >
            <span class="unseen">{k ? `Use variation ${k}` : "Keep it as it was"}</span>
            <Thumbnail screen={choice} setting={setting.value} />
          </button>
        ))}
      </div>
    </section>
  );
}
