// A project is flat records by key, and an edit is a few of them before and after. Undo, saving and
// other tabs all use that one form. Nothing here changes its argument.
import { dequal } from "dequal";
import type { ChangeJson, RecordJson, UpdateJson } from "../generated/wirelift/v1/project_pb.ts";

export type Records = ReadonlyMap<string, RecordJson>;
export type Change = ChangeJson;
type Fields = Record<string, unknown>;

export const keyOf = (change: Change) => (change.after ?? change.before)?.key ?? "";

const isFields = (value: unknown): value is Fields =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** These mean something even when they are empty. */
const KEPT_EMPTY = new Set(["anchor", "theme"]);

/** Without default values, so that records which mean the same are equal. */
export function pruned<T>(value: T): T {
  if (Array.isArray(value)) return value.map(pruned) as T;
  if (!isFields(value)) return value;
  const kept: Fields = {};
  for (const [name, given] of Object.entries(value)) {
    const field = name === "box" ? given : pruned(given);
    const isEmpty = typeof field === "object" && !Object.keys(field ?? {}).length;
    if (field && (!isEmpty || KEPT_EMPTY.has(name))) kept[name] = field;
  }
  return kept as T;
}

export function changesBetween(old: Records, now: Records): Change[] {
  const changes: Change[] = [];
  for (const [key, after] of now) {
    const before = old.get(key);
    if (!dequal(before, after)) changes.push({ before, after });
  }
  for (const [key, before] of old) if (!now.has(key)) changes.push({ before });
  return changes;
}

export const inverted = (changes: Change[]): Change[] =>
  changes.map(({ before, after }) => ({ before: after, after: before }));

/** `current`, with only the fields that differ between `before` and `after` taken from `after`. */
function merged(before: unknown, after: unknown, current: unknown): unknown {
  if (dequal(before, after)) return current;
  if (dequal(before, current) || !isFields(current) || !isFields(after ?? {})) return after;
  const [old, now] = [before ?? {}, after ?? {}] as [Fields, Fields];
  const fields = Object.keys({ ...old, ...now, ...current });
  return Object.fromEntries(fields.map((k) => [k, merged(old[k], now[k], current[k])]));
}

/** What others have changed in the meantime stays, unless it is the very same field. */
export function applied(records: Records, changes: Change[]): Records {
  if (!changes.length) return records;
  const next = new Map(records);
  for (const change of changes) {
    const { before, after } = change;
    const current = next.get(keyOf(change));
    if (!after) next.delete(keyOf(change));
    else if (!before || current === before) next.set(keyOf(change), after);
    else if (current) {
      const both = pruned(merged(before, after, current)) as RecordJson;
      next.set(keyOf(change), dequal(both, after) ? after : both);
    }
  }
  return next;
}

/** One change for each key, that does what the two lists do in turn. */
export function squashed(first: Change[], second: Change[]): Change[] {
  const byKey = new Map(first.map((change) => [keyOf(change), change]));
  for (const change of second) {
    const earlier = byKey.get(keyOf(change));
    if (!earlier) byKey.set(keyOf(change), change);
    else {
      const after = earlier.after && change.before && change.after;
      byKey.set(keyOf(change), {
        before: earlier.before,
        // What another changed between the two isn't made a part of them.
        after: after ? applied(only(earlier.after), [change]).get(keyOf(change)) : change.after,
      });
    }
  }
  return [...byKey.values()].filter(({ before, after }) => !dequal(before, after));
}

const only = (record: RecordJson = {}) => new Map([[record.key ?? "", record]]);

/** A record that equals the one in `shown` becomes that one, so that it isn't drawn again. */
export function updated(records: Records, update: UpdateJson, shown: Records): Records {
  if (!(update.whole || update.records?.length || update.removed?.length)) return records;
  const next = new Map(update.whole ? [] : records);
  for (const key of update.removed ?? []) next.delete(key);
  for (const record of (update.records ?? []).map(pruned)) {
    const known = shown.get(record.key ?? "");
    next.set(record.key ?? "", known && dequal(known, record) ? known : record);
  }
  return next;
}
