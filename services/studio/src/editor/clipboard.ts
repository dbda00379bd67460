// Copying parts, within a project or to another, in this tab or another.
import { heldPictures, holdPictures } from "../drawing/pictures.ts";
import { type Clip, clipOf } from "../model/clips.ts";
import { walk } from "../model/tree.ts";
import { tree } from "../projects/editing.ts";
import { place, remove } from "./commands.ts";
import { selection } from "./state.ts";

const CLIP_TYPE = "application/x-wirelift-parts+json";

/** A menu can't read the system's clipboard without asking, so it pastes this. */
let lastClip: Clip | undefined;

export const isTyping = (target: EventTarget | null) =>
  target instanceof Element &&
  Boolean(target.closest("textarea, input:not([type=checkbox], [type=file], [type=color])"));

const isForEditor = ({ target }: Event) =>
  !isTyping(target) && !document.querySelector("dialog[open]");

function onCopy(event: ClipboardEvent) {
  const parts = selection.peek();
  if (!parts.length || !isForEditor(event)) return;
  event.preventDefault();
  const inside = parts.flatMap(walk);
  const pictures = heldPictures(inside.flatMap(({ picture }) => picture ?? []));
  lastClip = { ...clipOf(tree.peek(), parts), pictures };
  event.clipboardData?.setData(CLIP_TYPE, JSON.stringify(lastClip));
  event.clipboardData?.setData("text/plain", inside.flatMap(({ text }) => text ?? []).join("\n"));
  if (event.type === "cut") remove();
}

function onPaste(event: ClipboardEvent) {
  const text = isForEditor(event) && event.clipboardData?.getData(CLIP_TYPE);
  if (!text) return;
  event.preventDefault();
  const clip: Clip = JSON.parse(text);
  holdPictures(clip.pictures);
  place(clip);
}

export const copyNow = (how: "copy" | "cut") => void document.execCommand(how);
export const canPaste = () => Boolean(lastClip);
export const pasteLast = () => lastClip && place(lastClip);

export function listenToClipboard(signal: AbortSignal) {
  document.addEventListener("copy", onCopy, { signal });
  document.addEventListener("cut", onCopy, { signal });
  document.addEventListener("paste", onPaste, { signal });
}
