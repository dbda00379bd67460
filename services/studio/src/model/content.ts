// Edits to what a part says or shows. Each is a correction, so it clears the doubt and the ink.
import type { IconMatchJson } from "../generated/wirelift/v1/component_pb.ts";
import type { SizingJson } from "../generated/wirelift/v1/design_pb.ts";
import type { Draft } from "./draft.ts";
import { freshId } from "./ids.ts";
import { colorNamed } from "./styling.ts";
import { captioned, FIELD_ICONS, fixed, template } from "./templates.ts";
import { type Part, walk } from "./tree.ts";
import { isButton, isControl, isField, isLeaf, isPicture, isText } from "./vocabulary.ts";

/** The server takes no more characters. */
export const LONGEST_WORDS = 10_000;
const CAPTION_PADDING = 12; // points
const THUMBNAIL = { width: fixed(56), height: fixed(56) };

/** The part that holds its words: itself, or a control's caption, if it has one. */
export const wordsIn = (part: Part) =>
  (isControl(part.type) ? walk(part) : [part]).find(({ type, text }) => text || isText(type));

export const takesWords = (part: Part) => isControl(part.type) || Boolean(wordsIn(part));

const growing = (size?: SizingJson): SizingJson | undefined =>
  size?.mode === "fixed" ? { least: size.value } : size && { ...size, most: 0 };

export function setWords(draft: Draft, id: string, text: string) {
  const part = draft.part(id);
  const words = wordsIn(part);
  if (!words) return text ? addCaption(draft, part, text) : undefined;
  const holder = draft.element(draft.parentOf(words.id));
  draft.update(id, { doubtful: false });
  const runs = text === words.text ? words.runs : [];
  draft.update(words.id, { text, ink: [], runs, picture: "", doubtful: false, filler: false });
  // Stand-in words are pale, as only a field's real ones are.
  if (words.filler && words.color === "muted" && !isField(holder.type))
    draft.update(words.id, { color: "text" });
  if (!words.textStyle) {
    // It was ink or a picture, which has a size and no style.
    const [set] = isControl(holder.type) ? captioned(holder.type, [{ ...words, text: " " }]) : [];
    const { textStyle, color, width, oneLine } = set ?? template(words.type);
    const size = {
      width: words.width?.mode === "fill" ? words.width : width,
      height: {},
      ratio: 0,
    };
    draft.update(words.id, { textStyle, color, oneLine, ...size });
  } else if (words.height?.mode === "fixed")
    draft.update(words.id, { height: growing(words.height) });
  if (isButton(holder.type) && text.length > (words.text ?? "").length) {
    makeRoom(draft, holder.id);
    if (words.width?.mode !== "fill") draft.update(words.id, { width: {} });
  }
}

/** A button grows for longer words, which keep their size. */
function makeRoom(draft: Draft, id: string) {
  draft.update(id, ({ width, height, stack }) => {
    const sides = ["left", "right"] as const;
    const padding = sides.map((side) => [side, stack?.padding?.[side] || CAPTION_PADDING]);
    return {
      width: growing(width),
      height: growing(height),
      ratio: 0,
      stack: { ...stack, padding: { ...stack?.padding, ...Object.fromEntries(padding) } },
    };
  });
}

function addCaption(draft: Draft, control: Part, text: string) {
  const [caption] = captioned(control.type, [{ id: freshId(), type: "text", text }]) as [Part];
  const color = walk(control).find(({ type }) => type === "icon")?.color ?? caption.color;
  const endsInIcon = control.type in FIELD_ICONS && control.children?.length;
  const index = (control.children?.length ?? 0) - (endsInIcon ? 1 : 0);
  draft.insert({ ...caption, color }, control.id, index);
  const { stack } = template(control.type, [caption]);
  const padding = control.stack?.padding ?? stack?.padding;
  draft.update(control.id, { doubtful: false, ink: [], picture: "", stack: { ...stack, padding } });
  if (isButton(control.type)) makeRoom(draft, control.id);
}

/** It keeps its colour, even one that only its traced shapes had. */
export function setIcon(draft: Draft, id: string, { name = "", shapes }: IconMatchJson) {
  const old = draft.element(id);
  const traced = old.ink?.find(({ fill }) => fill?.startsWith("#"))?.fill;
  const color = traced ? colorNamed(draft, traced) : old.color || "text";
  if (!draft.records.has(`icon/${name}`))
    draft.put({ key: `icon/${name}`, icon: { name, shapes } });
  draft.update(id, { icon: name, color, ink: [], picture: "", doubtful: false });
}

export function setChecked(draft: Draft, id: string, checked: boolean) {
  for (const inner of walk(draft.part(id))) {
    if (inner.id === id || inner.type === "mark") draft.update(inner.id, { checked });
  }
}

/** The words and icons that it holds, but for stand-ins and the sign of a field's type. */
function contentOf(part: Part) {
  const sign = FIELD_ICONS[part.type]?.name;
  return walk(part)
    .filter(({ type, text, ink, icon, filler }) =>
      type === "icon" ? !icon || icon !== sign : (text && !filler) || (isText(type) && ink),
    )
    .map((inner) => (inner === part ? { ...inner, id: freshId(), link: "" } : inner));
}

function asText(part: Part, type: string): Partial<Part> {
  const words = contentOf(part).filter((inner) => inner.type !== "icon");
  const text = words.flatMap((inner) => inner.text ?? []).join(" ");
  const doubtful = words.some((inner) => inner.doubtful);
  const unread = text ? undefined : words[0];
  const own = template(type);
  if (unread)
    return {
      color: own.color,
      ink: unread.ink,
      width: unread.width,
      height: unread.height,
      doubtful,
    };
  if (!isText(part.type))
    return { ...own, ...(text ? { text, doubtful } : { text: "Text", filler: true }) };
  // Only what told the old type apart changes.
  const changes = (special: string) => type === special || part.type === special;
  return {
    ...part,
    textStyle: changes("heading") ? own.textStyle : part.textStyle,
    color: changes("link") ? own.color : part.color,
  };
}

function asHolder(part: Part, type: string): Partial<Part> {
  const own = template(type);
  if (isLeaf(part.type) || isControl(part.type)) {
    const content = isPicture(type) ? [] : contentOf(part);
    return { ...own, children: captioned("checkbox", content) };
  }
  const picture = isPicture(type) ? part.picture : "";
  const stack = part.children?.length ? part.stack : own.stack;
  const isRound = type === "avatar";
  const size = isRound ? {} : { width: part.width, height: part.height, ratio: part.ratio };
  return { ...own, ...size, stack, picture, children: part.children };
}

function asType(part: Part, type: string): Partial<Part> {
  if (isText(type)) return asText(part, type);
  if (isControl(type)) {
    const own = template(type, contentOf(part));
    const isBox = (kind: string) => isButton(kind) || isField(kind);
    return isBox(type) && isBox(part.type) ? { ...own, width: part.width } : own;
  }
  if (type !== "icon") return isLeaf(type) ? template(type) : asHolder(part, type);
  const { icon, ink } = contentOf(part).find((inner) => inner.type === "icon") ?? {};
  const side = isPicture(part.type) ? { width: fixed(40), height: fixed(40) } : {};
  return { ...template(type), ...side, icon, ink };
}

/** It keeps its place and its link, and what the new type can show of its content. */
export function retype(draft: Draft, id: string, type: string) {
  const part = draft.part(id);
  if (type === part.type || part.type === "screen") return;
  const { margin, anchor, dock } = part;
  const link = part.link ?? (isControl(part.type) ? walk(part).find((p) => p.link)?.link : "");
  const isInRow = draft.element(draft.parentOf(id)).stack?.direction === "row";
  const isThumbnail = isInRow && isPicture(type) && isLeaf(part.type);
  draft.replace({
    ...asType(part, type),
    ...(isThumbnail && THUMBNAIL),
    id,
    type,
    margin,
    dock,
    link,
    ...(anchor && { anchor }),
  });
}
