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

/** `revision` is the one that they were made against, by which the server tells conflicts. */
type Edits = { projectId: string; revision: number; changes: Change[] };
type Patch = Edits & { requestId: string; time: number; pictures: PictureJson[] };

/** Edits that follow each other this closely, as in typing or dragging, make one patch. */
const PAUSE_SECONDS = 0.3;
const RETRY_SECONDS = 2;

const stored = outbox<Patch>("patch");
const patches = signal<Patch[]>([]);
const growing = signal<Edits>();
const answered = new Set<string>();
let pause: ReturnType<typeof setTimeout> | undefined;
let retry: typeof pause;
/** By project, so that one that can't be saved holds up no other. */
const sending = new Map<string, Promise<void>>();

export const saveError = signal<unknown>();

/** The open project's, in order. */
export const unsaved = computed(() =>
  [...patches.value, growing.value].flatMap((edits) =>
    edits?.projectId === openId.value ? edits.changes : [],
  ),
);

export function save(projectId: string, changes: Change[]) {
  if (growing.peek()?.projectId !== projectId) seal();
  const earlier = growing.peek() ?? { projectId, revision: revisionOf(projectId), changes: [] };
  growing.value = { ...earlier, changes: squashed(earlier.changes, changes) };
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
  const { projectId, revision, requestId, changes, pictures } = patch;
  const request = { projectId, revision, requestId, changes, pictures };
  const end = () => {
    answered.add(requestId);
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

const nextOf = (id: string) => patches.peek().find(({ projectId }) => projectId === id);

async function sendInTurn(projectId: string) {
  let problem: unknown;
  try {
    for (let patch = nextOf(projectId); patch; patch = nextOf(projectId)) await send(patch);
  } catch (error) {
    problem = error;
    clearTimeout(retry);
    retry = setTimeout(sendQuietly, 1000 * RETRY_SECONDS);
    throw error;
  } finally {
    sending.delete(projectId);
    if (projectId === openId.peek()) saveError.value = problem;
  }
}

/** Resolves once the server has every edit to the project so far, as an export needs. */
export async function flush(projectId = openId.peek()) {
  seal();
  while (nextOf(projectId)) {
    if (!sending.has(projectId)) sending.set(projectId, sendInTurn(projectId));
    await sending.get(projectId);
  }
}

function sendQuietly() {
  seal();
  for (const id of new Set(patches.peek().map(({ projectId }) => projectId))) {
    flush(id).catch(() => {}); // `saveError` shows it, and it is tried again
  }
}

async function takeUpStored() {
  const kept = await stored.kept();
  const known = new Set([...answered, ...patches.peek().map(({ requestId }) => requestId)]);
  const left = kept.filter(({ requestId }) => !known.has(requestId));
  for (const { pictures } of left) holdPictures(pictures);
  if (left.length) patches.value = [...patches.peek(), ...left].sort((a, b) => a.time - b.time);
  sendQuietly();
}

/** Takes up what an earlier page, or a tab that has closed, left unsent. */
export async function resumeSaving() {
  await takeUpStored();
  document.addEventListener("visibilitychange", () =>
    document.hidden ? sendQuietly() : takeUpStored(),
  );
  addEventListener("beforeunload", (event) => {
    sendQuietly();
    if (isAtRisk.peek()) event.preventDefault();
  });
}
