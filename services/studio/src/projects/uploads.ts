// Files on their way into a project. Each is kept in the browser until it is parsed or given up,
// since a photo that was just taken may exist nowhere else.
import { signal } from "@preact/signals";
import {
  CallError,
  type CallOptions,
  hasCode,
  isPassing,
  MAX_IMAGE_BYTES,
  toBase64,
} from "../api/client.ts";
import { call } from "../api/server.ts";
import { freshId } from "../model/ids.ts";
import { save } from "../shared/files.ts";
import { dismiss, messageOf, warn } from "../shared/notices.ts";
import { go, route } from "../shared/route.ts";
import { importProject } from "./creating.ts";
import { recordParse, tree } from "./editing.ts";
import { nextTime, outbox } from "./outbox.ts";
import { openId, receive, revisionOf } from "./remote.ts";

export type Upload = {
  requestId: string;
  time: number;
  projectId: string;
  /** The project is made for it. */
  isFirst: boolean;
  name: string;
  bytes: ArrayBuffer;
};
export type Arrival = { projectId: string; name: string; originalId?: string; screens: string[] };

const RETRY_SECONDS = 5;
const stored = outbox<Upload>("upload");
let current: AbortController | undefined;
let retry: ReturnType<typeof setTimeout> | undefined;

/** The first is being sent, unless there is an `uploadError`. */
export const uploads = signal<Upload[]>([]);
export const uploadError = signal<unknown>();
export const arrivals = signal<Arrival[]>([]);

/** Without a project's id, they make a new one. */
export async function addFiles(files: File[], into?: string) {
  const projectId = into ?? freshId();
  dismiss();
  for (const file of files) {
    if (/\.wirelift(\.zip)?$/i.test(file.name)) await importProject(file);
    else if (file.size > MAX_IMAGE_BYTES) warn(`${file.name} is over the limit of 100 MB.`);
    else {
      const bytes = await file.arrayBuffer().catch(() => warn(`${file.name} can't be read.`));
      if (!bytes) continue;
      const upload = {
        requestId: freshId(),
        time: nextTime(),
        projectId,
        isFirst: !into,
        name: file.name,
        bytes,
      };
      uploads.value = [...uploads.peek(), upload];
      void stored.keep(upload);
    }
  }
  await sendUploads();
}

function savedResult({ bytes }: Upload) {
  try {
    const saved = JSON.parse(new TextDecoder().decode(bytes));
    if (saved.layouts) return { layouts: saved.layouts };
    if (saved.screens) return saved.colors ? { design: saved } : { document: saved };
  } catch {
    // It gets the same message as JSON of another kind.
  }
  throw new CallError("invalid_argument", "It isn't a result or a design that Wirelift saved.");
}

async function added(upload: Upload, options: CallOptions) {
  const { projectId, requestId, name } = upload;
  const content = /\.json$/i.test(name)
    ? savedResult(upload)
    : { image: await toBase64(new Blob([upload.bytes])) };
  const hasImage = "image" in content || "document" in content;
  const title = hasImage ? "" : name.replace(/(\.design)?\.json$/i, "");
  if (upload.isFirst)
    await call("ProjectService/CreateProject", { projectId, name: title }, options);
  const request = { projectId, requestId, revision: revisionOf(projectId), ...content };
  if (!hasImage) {
    const { update, screens = [] } = await call("ProjectService/AddScreens", request, options);
    return { update, screens };
  }
  const { update, original } = await call("ProjectService/AddImage", { ...request, name }, options);
  return {
    update,
    originalId: original?.id,
    screens: original?.frames?.map((f) => f.screen ?? "") ?? [],
  };
}

async function send(upload: Upload, options: CallOptions) {
  const [{ projectId, name }, before, page] = [upload, tree.peek(), route.peek()];
  const { update, originalId, screens } = await added(upload, options);
  receive(update);
  if (originalId && projectId === openId.peek() && !upload.isFirst) recordParse(before, originalId);
  arrivals.value = [...arrivals.peek(), { projectId, name, originalId, screens }];
  const hasStayed = route.peek() === page && page.view === "projects";
  if (upload.isFirst && hasStayed) go({ view: "project", id: projectId });
}

function finish(upload: Upload) {
  stored.forget(upload);
  uploads.value = uploads.peek().filter((other) => other !== upload);
}

/** A project that was made only for files that came to nothing isn't left in the list. */
async function giveUp(upload: Upload) {
  const { projectId, isFirst } = upload;
  finish(upload);
  if (!isFirst || uploads.peek().some((other) => other.projectId === projectId)) return;
  const quietly = { isQuiet: true };
  try {
    const { update } = await call("ProjectService/GetProject", { projectId }, quietly);
    if (update?.project?.revision !== 1) return;
    await call("ProjectService/UpdateProject", { projectId, deleted: true }, quietly);
    await call("ProjectService/PurgeProject", { projectId }, quietly);
  } catch {
    // It was never made, or it stays, empty.
  }
}

export async function sendUploads() {
  if (current) return;
  clearTimeout(retry);
  uploadError.value = undefined;
  for (let upload = uploads.peek()[0]; upload; upload = uploads.peek()[0]) {
    current = new AbortController();
    try {
      await send(upload, { signal: current.signal });
      finish(upload);
    } catch (error) {
      if (!hasCode(error, "invalid_argument", "cancelled")) {
        uploadError.value = error;
        if (isPassing(error)) retry = setTimeout(sendUploads, 1000 * RETRY_SECONDS);
        break;
      }
      await giveUp(upload);
      const [message, { name, bytes }] = [messageOf(error), upload];
      const named = message.includes(name) ? message : `${name}: ${message}`;
      const keep = { label: "Save the file", run: () => save(bytes, name) };
      if (!hasCode(error, "cancelled")) warn(named, keep);
    }
  }
  current = undefined;
}

export async function cancelUpload(upload: Upload) {
  if (current) return current.abort();
  await giveUp(upload);
  await sendUploads();
}

/** Takes up what an earlier page left unsent. */
export async function resumeUploads() {
  uploads.value = [...(await stored.kept()), ...uploads.peek()];
  await sendUploads();
}
