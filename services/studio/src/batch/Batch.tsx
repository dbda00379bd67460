import { IconFolder, IconPhotoUp } from "@tabler/icons-preact";
import { useEffect, useState } from "preact/hooks";
import { type CallOptions, hasCode } from "../api/client.ts";
import { call } from "../api/server.ts";
import { Check, FilePicker, Problem } from "../shared/controls.tsx";
import { dated } from "../shared/dates.ts";
import { useLatest } from "../shared/useLatest.ts";
import { picked } from "./choosing.ts";
import { JobDetail, progressOf } from "./JobDetail.tsx";
import { isLive, jobName } from "./jobs.ts";
import { PAGE, Pager } from "./Pager.tsx";
import { isTidied, sending, shownJobId, submit } from "./uploading.ts";

const BUSY_POLL_MS = 700;
const IDLE_POLL_MS = 5000;

/** A page of jobs, and the one to show, which may be on another page. */
async function jobsFrom(offset: number, jobId: string, options: CallOptions) {
  const { jobs = [] } = await call("JobService/ListJobs", { offset, pageSize: PAGE + 1 }, options);
  let shown = jobs.find(({ id }) => id === jobId);
  try {
    if (jobId && !shown) shown = (await call("JobService/GetJob", { jobId }, options)).job;
  } catch (error) {
    if (!hasCode(error, "not_found")) throw error;
  }
  return { jobId, jobs: jobs.slice(0, PAGE), hasMore: jobs.length > PAGE, shown: shown ?? jobs[0] };
}

function Pickers() {
  const onFiles = (files: File[]) => submit(picked(files));
  return (
    <>
      <div class="row">
        <FilePicker
          icon={IconPhotoUp}
          label="Choose images"
          look="primary"
          input={{ multiple: true }}
          onFiles={onFiles}
        />
        <FilePicker
          icon={IconFolder}
          label="Choose a folder"
          input={{ webkitdirectory: true, accept: undefined }}
          onFiles={onFiles}
        />
      </div>
      <Check
        label="Tidy each screen"
        isOn={isTidied.value}
        onSet={(isOn) => {
          isTidied.value = isOn;
        }}
      />
    </>
  );
}

export function Batch() {
  const [ticks, setTicks] = useState(0);
  const [offset, setOffset] = useState(0);
  const refresh = () => setTicks((count) => count + 1);
  const { value, error, retry } = useLatest(
    (options) => jobsFrom(offset, shownJobId.value, options),
    [ticks, offset, shownJobId.value, sending.value],
  );
  const { jobs = [], hasMore = false } = value ?? {};
  // Until the answer comes, "Stop" mustn't act on the job that was shown before.
  const isAnswered = value?.jobId === shownJobId.value;
  const shown = isAnswered ? value?.shown : jobs.find(({ id }) => id === shownJobId.value);
  const isBusy = jobs.some(isLive) || (shown && isLive(shown));
  // Without the token, every poll would ask for it again.
  const isDenied = hasCode(error, "unauthenticated");
  useEffect(() => {
    const poll = () => document.hidden || isDenied || refresh();
    const timer = setInterval(poll, isBusy ? BUSY_POLL_MS : IDLE_POLL_MS);
    return () => clearInterval(timer);
  }, [isBusy, isDenied]);
  return (
    <main class="split">
      <h1 class="unseen">Batch</h1>
      <aside class="sidebar" aria-label="Jobs">
        <Pickers />
        {jobs.length > 0 && <h2 class="caption">Jobs</h2>}
        <Problem error={error} onRetry={retry} />
        <ul class="jobs">
          {jobs.map((job) => (
            <li key={job.id}>
              <button
                type="button"
                class="button plain job-link"
                aria-pressed={job.id === shown?.id}
                onClick={() => {
                  shownJobId.value = job.id ?? "";
                }}
              >
                <span>{jobName(job)}</span> <span class="detail">{progressOf(job)}</span>{" "}
                <time class="detail" dateTime={job.createTime}>
                  {dated(job.createTime)}
                </time>
              </button>
            </li>
          ))}
        </ul>
        <Pager labels={["Newer", "Older"]} offset={offset} hasMore={hasMore} onOffset={setOffset} />
      </aside>
      {shown && <JobDetail key={shown.id} job={shown} onChange={refresh} />}
      {!shown && !jobs.length && (
        <section class="empty" aria-label="Job">
          <h2>Parse many images at once</h2>
          <p class="muted">
            Drop them here, or a whole folder. Once they are uploaded, the work goes on without this
            page.
          </p>
        </section>
      )}
    </main>
  );
}
