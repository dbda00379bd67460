// The project in which a job's results are corrected. It gains each result as that is opened.
import { hasCode } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { JobJson, JobResultJson } from "../generated/wirelift/v1/job_pb.ts";
import type { OriginalJson, UpdateJson } from "../generated/wirelift/v1/project_pb.ts";
import { attempt, type Task } from "../shared/notices.ts";
import { go } from "../shared/route.ts";
import { imageOf, patiently, resultsOf } from "./jobs.ts";

/** A job that is deleted may leave its id to another, so the time is part of this. */
export const projectIdOf = (job: JobJson) =>
  `job-${job.id}-${Date.parse(job.createTime ?? "").toString(36)}`;

function originalsIn({ records = [] }: UpdateJson = {}) {
  const originals = new Map<string, OriginalJson>();
  for (const { original } of records) {
    const known = originals.get(original?.name ?? "");
    // A photo that was added later may have the name of one of the job's.
    if (original && (!known || (original.order ?? 0) < (known.order ?? 0))) {
      originals.set(original.name ?? "", original);
    }
  }
  return (name = "") => originals.get(name.normalize());
}

/** Gives the original that a result has become, if it was opened. */
export async function openedResults(job: JobJson, task: Task) {
  const request = { projectId: projectIdOf(job) };
  try {
    const { update } = await patiently(task, () =>
      call("ProjectService/GetProject", request, task),
    );
    return originalsIn(update?.project?.deleted ? {} : update);
  } catch (error) {
    if (hasCode(error, "not_found", "unimplemented")) return originalsIn();
    throw error;
  }
}

async function open(job: JobJson, results: JobResultJson[], task: Task) {
  const projectId = projectIdOf(job);
  const { update } = await call(
    "ProjectService/CreateProject",
    { projectId, name: job.name },
    task,
  );
  if (update?.project?.deleted) {
    await call("ProjectService/UpdateProject", { projectId, deleted: false }, task);
  }
  const originalOf = originalsIn(update);
  let revision = update?.project?.revision;
  const originals: (OriginalJson | undefined)[] = [];
  for (const { name = "", stem, document } of results) {
    if (results.length > 1)
      task.doing.value = `Opening ${originals.length + 1} of ${results.length}`;
    let original = originalOf(name);
    if (!original) {
      const request = {
        projectId,
        revision,
        requestId: `${revision} ${stem}`.slice(0, 100),
        name,
        image: await imageOf(job, name, task),
        options: job.options,
        // A tidied result no longer lies on its image, so the server parses that again.
        document: job.options?.tidy ? undefined : document,
      };
      const added = await patiently(task, () => call("ProjectService/AddImage", request, task));
      [original, revision] = [added.original, added.update?.project?.revision];
    }
    originals.push(original);
  }
  const screen = results.length === 1 ? originals[0]?.frames?.[0]?.screen : undefined;
  go({ view: "project", id: projectId, screen });
}

export const openResult = (job: JobJson, offset: number, name: string) =>
  attempt(`Opening ${name}`, async (task) => {
    const request = { jobId: job.id, offset, pageSize: 1 };
    const { results = [] } = await call("JobService/ListResults", request, task);
    if (results[0]?.error) throw new Error(`${name}: ${results[0].error}`);
    await open(job, results, task);
  });

export const openAll = (job: JobJson) =>
  attempt("Opening", async (task) => {
    const results: JobResultJson[] = [];
    for await (const result of resultsOf(job, task)) if (!result.error) results.push(result);
    const byName = new Intl.Collator(undefined, { numeric: true }).compare;
    await open(
      job,
      results.sort((a, b) => byName(a.name ?? "", b.name ?? "")),
      task,
    );
  });
