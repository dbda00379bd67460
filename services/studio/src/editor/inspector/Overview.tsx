// The panel while nothing is selected: the theme, and the notes.
import { IconContrast, IconPlus, IconX } from "@tabler/icons-preact";
import type { NoteJson, ThemeJson } from "../../generated/wirelift/v1/design_pb.ts";
import { LONGEST_WORDS } from "../../model/content.ts";
import { doubtsIn } from "../../model/guesses.ts";
import { freshId } from "../../model/ids.ts";
import { counted } from "../../model/names.ts";
import { valuesOf } from "../../model/tree.ts";
import { titleOf } from "../../model/vocabulary.ts";
import { edit, tree } from "../../projects/editing.ts";
import { Button } from "../../shared/controls.tsx";
import { switchScheme } from "../../shared/scheme.ts";
import { review } from "../commands.ts";
import { AnyColor, Section, Swatch } from "./fields.tsx";

/** Each one's background and accent, for its sample. The server has the palettes. */
const THEMES = {
  light: ["#f8f9fc", "#4f46e5"],
  paper: ["#faf6ef", "#b4471b"],
  mono: ["#ffffff", "#141414"],
  dark: ["#111317", "#8b93ff"],
  midnight: ["#0b1426", "#38bdf8"],
};
const ACCENTS = {
  Blue: "#2563eb",
  Teal: "#0d9488",
  Green: "#15803d",
  Amber: "#f59e0b",
  Red: "#dc2626",
  Pink: "#db2777",
  Purple: "#7c3aed",
};

function Theme() {
  const theme = tree.value.records.get("theme")?.theme ?? {};
  const set = (change: ThemeJson) =>
    edit((draft) => draft.put({ key: "theme", theme: { ...theme, ...change } }));
  return (
    <>
      <Section title="Theme">
        <div class="themes">
          {Object.entries(THEMES).map(([name, [background, accent]]) => (
            <button
              key={name}
              type="button"
              aria-pressed={name === (theme.name ?? "light")}
              onClick={() => set({ name })}
            >
              <i style={{ background, color: theme.accent ?? accent }} />
              {titleOf(name)}
            </button>
          ))}
        </div>
      </Section>
      <Section title="Accent">
        <div class="swatches">
          <Swatch
            label="The theme's own"
            isChosen={!theme.accent}
            onPick={() => set({ accent: "" })}
          />
          {Object.entries(ACCENTS).map(([label, accent]) => (
            <Swatch
              key={label}
              label={label}
              value={accent}
              isChosen={accent === theme.accent}
              onPick={() => set({ accent })}
            />
          ))}
          <AnyColor value={theme.accent} onPick={(accent) => set({ accent })} />
        </div>
      </Section>
    </>
  );
}

/** Those about one screen, or with no `screen`, those about none. */
export function Notes({ screen }: { screen?: string }) {
  const notes = valuesOf(tree.value.records, "note").filter((note) => note.screen === screen);
  const put = (note: NoteJson) =>
    edit((draft) => draft.put({ key: `note/${note.id}`, note }), `note ${note.id}`);
  return (
    <Section title="Notes">
      {notes.map((note, k) => (
        <div key={note.id} class="row">
          <textarea
            maxLength={LONGEST_WORDS}
            aria-label={`Note ${k + 1}`}
            placeholder={note.ink && "Type what it says"}
            rows={2}
            dir="auto"
            value={note.text ?? ""}
            onInput={(event) => put({ ...note, text: event.currentTarget.value })}
          />
          <Button
            icon={IconX}
            look="icon"
            label={`Remove note ${k + 1}`}
            onClick={() => edit((draft) => draft.records.delete(`note/${note.id}`))}
          />
        </div>
      ))}
      <div class="row">
        <Button icon={IconPlus} label="Add a note" onClick={() => put({ id: freshId(), screen })} />
      </div>
    </Section>
  );
}

export function Overview() {
  const doubts = doubtsIn(tree.value.screens).length;
  return (
    <>
      <div class="row head">
        <h2>{counted(tree.value.screens.length, "screen")}</h2>
        <Button
          icon={IconContrast}
          look="icon"
          label="Switch between light and dark"
          onClick={switchScheme}
        />
      </div>
      {doubts > 0 && (
        <section class="invitation" aria-label="Doubts">
          <p>
            <b>{counted(doubts, "part")}</b> may have been misread. Step through, with your drawing
            beside each guess.
          </p>
          <Button look="primary" label="Start correcting" keys="C" onClick={review} />
        </section>
      )}
      <Theme />
      <Notes />
    </>
  );
}
