import type { CallOptions } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { IconMatchJson } from "../generated/wirelift/v1/component_pb.ts";
import type { Stroke } from "./DoodlePad.tsx";

const ICONS_SHOWN = 12;

/** What the words and the strokes find, or with neither, the icons of these names. */
export async function iconMatches(
  { names, words, strokes }: { names: string[]; words: string; strokes: Stroke[] },
  options: CallOptions,
): Promise<IconMatchJson[]> {
  if (words.trim() || strokes.length) {
    const request = { queries: [{ words, strokes, inInterface: true }], count: ICONS_SHOWN };
    return (await call("IconService/FindIcons", request, options)).results?.[0]?.matches ?? [];
  }
  if (!names.length) return [];
  const { icons = [] } = await call("IconService/GetIcons", { names }, options);
  const known = [...new Set(names)].flatMap((name) => icons.find((i) => i.name === name) ?? []);
  return known.slice(0, ICONS_SHOWN);
}
