// Copies of parts, with the styles that they name, so that another project can take them.
import type { PictureJson } from "../generated/wirelift/v1/design_pb.ts";
import type { Draft } from "./draft.ts";
import { freshId } from "./ids.ts";
import { colorNamed, textStyleNamed } from "./styling.ts";
import { ROLES } from "./templates.ts";
import { type Part, type Styles, type Tree, walk } from "./tree.ts";

export type Clip = { parts: Part[]; styles: Styles; pictures?: PictureJson[] };

export function clipOf({ styles }: Tree, parts: Part[]): Clip {
  const used = new Set(parts.flatMap(walk).map(({ icon }) => icon));
  return {
    parts,
    styles: { ...styles, icons: styles.icons?.filter(({ name }) => used.has(name)) },
  };
}

/** With new ids. Links and captions among the copies lead to the copies. */
export function copiesFor(draft: Draft, { parts, styles }: Clip): Part[] {
  const ids = new Map(parts.flatMap(walk).map(({ id }) => [id, freshId()]));
  const color = (name = "") => {
    const value = styles.colors?.find((own) => own.name === name)?.value;
    const isKept =
      ROLES.includes(name) || draft.records.get(`color/${name}`)?.color?.value === value;
    return isKept || !value ? name : colorNamed(draft, value);
  };
  for (const icon of styles.icons ?? []) {
    if (!draft.records.has(`icon/${icon.name}`)) draft.put({ key: `icon/${icon.name}`, icon });
  }
  const copied = (part: Part): Part => {
    const { surface = {}, link = "" } = part;
    const textStyle = styles.textStyles?.find(({ name }) => name === part.textStyle);
    return {
      ...part,
      id: ids.get(part.id) ?? freshId(),
      link: ids.get(link) ?? (draft.node(link) && link),
      labels: ids.get(part.labels ?? ""),
      repeat: draft.element(part.id).repeat,
      color: color(part.color),
      textStyle: textStyle && textStyleNamed(draft, textStyle),
      runs: part.runs?.map((run) => ({ ...run, color: color(run.color) })),
      surface: {
        ...surface,
        fill: color(surface.fill),
        stroke: color(surface.stroke),
        gradient: { ...surface.gradient, colors: surface.gradient?.colors?.map(color) },
        shadow: { ...surface.shadow, color: color(surface.shadow?.color) },
      },
      children: part.children?.map(copied),
    };
  };
  return parts.map(copied);
}
