// The answers that are offered for a part, each with the edit that it makes.
import type { IconMatchJson, ShapeJson } from "../../generated/wirelift/v1/component_pb.ts";
import { remove } from "../../model/arranging.ts";
import { setIcon, setWords } from "../../model/content.ts";
import type { Draft } from "../../model/draft.ts";
import type { Guess } from "../../model/guesses.ts";
import type { Part } from "../../model/tree.ts";

export type Answer = {
  label: string;
  why?: string;
  /** What it puts in the field. */
  text?: string;
  icon?: IconMatchJson;
  ink?: ShapeJson[];
  apply: (draft: Draft) => void;
};

export const wordsAnswer = ({ id }: Part, { text, why }: Guess): Answer => ({
  label: text,
  text,
  why,
  apply: (draft) => setWords(draft, id, text.trim()),
});

export const iconAnswer = ({ id }: Part, icon: IconMatchJson, why?: string): Answer => ({
  label: icon.name?.replaceAll("-", " ") ?? "",
  icon,
  why,
  apply: (draft) => setIcon(draft, id, icon),
});

export const keeping = ({ id, ink }: Part): Answer => ({
  label: ink ? "Keep it as drawn" : "Leave it as it is",
  ink,
  apply: (draft) => draft.update(id, { doubtful: false }),
});

export const removing = ({ id }: Part): Answer => ({
  label: "Remove it",
  apply: (draft) => remove(draft, [id]),
});
