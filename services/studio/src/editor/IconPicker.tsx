import { IconEraser } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { call } from "../api/server.ts";
import type { IconMatchJson } from "../generated/wirelift/v1/component_pb.ts";
import type { Part } from "../model/tree.ts";
import { Button } from "../shared/controls.tsx";
import { svgUrl } from "../shared/files.ts";
import { messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { setIcon } from "./actions.ts";
import { DoodlePad, type Stroke } from "./DoodlePad.tsx";

const SHOWN = 15;

async function matches(
  names: string[],
  words: string,
  strokes: Stroke[],
): Promise<IconMatchJson[]> {
  if (words.trim() || strokes.length) {
    const found = await call("IconService/FindIcons", {
      queries: [{ words, strokes }],
      count: SHOWN,
    });
    return found.results?.[0]?.matches ?? [];
  }
  const { icons = [] } = await call("IconService/GetIcons", { names });
  return names.flatMap((name) => icons.filter((icon) => icon.name === name));
}

export function IconPicker({ part }: { part: Part }) {
  const [words, setWords] = useState("");
  const [strokes, setStrokes] = useState<Stroke[]>([]);
  const names = (part.alternatives ?? []).map((match) => match.name ?? "");
  const found = useLatest(() => matches(names, words, strokes), [names.join(), words, strokes]);
  const isSearch = Boolean(words.trim() || strokes.length);
  const heading = isSearch ? "Matches" : "Alternatives";
  return (
    <>
      <input
        data-content
        type="search"
        aria-label="Search icons"
        placeholder="Search icons"
        maxLength={200}
        value={words}
        onInput={(event) => setWords(event.currentTarget.value)}
      />
      <div class="doodle">
        <DoodlePad strokes={strokes} onStroke={(stroke) => setStrokes((all) => [...all, stroke])} />
        {strokes.length > 0 && (
          <Button
            icon={IconEraser}
            look="icon"
            label="Clear the doodle"
            onClick={() => setStrokes([])}
          />
        )}
      </div>
      <h3 class="caption">{heading}</h3>
      <fieldset class="icons" aria-label={heading} aria-busy={found.isStale}>
        {found.value?.map((match) => (
          <button
            key={match.name}
            type="button"
            title={match.name}
            aria-pressed={match.name === part.icon && !part.picture}
            onClick={() => setIcon(part, match)}
          >
            <img src={svgUrl(match.svg)} alt={match.name} />
          </button>
        ))}
      </fieldset>
      <p class="muted" role="status">
        {found.error
          ? messageOf(found.error)
          : found.value?.length === 0 &&
            (isSearch ? "No icon matches." : "Search or doodle to choose an icon.")}
      </p>
    </>
  );
}
