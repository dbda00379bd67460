import assert from "node:assert/strict";
import { test } from "node:test";
import * as fc from "fast-check";
import { Draft } from "../../../services/studio/src/model/draft.ts";
import { noHistory, recorded, redone, undone } from "../../../services/studio/src/model/history.ts";
import {
  applied,
  type Change,
  changesBetween,
  inverted,
  pruned,
  type Records,
  squashed,
  updated,
} from "../../../services/studio/src/model/records.ts";
import { newPart } from "../../../services/studio/src/model/templates.ts";
import { treeOf } from "../../../services/studio/src/model/tree.ts";
import { anEdit, aProject, edited, holding, someEdits } from "./samples.ts";

test("changes lead from one project to the other, and back when inverted", () => {
  fc.assert(
    fc.property(aProject, someEdits, (before, edits) => {
      const after = edits.reduce(edited, before);
      const changes = changesBetween(before, after);
      assert.deepEqual(applied(before, changes), after);
      assert.deepEqual(applied(after, inverted(changes)), before);
      assert.deepEqual(applied(after, changes), after);
    }),
  );
});

test("squashed changes do what the changes did in turn", () => {
  fc.assert(
    fc.property(aProject, someEdits, (start, edits) => {
      let [now, all] = [start, [] as Change[]];
      for (const edit of edits) {
        const next = edited(now, edit);
        [now, all] = [next, squashed(all, changesBetween(now, next))];
      }
      assert.deepEqual(applied(start, all), now);
    }),
  );
});

test("undoing every step gives the start, and redoing them gives the end", () => {
  fc.assert(
    fc.property(aProject, someEdits, (start, edits) => {
      let [now, history] = [start, noHistory<Change[]>()];
      for (const edit of edits) {
        const next = edited(now, edit);
        [now, history] = [next, recorded(history, changesBetween(now, next), edit.kind, squashed)];
      }
      const end = now;
      const revert = (step: Change[]) => {
        now = applied(now, inverted(step));
        return inverted(step);
      };
      for (const _ of edits) history = undone(history, revert);
      assert.deepEqual(now, start);
      for (const _ of edits) history = redone(history, revert);
      assert.deepEqual(now, end);
    }),
  );
});

test("an edit, and its undoing, leave what another tab changed in other fields", () => {
  const start = holding({ ...newPart("card"), id: "card" }).records;
  const withStack = (records: Records, change: object) => {
    const draft = new Draft(records);
    draft.update("card", ({ stack }) => ({ stack: { ...stack, ...change } }));
    return draft.records;
  };
  const mine = changesBetween(start, withStack(start, { gap: 0 }));
  const theirs = withStack(start, { align: "end" });
  const both = applied(theirs, mine);
  assert.deepEqual(both, withStack(start, { gap: 0, align: "end" }));
  assert.deepEqual(applied(both, inverted(mine)), theirs);
  const joined = squashed(mine, changesBetween(both, withStack(both, { gap: 4 })));
  assert.deepEqual(applied(withStack(both, { gap: 4 }), inverted(joined)), theirs);
});

test("only defaults are pruned", () => {
  const node = { box: { x: 0 }, order: 0, element: { anchor: {}, margin: { top: 0 }, ink: [] } };
  assert.deepEqual(pruned(node), { box: { x: 0 }, element: { anchor: {} } });
});

test("what an edit or its echo from the server leaves alone is the same object", () => {
  fc.assert(
    fc.property(aProject, anEdit, (records, edit) => {
      const [before, next] = [treeOf(records), edited(records, edit)];
      const after = treeOf(applied(records, changesBetween(records, next)), before);
      for (const [id, part] of after.parts) {
        const isEqual = JSON.stringify(part) === JSON.stringify(before.parts.get(id));
        if (isEqual && next.get(`node/${id}`) === records.get(`node/${id}`)) {
          assert.ok(part.children?.length || part === before.parts.get(id));
        }
      }
      const echo = { whole: true, records: JSON.parse(JSON.stringify([...next.values()])) };
      assert.equal(
        treeOf(updated(records, echo, after.records), after).screens[0],
        after.screens[0],
      );
    }),
  );
});
