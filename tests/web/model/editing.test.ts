import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import {
  detachChanged,
  group,
  nudge,
  ungroup,
} from "../../../services/studio/src/model/arranging.ts";
import { clipOf, copiesFor } from "../../../services/studio/src/model/clips.ts";
import { retype, setIcon, setWords } from "../../../services/studio/src/model/content.ts";
import { Draft } from "../../../services/studio/src/model/draft.ts";
import { guessesFor } from "../../../services/studio/src/model/guesses.ts";
import { colorNamed } from "../../../services/studio/src/model/styling.ts";
import { newPart } from "../../../services/studio/src/model/templates.ts";
import { treeOf, valuesOf, walk } from "../../../services/studio/src/model/tree.ts";
import { isControl, isPicture, isText } from "../../../services/studio/src/model/vocabulary.ts";
import { ALL_TYPES, aProject, holding, partsOf } from "./samples.ts";

const text = (id: string) => ({ ...newPart("text"), id, text: id });
const wordsOf = (draft: Draft, id: string) =>
  walk(draft.part(id)).flatMap((part) => part.text ?? []);

test("after any edits every part is in a screen, and words have a style and no children", () => {
  fc.assert(
    fc.property(aProject, (records) => {
      const { parts } = treeOf(records);
      assert.equal(parts.size, valuesOf(records, "node").length);
      for (const { text, textStyle, children } of parts.values()) {
        assert.ok(!text || (records.has(`text_style/${textStyle}`) && !children?.length));
      }
    }),
  );
});

test("a nudge changes no part's parent, and no part but the selected one", () => {
  const ways = fc.constantFrom({ x: 1, y: 0 }, { x: -8, y: 0 }, { x: 0, y: 1 }, { x: 0, y: -1 });
  fc.assert(
    fc.property(aProject, fc.nat(), ways, (records, choice, way) => {
      const [draft, parts] = [new Draft(records), partsOf(records)];
      const id = parts[choice % parts.length]?.id ?? "screen";
      nudge(draft, [id], way);
      for (const [key, { node }] of records) {
        const now = draft.records.get(key)?.node;
        assert.equal(now?.parent, node?.parent);
        if (key !== `node/${id}`) assert.equal(now, node);
      }
    }),
  );
});

test("there is always room between two siblings", () => {
  const draft = holding(text("first"), text("last"));
  const ids = Array.from({ length: 80 }, (_, k) => `new ${k}`);
  for (const id of ids) draft.insert(text(id), "screen", 1);
  assert.deepEqual(draft.childrenOf("screen"), ["first", ...ids.toReversed(), "last"]);
});

test("ungrouping takes back grouping", () => {
  const draft = holding(text("a"), text("b"), text("c"), text("d"));
  const boxes = [0, 50].map((x) => ({ x, y: 0, width: 40, height: 20 }));
  const id = group(draft, ["b", "c"], boxes);
  assert.deepEqual(draft.childrenOf("screen"), ["a", id, "d"]);
  assert.equal(draft.element(id).stack?.direction, "row");
  ungroup(draft, id);
  assert.deepEqual(draft.childrenOf("screen"), ["a", "b", "c", "d"]);
});

test("words carry over to every type that can show them, once, and to no picture", () => {
  for (const from of ALL_TYPES.filter((type) => isText(type) || isControl(type))) {
    for (const to of ALL_TYPES) {
      const draft = holding({ ...newPart(from), id: "it", link: "there" });
      setWords(draft, "it", "Save");
      retype(draft, "it", to);
      const isMute = isPicture(to) || /icon|divider|slider|rating|pager/.test(to);
      assert.deepEqual(wordsOf(draft, "it"), isMute ? [] : ["Save"], `${from} to ${to}`);
      assert.equal(draft.element("it").link, "there");
    }
  }
});

test("a swapped icon keeps its colour, even one that only its traced shapes had", () => {
  const ink = [{ path: "M0 0", fill: "#ff0000" }];
  const draft = holding({ id: "a", type: "icon", color: "accent" }, { id: "b", type: "icon", ink });
  for (const id of ["a", "b"]) setIcon(draft, id, { name: "home", shapes: ink });
  assert.equal(draft.element("a").color, "accent");
  assert.equal(draft.records.get(`color/${draft.element("b").color}`)?.color?.value, "#ff0000");
});

test("a paste into another project keeps its colours, though that has others of those names", () => {
  const [from, to] = [holding({ ...text("a"), color: "ink" }), holding()];
  from.put({ key: "color/ink", color: { name: "ink", value: "#111111" } });
  to.put({ key: "color/ink", color: { name: "ink", value: "#222222" } });
  const [copy] = copiesFor(to, clipOf(treeOf(from.records), [from.part("a")]));
  assert.equal(copy?.color, colorNamed(to, "#111111"));
  assert.equal(to.records.get("color/ink")?.color?.value, "#222222");
});

test("a repeated part stays one while only its words change", () => {
  const card = (id: string) => ({
    id,
    type: "card",
    repeat: "card",
    children: [text(`${id} words`)],
  });
  const draft = holding(card("a"), card("b"));
  const before = treeOf(draft.records);
  setWords(draft, "a words", "New");
  draft.insert(text("more"), "b");
  detachChanged(draft, before, treeOf(draft.records, before));
  assert.deepEqual([draft.element("a").repeat, draft.element("b").repeat], ["card", undefined]);
});

test("an earlier correction is offered first, and like words from elsewhere after the best reading", () => {
  const guesses = guessesFor(
    ["Setings", "Sebings"],
    ["Settings", "Home"],
    new Map([["Setings", "Set"]]),
  );
  assert.deepEqual(
    guesses.map((guess) => guess.text),
    ["Set", "Setings", "Settings", "Sebings"],
  );
});
