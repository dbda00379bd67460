// What menus, keys and panels do to the selection.
import * as arranging from "../model/arranging.ts";
import { type Clip, clipOf, copiesFor } from "../model/clips.ts";
import { setWords, takesWords, wordsIn } from "../model/content.ts";
import type { Draft } from "../model/draft.ts";
import { type Drop, dropNear } from "../model/dropping.ts";
import type { Point } from "../model/geometry.ts";
import type { Change } from "../model/records.ts";
import { newPart, newScreen } from "../model/templates.ts";
import { idOf, type Part, parentOf, pathTo, valuesOf } from "../model/tree.ts";
import { DEVICES, isControl } from "../model/vocabulary.ts";
import { edit, endRun, redo, tree, undo } from "../projects/editing.ts";
import { openId } from "../projects/remote.ts";
import { go } from "../shared/route.ts";
import { afterDrawing, fit, focusBoard, measureAll, reveal } from "./board/camera.ts";
import {
  currentScreen,
  isReviewing,
  isVarying,
  select,
  selected,
  selection,
  typingId,
} from "./state.ts";

export const ZOOM_STEP = 1.25;
const COPY_OFFSET = { x: 16, y: 16 }; // points, for a copy that floats

const isScreen = ({ type }: Part) => type === "screen";
const selectedParts = () =>
  selection
    .peek()
    .filter((part) => !isScreen(part))
    .map(({ id }) => id);

/** Edits in a row to the same `field` are one step. */
export function editEach(recipe: (draft: Draft, id: string) => void, field = "") {
  const ids = selected();
  edit((draft) => {
    for (const id of ids) recipe(draft, id);
  }, field);
}

function show(ids: string[]) {
  select(ids);
  afterDrawing(() => reveal(ids[0] ?? ""));
}

export function addScreen(width: number, height: number) {
  const screen = newScreen(width, height);
  edit((draft) => draft.insert(screen, ""));
  show([screen.id]);
  focusBoard();
}

function dropFor(part: Part): Drop {
  if (!currentScreen.peek()) addScreen(...DEVICES.Phone);
  return dropNear(pathTo(tree.peek(), selected().at(-1) ?? currentScreen.peek()?.id ?? ""), part);
}

export function add(type: string) {
  const part = newPart(type);
  const target = dropFor(part);
  edit((draft) => arranging.insert(draft, [part], target));
  show([part.id]);
  focusBoard();
}

/** `isBeside` puts the copies after the selection, even if that could hold them. */
export function place(clip: Clip, isBeside = false) {
  const [first] = clip.parts;
  if (!first) return;
  const last = isScreen(first)
    ? pathTo(tree.peek(), selected().at(-1) ?? "")[0]
    : selection.peek().at(-1);
  const parent = parentOf(tree.peek(), last?.id ?? "");
  const siblings = parent?.children ?? tree.peek().screens;
  const after = {
    parent: parent?.id ?? "",
    before: last && siblings[siblings.indexOf(last) + 1]?.id,
  };
  const isOnItself = clip.parts.some(({ id }) => id === last?.id);
  const target = isScreen(first) || isBeside || isOnItself ? after : dropFor(first);
  const copies = edit((draft) => {
    const copies = copiesFor(draft, clip).filter((copy) => isScreen(copy) === isScreen(first));
    arranging.insert(draft, copies, target);
    for (const { id, anchor, name } of copies) {
      if (anchor && isOnItself) arranging.shift(draft, id, COPY_OFFSET);
      if (name && isOnItself) draft.update(id, { name: `${name} copy` });
    }
    return copies;
  });
  show(copies.map(({ id }) => id));
}

export const duplicate = () => place(clipOf(tree.peek(), selection.peek()), true);

export function remove() {
  const ids = selected();
  edit((draft) => {
    arranging.remove(draft, ids);
    for (const { id, screen = "" } of valuesOf(draft.records, "note")) {
      if (ids.includes(screen)) draft.records.delete(`note/${id}`);
    }
  });
  select([]);
  if (!document.activeElement?.closest("[role=tree]")) focusBoard();
}

export function group() {
  const ids = selectedParts();
  if (ids.length) select([edit((draft) => arranging.group(draft, ids, measureAll(ids)))]);
}

export const canUngroup = (part: Part) => !isScreen(part) && Boolean(part.children?.length);

export function ungroup() {
  const holders = selection.peek().filter(canUngroup);
  if (holders.length)
    select(edit((draft) => holders.flatMap(({ id }) => arranging.ungroup(draft, id))));
}

export const nudge = (by: Point) =>
  edit((draft) => arranging.nudge(draft, selected(), by), "nudge");
export const reorder = (step: -1 | 1) =>
  edit((draft) => arranging.reorder(draft, selected(), step));

export function selectParent() {
  const parent = parentOf(tree.peek(), selected()[0] ?? "");
  select(parent ? [parent.id] : []);
}

export function selectSiblings() {
  const [first] = selection.peek();
  const holder = first ? parentOf(tree.peek(), first.id) : currentScreen.peek();
  select((holder?.children ?? tree.peek().screens).map(({ id }) => id));
}

/** Types its words, or else goes into it. */
export function enter() {
  const [part] = selection.peek();
  if (part && takesWords(part)) typingId.value = part.id;
  else {
    const inner = part ? part.children?.[0] : currentScreen.peek();
    if (inner) show([inner.id]);
  }
}

const write = (draft: Draft, id: string, text: string) =>
  isScreen(draft.element(id)) ? draft.update(id, { name: text }) : setWords(draft, id, text);

/** With no words it would have no size, so it keeps the last that it had until typing ends. */
export function typeWords(id: string, text: string) {
  if (text.trim()) edit((draft) => write(draft, id, text), "words");
}

export function finishWords(id: string, text: string) {
  const part = tree.peek().parts.get(id);
  const words = part && wordsIn(part);
  edit((draft) => {
    if (text.trim() || (part && isScreen(part))) write(draft, id, text.trim());
    else if (words && isControl(part.type)) draft.remove(words.id);
    else if (words) arranging.remove(draft, [words.id]);
  }, "words");
  endRun();
}

/** What a step changed is brought into view, so that nothing is undone unseen. */
function showChanged(changes: Change[]) {
  const ids = changes.flatMap(({ after, before }) => {
    const node = after?.node ?? before?.node;
    return node ? [after ? idOf(node) : (node.parent ?? "")] : [];
  });
  const id = ids.find((own) => tree.peek().parts.has(own));
  if (id) afterDrawing(() => reveal(id));
}

export const stepBack = () => showChanged(undo());
export const stepForward = () => showChanged(redo());

export const fitAll = () => fit(tree.peek().screens.map(({ id }) => id));
export const fitScreen = () => fit([currentScreen.peek()?.id ?? ""]);

export function review() {
  isVarying.value = false;
  isReviewing.value = tree.peek().screens.length > 0;
}

export function endReview() {
  isReviewing.value = false;
  focusBoard();
}

/** From the selected screen, or else from the first. */
export function play() {
  const screen = selection.peek().length ? currentScreen.peek() : tree.peek().screens[0];
  if (screen) go({ view: "play", id: openId.peek(), screen: screen.id });
}
