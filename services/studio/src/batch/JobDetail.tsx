import {
  IconAlertTriangle,
  IconCheck,
  IconChevronLeft,
  IconChevronRight,
  IconDownload,
  IconPlayerStop,
  IconTrash,
} from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { call } from "../api/server.ts";
import type { JobJson } from "../generated/wirelift/v1/job_pb.ts";
import { Button } from "../shared/controls.tsx";
import { FORMATS } from "../shared/files.ts";
import { Menu } from "../shared/Menu.tsx";
import { attempt, messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { downloadAll, finishedIn, isLive, openResult } from "./jobs.ts";

const PAGE = 50;

export function progressOf(job: JobJson) {
  const failed = job.failed ? `, ${job.failed} failed` : "";
  const state = { open: " so far", cancelled: ", cancelled" }[job.state ?? ""] ?? "";
  return `${job.succeeded ?? 0} of ${job.total ?? 0}${state}${failed}`;
}

export function JobDetail({ job, onChange }: { job: JobJson; onChange: () => void }) {
  const jobId = job.id ?? "";
  const [offset, setOffset] = useState(0);
  const page = useLatest(async () => {
    const request = { jobId, offset, pageSize: PAGE, withoutDocuments: true };
    const { results = [] } = await call("JobService/ListResults", request);
    return results.map((result, k) => ({ ...result, place: offset + k }));
  }, [offset, Math.min(finishedIn(job), offset + PAGE)]);
  const cancel = () =>
    attempt("Cancelling", () => call("JobService/CancelJob", { jobId }).then(onChange));
  const remove = () =>
    confirm(`Delete “${job.name}”, with its images and results?`) &&
    attempt("Deleting", () => call("JobService/DeleteJob", { jobId }).then(onChange));

  return (
    <section class="content job" aria-label="Job">
      <div class="row">
        <h2>{job.name || jobId}</h2>
        {isLive(job) && <Button icon={IconPlayerStop} label="Cancel" onClick={cancel} />}
        <Button icon={IconTrash} label="Delete" onClick={remove} />
        <Menu
          icon={IconDownload}
          label="Download all"
          look="primary"
          groups={[
            {
              items: Object.entries(FORMATS).map(([format, label]) => ({
                label,
                disabled: !job.succeeded,
                onPick: () => downloadAll(job, format),
              })),
            },
          ]}
        />
      </div>
      <progress aria-label="Progress" max={job.total || 1} value={finishedIn(job)} />
      <p class="muted" role="status">
        Parsed {progressOf(job)}.
        {job.expireTime && ` Kept until ${new Date(job.expireTime).toLocaleDateString()}.`}
      </p>
      {Boolean(page.error) && <p class="problem">{messageOf(page.error)}</p>}
      <ul class="results">
        {page.value?.map(({ name = "", error, place }) => (
          <li key={name}>
            {error ? (
              <div class="row problem">
                <IconAlertTriangle size={18} aria-hidden="true" />
                {name}: {error}
              </div>
            ) : (
              <Button
                icon={IconCheck}
                label={name}
                onClick={() => openResult(jobId, place, name)}
              />
            )}
          </li>
        ))}
      </ul>
      {finishedIn(job) > PAGE && (
        <div class="row">
          <Button
            icon={IconChevronLeft}
            label="Earlier"
            disabled={!offset}
            onClick={() => setOffset(offset - PAGE)}
          />
          <Button
            icon={IconChevronRight}
            label="Later"
            disabled={offset + PAGE >= finishedIn(job)}
            onClick={() => setOffset(offset + PAGE)}
          />
        </div>
      )}
    </section>
  );
}
