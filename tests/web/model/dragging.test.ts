import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { drop } from "../../../services/studio/src/model/arranging.ts";
import { Draft } from "../../../services/studio/src/model/draft.ts";
import { dropAt, dropForBox } from "../../../services/studio/src/model/dropping.ts";
import { type Box, moved } from "../../../services/studio/src/model/geometry.ts";
import { snapped } from "../../../services/studio/src/model/snapping.ts";
import { type Part, treeOf } from "../../../services/studio/src/model/tree.ts";
import { aProject, partsOf } from "./samples.ts";

const length = fc.integer({ min: 1, max: 300 });
const aBox = fc.record({ x: length, y: length, width: length, height: length });

test("snapping moves a box no further than its reach, into line, and then no more", () => {
  fc.assert(
    fc.property(aBox, fc.array(aBox), (box, others) => {
      const { by, guides } = snapped(box, others, 6);
      assert.ok(Math.abs(by.x) <= 6 && Math.abs(by.y) <= 6);
      assert.ok(guides.length >= Number(by.x !== 0) + Number(by.y !== 0));
      assert.deepEqual(snapped(moved(box, by), others, 6).by, { x: 0, y: 0 });
    }),
  );
});

test("wherever a part is dropped, whatever the boxes, no part is lost", () => {
  fc.assert(
    fc.property(
      aProject,
      fc.array(aBox, { minLength: 1 }),
      aBox,
      fc.nat(),
      (records, boxes, point, choice) => {
        const [parts, draft] = [partsOf(records), new Draft(records)];
        const part = parts[choice % parts.length];
        if (!part) return;
        const boxOf = (id: string) => boxes[parts.findIndex((own) => own.id === id) % boxes.length];
        drop(draft, [part.id], dropAt(treeOf(records).screens[0] as Part, boxOf, point, [part]));
        const seen = (all: Part[]) =>
          all
            .filter(({ type }) => type !== "group")
            .map(({ id }) => id)
            .sort();
        assert.deepEqual(seen(partsOf(draft.records)), seen(parts));
      },
    ),
  );
});

const [words, first, second] = [
  { id: "words", type: "text" },
  { id: "first", type: "card" },
  { id: "second", type: "card" },
];
const screen = { id: "screen", type: "screen", children: [words, first, second] };
const BOXES: Record<string, Box> = {
  words: { x: 0, y: 0, width: 100, height: 24 },
  first: { x: 0, y: 100, width: 300, height: 100 },
  second: { x: 0, y: 200, width: 300, height: 100 },
};
const boxOf = (id: string) => BOXES[id];

test("words go into a card, a card goes past a card, and a side makes a row", () => {
  const at = (x: number, y: number, part: Part) => {
    const { parent, before, beside } = dropAt(screen, boxOf, { x, y }, [part]);
    return [parent, before, beside];
  };
  assert.deepEqual(at(150, 150, words), ["first", undefined, undefined]);
  assert.deepEqual(at(150, 198, words), ["screen", "second", undefined]);
  assert.deepEqual(at(150, 130, second), ["screen", "first", undefined]);
  assert.deepEqual(at(104, 12, second), ["screen", undefined, "words"]);
});

test("what is boxed in the original goes where it was drawn", () => {
  const at = (x: number, y: number) =>
    dropForBox(screen, boxOf, { x, y, width: 20, height: 20 }, { id: "new", type: "icon" });
  assert.deepEqual(at(200, 2), { parent: "screen", beside: "words", before: undefined });
  assert.deepEqual(at(20, 50), { parent: "screen", before: "first" });
  assert.equal(at(20, 220).parent, "second");
});
