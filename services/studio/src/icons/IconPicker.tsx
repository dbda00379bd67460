import { IconEraser } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { Artwork } from "../drawing/Artwork.tsx";
import type { IconMatchJson } from "../generated/wirelift/v1/component_pb.ts";
import { Button, Problem } from "../shared/controls.tsx";
import { useLatest } from "../shared/useLatest.ts";
import { DoodlePad, type Stroke } from "./DoodlePad.tsx";
import { iconMatches } from "./matches.ts";

type Props = {
  /** Offered until there is a search. */
  names?: string[];
  chosen?: string;
  onPick: (match: IconMatchJson) => void;
};

/** Its height never changes, so the pad stays under the finger while matches arrive. */
export function IconPicker({ names = [], chosen, onPick }: Props) {
  const [words, setWords] = useState("");
  const [strokes, setStrokes] = useState<Stroke[]>([]);
  const found = useLatest(
    (options) => iconMatches({ names, words, strokes }, options),
    [names.join(), words, strokes],
  );
  const isSearch = Boolean(words.trim() || strokes.length);
  const best = found.isStale ? undefined : found.value?.[0];
  return (
    <div class="icon-picker">
      <input
        type="search"
        aria-label="Search icons"
        placeholder="Search icons"
        maxLength={200}
        value={words}
        onInput={(event) => setWords(event.currentTarget.value)}
        onKeyDown={(event) => event.key === "Enter" && isSearch && best && onPick(best)}
      />
      <fieldset class="icons" aria-label="Icons" aria-busy={found.isStale}>
        {found.value?.map((match) => (
          <button
            key={match.name}
            type="button"
            title={match.name}
            aria-label={match.name}
            aria-pressed={match.name === chosen}
            onClick={() => onPick(match)}
          >
            <Artwork drawing={{ shapes: match.shapes ?? [] }} aria-hidden="true" />
          </button>
        ))}
        {found.value?.length === 0 && (
          <p class="muted">{isSearch ? "No icon matches." : "Search or doodle to find one."}</p>
        )}
      </fieldset>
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
      <Problem error={found.error} onRetry={found.retry} />
    </div>
  );
}
