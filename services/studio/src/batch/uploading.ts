// Uploads to jobs. Each is kept in this browser, so that it goes on after a reload, and so that
// what never reached the server can be named.
import { signal } from "@preact/signals";
import { hasCode, MAX_IMAGE_BYTES, toBase64 } from "../api/client.ts";
import { call } from "../api/server.ts";
import { freshId } from "../model/ids.ts";
import { counted } from "../model/names.ts";
import { nextTime, outbox } from "../projects/outbox.ts";
import { attempt, type Task, warn } from "../shared/notices.ts";
import { choiceOf, dropped, type Found } from "./choosing.ts";
import { patiently } from "./jobs.ts";

type Files = (File | undefined)[];
export type Upload = {
  requestId: string;
  time: number;
  name: string;
  tidy: boolean;
  paths: string[];
  skipped: string[];
  /** How many of `paths` the server has. */
  sent: number;
  jobId?: string;
  /** It was finished or cancelled, so a later page doesn't take it up. */
  isOver?: boolean;
};

const DAYS_REMEMBERED = 90;
const FILES_A_RECORDING = 10;
const NOT_UPLOADED = "it wasn't uploaded";
const keptUploads = outbox<Upload>("batch");
const keptFiles = outbox<{ requestId: string; time: number; files: Files }>("batch-files");
const filesOf = new Map<string, Files>();

export const isTidied = signal(false);
export const shownJobId = signal("");
export const uploads = signal<Upload[]>([]);
/** The request ids of those that are being sent. */
export const sending = signal<string[]>([]);

export const uploadTo = (jobId = "") => uploads.value.find((upload) => upload.jobId === jobId);
export const canResume = ({ requestId }: Upload) => filesOf.has(requestId);

function record(upload: Upload) {
  uploads.value = [...uploads.peek().filter((other) => other !== upload), upload];
  return keptUploads.keep(upload);
}

function forgetFiles(upload: Upload) {
  filesOf.delete(upload.requestId);
  keptFiles.forget({ ...upload, files: [] });
}

export function forget(upload: Upload | undefined) {
  if (!upload) return;
  uploads.value = uploads.peek().filter((other) => other !== upload);
  keptUploads.forget(upload);
  forgetFiles(upload);
}

export async function submit(found: Found[]) {
  const { name, images, skipped } = choiceOf(found);
  if (!images.length) {
    const others = skipped.length ? `, only ${counted(skipped.length, "other file")}` : "";
    return warn(`There are no images in that folder${others}.`);
  }
  const own = { requestId: freshId(), time: nextTime() };
  const [paths, files] = [images.map(({ path }) => path), images.map(({ file }) => file)];
  const upload = { ...own, name, tidy: isTidied.peek(), paths, skipped, sent: 0 };
  filesOf.set(own.requestId, files);
  await record(upload);
  void keptFiles.keep({ ...own, files }); // a browser may copy them, which takes a while
  await send(upload);
}

export const receive = (transfer: DataTransfer) => dropped(transfer).then(submit);

async function contentOf(file: File | undefined) {
  const unreadable = { error: "the file can't be read" };
  if (!file) return unreadable;
  if (file.size > MAX_IMAGE_BYTES) return { error: "the file is over the limit of 100 MB" };
  return toBase64(file).then(
    (image) => ({ image }),
    () => unreadable,
  );
}

async function sendRest(upload: Upload, task: Task, files?: Files) {
  if (!upload.jobId) {
    const { requestId, name, tidy } = upload;
    const request = { requestId, name, options: { tidy } };
    upload.jobId = (
      await patiently(task, () => call("JobService/CreateJob", request, task))
    ).job?.id;
    await record(upload);
  }
  const { jobId = "", paths } = upload;
  shownJobId.value = jobId;
  while (upload.sent < paths.length) {
    task.doing.value = `${files ? "Uploading" : "Leaving out"} ${upload.sent + 1} of ${paths.length}`;
    const content = files ? await contentOf(files[upload.sent]) : { error: NOT_UPLOADED };
    const request = { jobId, name: paths[upload.sent], ...content };
    await patiently(task, () => call("JobService/UploadImages", request, task)).catch((error) => {
      // It arrived before the page was reloaded, though the file is out of reach now.
      if (!/has a different image/.test(error.message)) throw error;
    });
    if (++upload.sent % FILES_A_RECORDING === 0) void record(upload);
  }
  await patiently(task, () => call("JobService/CloseJob", { jobId }, task));
  forgetFiles(upload);
}

/** Without its files, each that is left is recorded in the job as missing. */
export function send(upload: Upload, withFiles = true) {
  const { requestId } = upload;
  const leaving = (event: Event) => event.preventDefault();
  return attempt("Uploading", async (task) => {
    if (sending.peek().includes(requestId)) return;
    sending.value = [...sending.peek(), requestId];
    addEventListener("beforeunload", leaving);
    upload.isOver = false;
    try {
      await sendRest(upload, task, withFiles ? filesOf.get(requestId) : undefined);
      upload.isOver = true;
    } catch (error) {
      upload.isOver = task.signal.aborted || hasCode(error, "invalid_argument");
      if (hasCode(error, "not_found") || (task.signal.aborted && !upload.jobId)) forget(upload);
      else if (/the job is cancelled/.test(String(error))) forgetFiles(upload);
      else throw error;
    } finally {
      if (uploads.peek().includes(upload)) void record(upload);
      removeEventListener("beforeunload", leaving);
      sending.value = sending.peek().filter((other) => other !== requestId);
    }
  });
}

/** Takes up what an earlier page left unsent. */
export async function resumeBatches() {
  const [kept, allFiles] = await Promise.all([keptUploads.kept(), keptFiles.kept()]);
  const earlier = kept.filter(({ requestId }) => !filesOf.has(requestId));
  for (const { requestId, files } of allFiles) filesOf.set(requestId, files);
  uploads.value = [...earlier, ...uploads.peek()];
  for (const upload of earlier) {
    if (Date.now() - upload.time > DAYS_REMEMBERED * 86_400_000) forget(upload);
    else if (!upload.isOver && canResume(upload)) await send(upload);
    else if (!upload.jobId) await send(upload, false);
  }
}
