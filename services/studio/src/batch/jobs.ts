// A job on the server, and its results.
import { CallError, isPassing } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { JobJson, JobResultJson } from "../generated/wirelift/v1/job_pb.ts";
import type { Task } from "../shared/notices.ts";

const RETRY_SECONDS = 2;

export const isLive = (job: JobJson) => job.state === "open" || job.state === "running";
export const finishedIn = (job: JobJson) => (job.succeeded ?? 0) + (job.failed ?? 0);
export const jobName = (job: JobJson) => job.name || "Untitled";

/** Every call of a batch is safe to repeat, so a busy or stopped server is waited for. */
export async function patiently<T>(task: Task, ask: () => Promise<T>): Promise<T> {
  const doing = task.doing.peek();
  for (;;) {
    if (task.signal.aborted) throw new CallError("cancelled", "It was cancelled.");
    try {
      const answer = await ask();
      task.doing.value = doing;
      return answer;
    } catch (error) {
      if (!isPassing(error)) throw error;
      const cause = (error as Error).message.replace(/[.?].*/, "").toLowerCase();
      task.doing.value = `${doing}: ${cause}. Waiting`;
      await new Promise((resolve) => setTimeout(resolve, 1000 * RETRY_SECONDS));
    }
  }
}

/** Those that were finished when `job` was asked for. */
export async function* resultsOf(job: JobJson, task: Task): AsyncGenerator<JobResultJson> {
  for (let offset = 0; offset < finishedIn(job); ) {
    const request = { jobId: job.id, offset, pageSize: finishedIn(job) - offset };
    const { results = [] } = await patiently(task, () =>
      call("JobService/ListResults", request, task),
    );
    if (!results.length) return;
    offset += results.length;
    yield* results;
  }
}

export async function imageOf(job: JobJson, name: string, task: Task) {
  const request = { jobId: job.id, name };
  return (await patiently(task, () => call("JobService/GetImage", request, task))).image;
}
