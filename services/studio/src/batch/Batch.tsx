import { IconFolder, IconPhotoUp } from "@tabler/icons-preact";
import { useEffect, useState } from "preact/hooks";
import { call } from "../api/server.ts";
import { FilePicker } from "../shared/controls.tsx";
import { messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { JobDetail, progressOf } from "./JobDetail.tsx";
import { isLive, shownJobId, submit } from "./jobs.ts";

export function Batch() {
  const [ticks, setTicks] = useState(0);
  const [isTidied, setTidied] = useState(false);
  const refresh = () => setTicks((count) => count + 1);
  const { value, error } = useLatest(
    () => call("JobService/ListJobs", {}),
    [ticks, shownJobId.value],
  );
  const jobs = value?.jobs ?? [];
  const isBusy = jobs.some(isLive);
  useEffect(() => {
    const timer = setInterval(() => document.hidden || refresh(), isBusy ? 700 : 5000);
    return () => clearInterval(timer);
  }, [isBusy]);
  const shown = jobs.find(({ id }) => id === shownJobId.value) ?? jobs[0];
  const onFiles = (files: File[]) => submit(files, isTidied).then(refresh);
  return (
    <main class="split">
      <h1 class="unseen">Batch</h1>
      <aside class="sidebar" aria-label="Jobs">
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
            input={{ webkitdirectory: true }}
            onFiles={onFiles}
          />
        </div>
        <label class="row">
          <input type="checkbox" checked={isTidied} onChange={() => setTidied(!isTidied)} />
          Tidy each screen
        </label>
        {jobs.length > 0 && <h2 class="caption">Jobs</h2>}
        {Boolean(error) && (
          <p class="problem" role="alert">
            {messageOf(error)}
          </p>
        )}
        <ul>
          {jobs.map((job) => (
            <li key={job.id}>
              <button
                type="button"
                class="button plain job-link"
                aria-pressed={job === shown}
                onClick={() => {
                  shownJobId.value = job.id ?? "";
                }}
              >
                <span>{job.name || job.id}</span> <span class="detail">{progressOf(job)}</span>
              </button>
            </li>
          ))}
        </ul>
      </aside>
      {shown ? (
        <JobDetail key={shown.id} job={shown} onChange={refresh} />
      ) : (
        <section class="empty" aria-label="Job">
          <h2>Parse many images at once</h2>
          <p class="muted">
            Drop them here, or choose a folder. Once they are uploaded, the work goes on without
            this page.
          </p>
        </section>
      )}
    </main>
  );
}
