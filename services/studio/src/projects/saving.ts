// Edits on their way to the server. Each patch is kept in the browser, and sent again as it was,
// until it is answered.
import { batch, computed, signal } from "@preact/signals";
import { hasCode } from "../api/client.ts";
import { call } from "../api/server.ts";
import { heldPictures, holdPictures } from "../drawing/pictures.ts";
import type { PictureJson } from "../generated/wirelift/v1/design_pb.ts";
import { freshId } from "../model/ids.ts";
import { type Change, keyOf, squashed } from "../model/records.ts";
import { messageOf, warn } from "../shared/notices.ts";
import { isAtRisk, nextTime, outbox } from "./outbox.ts";
import { openId, receive, revisionOf } from "./remote.ts";

type Edits = { projectId: string; changes: Change[] };
type Patch = Edits & { requestId: string; time: number; pictures: PictureJson[] };

/** Edits that follow each other this closely, as in typing or dragging, make one patch. */
const PAUSE_SECONDS = 0.3;
const RETRY_SECONDS = 2;

const stored = outbox<Patch>("patch");
const patches = signal<Patch[]>([]);
const growing = signal<Edits>();
let pause: ReturnType<typeof setTimeout> | undefined;
let sending: Promise<void> | undefined;

export const saveError = signal<unknown>();

/** The open project's, in order. */
export const unsaved = computed(() =>
  [...patches.value, growing.value].flatMap((edits) =>
    edits?.projectId === openId.value ? edits.changes : [],
  ),
);

export function save(projectId: string, changes: Change[]) {
  if (growing.peek()?.projectId !== projectId) seal();
  growing.value = { projectId, changes: squashed(growing.peek()?.changes ?? [], changes) };
  clearTimeout(pause);
  pause = setTimeout(sendQuietly, 1000 * PAUSE_SECONDS);
}

function seal() {
  const edits = growing.peek();
  const newPictures = edits?.changes.flatMap(({ before, after }) => {
    const hash = after?.node?.element?.picture;
    return hash && hash !== before?.node?.element?.picture ? [hash] : [];
  });
  batch(() => {
    growing.value = undefined;
    if (!edits?.changes.length) return;
    const pictures = heldPictures(newPictures ?? []);
    const patch = { ...edits, requestId: freshId(), time: nextTime(), pictures };
    patches.value = [...patches.peek(), patch];
    void stored.keep(patch);
  });
}

async function send(patch: Patch) {
  const { projectId, requestId, changes, pictures } = patch;
  const request = { projectId, requestId, changes, pictures, revision: revisionOf(projectId) };
  const end = () => {
    patches.value = patches.peek().filter((other) => other !== patch);
  };
  try {
    const { update } = await call("ProjectService/SaveProject", request, { isQuiet: true });
    stored.forget(patch);
    batch(() => {
      receive(update, new Map(changes.map((change) => [keyOf(change), change.after ?? {}])));
      end();
    });
  } catch (error) {
    if (!hasCode(error, "invalid_argument", "not_found")) throw error;
    // Another server may be at this address for now, so a missing project's edits stay stored.
    if (hasCode(error, "invalid_argument")) stored.forget(patch);
    if (projectId === openId.peek() || hasCode(error, "invalid_argument")) {
      warn(`An edit couldn't be saved. ${messageOf(error)}`);
    }
    end();
  }
}

async function sendInTurn() {
  try {
    for (let patch = patches.peek()[0]; patch; patch = patches.peek()[0]) await send(patch);
    saveError.value = undefined;
  } catch (error) {
    saveError.value = error;
    clearTimeout(pause);
    pause = setTimeout(sendQuietly, 1000 * RETRY_SECONDS);
    throw error;
  }
}

/** Resolves once the server has every edit so far, as an export needs. */
export async function flush() {
  seal();
  while (patches.peek().length) {
    sending ??= sendInTurn().finally(() => {
      sending = undefined;
    });
    await sending;
  }
}

function sendQuietly() {
  flush().catch(() => {}); // `saveError` shows it, and it is tried again
}

/** Takes up what an earlier page left unsent. */
export async function resumeSaving() {
  patches.value = await stored.kept();
  for (const { pictures } of patches.peek()) holdPictures(pictures);
  sendQuietly();
  document.addEventListener("visibilitychange", sendQuietly);
  addEventListener("beforeunload", (event) => {
    sendQuietly();
    if (isAtRisk.peek()) event.preventDefault();
  });
}
