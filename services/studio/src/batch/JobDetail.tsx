import {
  IconAlertTriangle,
  IconCheck,
  IconDownload,
  IconLayoutBoard,
  IconPlayerStop,
  IconTrash,
} from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { call } from "../api/server.ts";
import type { JobJson } from "../generated/wirelift/v1/job_pb.ts";
import { Button, Problem } from "../shared/controls.tsx";
import { dated } from "../shared/dates.ts";
import { FORMATS } from "../shared/files.ts";
import { Menu } from "../shared/Menu.tsx";
import { attempt } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { downloadAll } from "./downloading.ts";
import { finishedIn, isLive, jobName } from "./jobs.ts";
import { Omissions } from "./Omissions.tsx";
import { PAGE, Pager } from "./Pager.tsx";
import { openAll, openResult } from "./project.ts";
import { forget, uploadTo } from "./uploading.ts";

type Props = { job: JobJson; onChange: () => void };

/** With those that are still to be uploaded. */
const totalOf = (job: JobJson) => Math.max(uploadTo(job.id)?.paths.length ?? 0, job.total ?? 0);

export function progressOf(job: JobJson) {
  const failed = job.failed ? `, ${job.failed} failed` : "";
  const isGrowing = job.state === "open" && !uploadTo(job.id);
  const state = job.state === "cancelled" ? ", cancelled" : isGrowing ? " so far" : "";
  return `${job.succeeded ?? 0} of ${totalOf(job)}${state}${failed}`;
}

function Actions({ job, onChange }: Props) {
  const jobId = job.id;
  const cancel = () =>
    attempt("Cancelling", (task) => call("JobService/CancelJob", { jobId }, task).then(onChange));
  const remove = () =>
    confirm(`Delete “${jobName(job)}”, with its images and results? Its project stays.`) &&
    attempt("Deleting", async (task) => {
      await call("JobService/DeleteJob", { jobId }, task);
      forget(uploadTo(jobId));
      onChange();
    });
  const items = Object.entries(FORMATS).map(([format, label]) => ({
    label,
    disabled: !job.succeeded,
    onPick: () => downloadAll(job, format),
  }));
  return (
    <div class="row">
      <h2>{jobName(job)}</h2>
      {isLive(job) && <Button icon={IconPlayerStop} label="Stop" onClick={cancel} />}
      <Button icon={IconTrash} label="Delete" onClick={remove} />
      <Button
        icon={IconLayoutBoard}
        look="outline"
        label="Open all"
        disabled={!job.succeeded}
        onClick={() => openAll(job)}
      />
      <Menu icon={IconDownload} label="Download all" look="primary" groups={[{ items }]} />
    </div>
  );
}

function Results({ job }: Pick<Props, "job">) {
  const [offset, setOffset] = useState(0);
  const page = useLatest(
    async (options) => {
      const request = { jobId: job.id, offset, pageSize: PAGE, withoutDocuments: true };
      const { results = [] } = await call("JobService/ListResults", request, options);
      return results.map((result, k) => ({ ...result, place: offset + k }));
    },
    [offset, Math.min(finishedIn(job), offset + PAGE)],
  );
  return (
    <>
      <Problem error={page.error} onRetry={page.retry} />
      <ul class="results">
        {page.value?.map(({ name = "", error, place }) => (
          <li key={name}>
            {error ? (
              <div class="row problem">
                <IconAlertTriangle size={18} aria-hidden="true" />
                {name}: {error}
              </div>
            ) : (
              <Button icon={IconCheck} label={name} onClick={() => openResult(job, place, name)} />
            )}
          </li>
        ))}
      </ul>
      <Pager
        labels={["Earlier", "Later"]}
        offset={offset}
        hasMore={offset + PAGE < finishedIn(job)}
        onOffset={setOffset}
      />
    </>
  );
}

export function JobDetail({ job, onChange }: Props) {
  return (
    <section class="content job" aria-label="Job">
      <Actions job={job} onChange={onChange} />
      <progress aria-label="Progress" max={totalOf(job) || 1} value={finishedIn(job)} />
      <p class="muted" role="status">
        Parsed {progressOf(job)}.{job.options?.tidy && " Tidied."}
        {job.expireTime && ` Kept until ${dated(job.expireTime)}.`}
      </p>
      <Omissions job={job} onChange={onChange} />
      <Results job={job} />
      {Boolean(job.succeeded) && (
        <p class="muted">
          Open a result to correct it. It joins this job's project, which doesn't expire, and
          “Download all” has your corrections.
        </p>
      )}
    </section>
  );
}
