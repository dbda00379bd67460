import { signal } from "@preact/signals";
import { zipSync } from "fflate";
import { CallError, MAX_IMAGE_BYTES, toBase64 } from "../api/client.ts";
import { exported } from "../api/exporting.ts";
import { call } from "../api/server.ts";
import type { JobJson, JobResultJson } from "../generated/wirelift/v1/job_pb.ts";
import { freshId } from "../model/ids.ts";
import { save } from "../shared/files.ts";
import { attempt } from "../shared/notices.ts";
import { go } from "../shared/route.ts";

export const shownJobId = signal("");
export const isLive = (job: JobJson) => job.state === "open" || job.state === "running";
export const finishedIn = (job: JobJson) => (job.succeeded ?? 0) + (job.failed ?? 0);

const IMAGE_NAME = /\.(png|jpe?g|jfif|webp|gif|hei[cf]|avif|bmp|tiff?|pdf)$/i;

/** Every call of a job is safe to repeat, so a busy or restarting server is waited for. */
async function patiently<T>(ask: () => Promise<T>): Promise<T> {
  for (let tries = 1; ; tries++) {
    try {
      return await ask();
    } catch (error) {
      const isPassing = error instanceof CallError && /unavailable|exhausted/.test(error.code);
      if (!isPassing || tries > 20) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1500));
    }
  }
}

async function contentOf(file: File) {
  if (file.size > MAX_IMAGE_BYTES) return { error: "the file is over the limit of 100 MB" };
  return toBase64(file).then(
    (image) => ({ image }),
    () => ({ error: "the file can't be read" }),
  );
}

export function submit(chosen: File[], tidy = false) {
  return attempt("Uploading", async (task) => {
    const folder = chosen[0]?.webkitRelativePath.split("/")[0];
    const files = folder
      ? chosen.filter(({ name }) => name[0] !== "." && IMAGE_NAME.test(name))
      : chosen;
    if (!files.length) throw new Error("There are no images in that folder.");
    const name = (folder || (files.length > 1 ? `${files.length} images` : files[0]?.name))?.slice(
      0,
      200,
    );
    const jobId = (await call("JobService/CreateJob", { name, options: { tidy } })).job?.id ?? "";
    shownJobId.value = jobId;
    const leaving = (event: Event) => event.preventDefault();
    addEventListener("beforeunload", leaving);
    try {
      const taken = new Set<string>();
      for (const [k, file] of files.entries()) {
        task.doing.value = `Uploading ${k + 1} of ${files.length}`;
        const path = folder ? file.webkitRelativePath.slice(folder.length + 1) : file.name;
        const upload = {
          jobId,
          name: taken.has(path) ? `${k + 1}-${path}` : path,
          ...(await contentOf(file)),
        };
        taken.add(path);
        await patiently(() => call("JobService/UploadImages", upload));
      }
    } finally {
      removeEventListener("beforeunload", leaving);
      await patiently(() => call("JobService/CloseJob", { jobId }));
    }
  });
}

export function openResult(jobId: string, offset: number, name: string) {
  return attempt(`Opening ${name}`, async () => {
    const [page, { image }] = await Promise.all([
      call("JobService/ListResults", { jobId, offset, pageSize: 1 }),
      call("JobService/GetImage", { jobId, name }),
    ]);
    const document = page.results?.[0]?.document;
    const projectId = freshId();
    await call("ProjectService/CreateProject", { projectId });
    await call("ProjectService/AddImage", { projectId, requestId: "first", name, image, document });
    go({ view: "project", id: projectId });
  });
}

/** A stem comes from whoever submitted the job, and must stay inside the archive. */
const pathOf = ({ stem = "" }: JobResultJson) =>
  stem
    .split("/")
    .map((step) => step.replace(/[\\:*?"<>|\p{Cc}]|^\.*$/gu, "_"))
    .join("/");

export function downloadAll(job: JobJson, format: string) {
  return attempt("Exporting", async (task) => {
    const files: Record<string, Uint8Array> = {};
    const errors: string[] = [];
    for (let offset = 0; offset < finishedIn(job); ) {
      const { results = [] } = await patiently(() =>
        call("JobService/ListResults", { jobId: job.id, offset }),
      );
      if (!results.length) break;
      for (const result of results) {
        task.doing.value = `Exporting ${++offset} of ${finishedIn(job)}`;
        if (result.error) {
          errors.push(`${result.name}: ${result.error}\n`);
          continue;
        }
        const { bytes, suffix } = await patiently(() =>
          exported({ document: result.document }, format),
        );
        const path = `${pathOf(result)}.${suffix}`;
        files[path in files ? `${offset}-${path}` : path] = bytes;
      }
    }
    if (errors.length) files["errors.txt"] = new TextEncoder().encode(errors.join(""));
    save(zipSync(files, { level: 3 }) as Uint8Array<ArrayBuffer>, `${job.name || job.id}.zip`);
  });
}
