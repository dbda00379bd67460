// "Download all": a file for each result, with its corrections if it was opened.
import { hasCode } from "../api/client.ts";
import { exported, exportProject } from "../api/exporting.ts";
import { call } from "../api/server.ts";
import type { JobJson, JobResultJson } from "../generated/wirelift/v1/job_pb.ts";
import { counted } from "../model/names.ts";
import { flush } from "../projects/saving.ts";
import { save } from "../shared/files.ts";
import { attempt, messageOf, type Task, warn } from "../shared/notices.ts";
import { cocoSet } from "./coco.ts";
import { finishedIn, imageOf, jobName, patiently, resultsOf } from "./jobs.ts";
import { openedResults, projectIdOf } from "./project.ts";
import { uploadTo } from "./uploading.ts";
import { zipFile } from "./zip.ts";

const LACKING = "missing.txt";

async function asCorrected(job: JobJson, originalId: string, format: string, task: Task) {
  const request = { projectId: projectIdOf(job), originalId, format };
  const { blob, suffix } = await patiently(task, () => exportProject(request, task));
  return { bytes: new Uint8Array(await blob.arrayBuffer()), suffix };
}

async function asParsed(job: JobJson, result: JobResultJson, format: string, task: Task) {
  let { document } = result;
  if (format === "coco" && job.options?.tidy) {
    // Tidied boxes no longer lie on the image.
    const image = await imageOf(job, result.name ?? "", task);
    const request = { image, options: { ...job.options, tidy: false } };
    ({ document } = await patiently(task, () => call("ParsingService/Parse", request, task)));
  }
  // With a theme, a PNG shows the prototype, and not the boxes that were found.
  const theme = format === "png" ? { name: "light" } : undefined;
  return patiently(task, () => exported({ document, theme }, format, task));
}

/** What the job has no result for. Only the browser that uploaded it knows the names. */
function unfinished(job: JobJson, finished: Set<string>) {
  const { paths, skipped = [], sent = 0 } = uploadTo(job.id) ?? {};
  const unparsed = job.state === "cancelled" ? "the job was cancelled" : "not parsed yet";
  const left = (job.total ?? 0) - finishedIn(job);
  const lines = paths?.flatMap((path, k) =>
    finished.has(path) ? [] : `${path}: ${k < sent ? unparsed : "it wasn't uploaded"}`,
  ) ?? [
    ...(left ? [`${counted(left, "more image")}: ${unparsed}`] : []),
    ...(job.state === "open" ? ["The upload hadn't ended, so there may be other images."] : []),
  ];
  return [...lines, ...skipped.map((path) => `${path}: skipped, as it isn't an image or a PDF`)];
}

export function downloadAll(job: JobJson, format: string) {
  return attempt("Exporting", async (task) => {
    await flush();
    const originalOf = await openedResults(job, task);
    const [zip, finished, lacking] = [zipFile(), new Set<string>(), [] as string[]];
    const coco = format === "coco" ? cocoSet(zip, task) : undefined;
    for await (const result of resultsOf(job, task)) {
      const { name = "", stem = "", error } = result;
      task.doing.value = `Exporting ${finished.add(name).size} of ${finishedIn(job)}`;
      if (error) {
        lacking.push(`${name}: ${error}`);
        continue;
      }
      try {
        const originalId = originalOf(name)?.id;
        const { bytes, suffix } = await (originalId
          ? asCorrected(job, originalId, format, task)
          : asParsed(job, result, format, task));
        if (coco) await coco.add(bytes, (await imageOf(job, name, task)) ?? "", stem);
        else zip.add(`${stem}.${suffix}`, bytes);
      } catch (failure) {
        if (!hasCode(failure, "invalid_argument", "not_found")) throw failure;
        lacking.push(`${name}: ${messageOf(failure)}`);
      }
    }
    coco?.finish();
    lacking.push(...unfinished(job, finished));
    if (lacking.length) zip.add(LACKING, `${lacking.join("\n")}\n`);
    save(zip.finish(), `${jobName(job)}.zip`);
    if (lacking.length) warn(`The zip doesn't have everything. Its ${LACKING} says what it lacks.`);
  });
}
