// Edits to how parts look. Colours and text styles are shared, so an equal one is used again.
import { dequal } from "dequal";
import type { TextStyleJson } from "../generated/wirelift/v1/design_pb.ts";
import type { Draft } from "./draft.ts";
import { pruned } from "./records.ts";
import { emphasised, ROLES } from "./templates.ts";
import { valuesOf, walk } from "./tree.ts";

/** A theme's colour isn't used for it, as that would change with the theme. */
export function colorNamed(draft: Draft, value: string) {
  const known = valuesOf(draft.records, "color").find(
    (color) => color.value === value && !ROLES.includes(color.name ?? ""),
  );
  const name = known?.name ?? `own-${value.slice(1).toLowerCase()}`;
  if (!known) draft.put({ key: `color/${name}`, color: { name, value } });
  return name;
}

export function textStyleNamed(draft: Draft, wanted: TextStyleJson) {
  const isEqual = (style: TextStyleJson) => dequal(style, pruned({ ...wanted, name: style.name }));
  const known = valuesOf(draft.records, "textStyle").find(isEqual)?.name;
  if (known) return known;
  const stem = `text-${Math.round(Number(wanted.size))}${wanted.bold ? "-bold" : ""}`;
  let name = stem;
  for (let number = 2; draft.records.has(`text_style/${name}`); number++)
    name = `${stem}-${number}`;
  draft.put({ key: `text_style/${name}`, textStyle: { ...wanted, name } });
  return name;
}

/** Its lines keep their spacing in proportion. */
export function changeTextStyle(draft: Draft, id: string, change: TextStyleJson) {
  const old = draft.records.get(`text_style/${draft.element(id).textStyle}`)?.textStyle;
  if (!old) return;
  const scale = Number(change.size ?? old.size) / Number(old.size);
  const lineHeight = change.size ? Math.round(Number(old.lineHeight) * scale) : old.lineHeight;
  const textStyle = textStyleNamed(draft, { ...old, ...change, lineHeight });
  draft.update(id, { textStyle, ...("bold" in change && { runs: [] }) });
}

export function setEmphasis(draft: Draft, id: string, emphasis: string) {
  const { fill, color } = emphasised(emphasis);
  for (const inner of walk(draft.part(id)).slice(1)) draft.update(inner.id, { color });
  draft.update(id, ({ surface }) => ({
    emphasis,
    surface: { ...surface, fill, gradient: undefined },
  }));
}
