// Random projects, and random edits to them.
import * as fc from "fast-check";
import * as arranging from "../../../services/studio/src/model/arranging.ts";
import { clipOf, copiesFor } from "../../../services/studio/src/model/clips.ts";
import { retype, setWords, takesWords } from "../../../services/studio/src/model/content.ts";
import { Draft } from "../../../services/studio/src/model/draft.ts";
import { mayHold } from "../../../services/studio/src/model/dropping.ts";
import type { Records } from "../../../services/studio/src/model/records.ts";
import { newPart, newScreen } from "../../../services/studio/src/model/templates.ts";
import { type Part, treeOf, walk } from "../../../services/studio/src/model/tree.ts";
import { TYPES } from "../../../services/studio/src/model/vocabulary.ts";

fc.configureGlobal({ seed: 1, numRuns: 100 });

export const ALL_TYPES = Object.values(TYPES).flat();
const KINDS = [
  "add",
  "add",
  "remove",
  "drop",
  "beside",
  "nudge",
  "group",
  "retype",
  "words",
  "gap",
  "copy",
];

/** Its numbers choose among whatever parts there are when it is made. */
export const anEdit = fc.record({
  kind: fc.constantFrom(...KINDS),
  a: fc.nat(),
  b: fc.nat(),
  type: fc.constantFrom(...ALL_TYPES),
});
type Edit = typeof anEdit extends fc.Arbitrary<infer Value> ? Value : never;

export const partsOf = (records: Records) =>
  treeOf(records)
    .screens.flatMap(walk)
    .filter(({ type }) => type !== "screen" && type !== "mark");

export function edited(records: Records, { kind, a, b, type }: Edit): Records {
  const [draft, tree, parts] = [new Draft(records), treeOf(records), partsOf(records)];
  const part = parts[a % parts.length];
  const holderFor = (held: Part) => {
    const holders = [...tree.screens, ...parts].filter(
      (p) => mayHold(p, [held]) && !walk(held).includes(p),
    );
    return holders[b % holders.length] as Part;
  };
  if (kind === "add" || !part) {
    const fresh = newPart(type);
    const holder = holderFor(fresh);
    arranging.insert(draft, [fresh], { parent: holder.id, before: holder.children?.[a % 3]?.id });
    return draft.records;
  }
  const holder = holderFor(part);
  const sibling = holder.children?.filter((child) => child !== part)[a % 3]?.id;
  const edits: Record<string, () => unknown> = {
    remove: () => arranging.remove(draft, [part.id]),
    drop: () => arranging.drop(draft, [part.id], { parent: holder.id, before: sibling }),
    beside: () => arranging.drop(draft, [part.id], { parent: holder.id, beside: sibling }),
    nudge: () => arranging.nudge(draft, [part.id], b % 2 ? { x: 1, y: 0 } : { x: 0, y: -1 }),
    group: () => arranging.group(draft, [part.id], []),
    retype: () => retype(draft, part.id, type),
    words: () => takesWords(part) && setWords(draft, part.id, `Words ${b}`),
    gap: () => draft.update(part.id, ({ stack }) => ({ stack: { ...stack, gap: b % 20 } })),
    copy: () =>
      arranging.insert(draft, copiesFor(draft, clipOf(tree, [part])), { parent: holder.id }),
  };
  edits[kind]?.();
  return draft.records;
}

export function holding(...children: Part[]): Draft {
  const draft = new Draft(new Map());
  draft.insert({ ...newScreen(390, 844), id: "screen", children }, "");
  return draft;
}

export const someEdits = fc.array(anEdit, { maxLength: 25, size: "max" });
export const aProject = someEdits.map((edits) =>
  edits.reduce(edited, holding().records as Records),
);
