import { call } from "../api/server.ts";
import type { JobJson } from "../generated/wirelift/v1/job_pb.ts";
import { counted } from "../model/names.ts";
import { Button } from "../shared/controls.tsx";
import { attempt } from "../shared/notices.ts";
import { canResume, send, sending, uploadTo } from "./uploading.ts";

const MOST_NAMED = 200;
const FEW = 5;

function Names({ summary, paths }: { summary: string; paths: string[] }) {
  return paths.length ? (
    <details class="omitted" open={paths.length <= FEW}>
      <summary>{summary}</summary>
      <ul>
        {paths.slice(0, MOST_NAMED).map((path) => (
          <li key={path}>{path}</li>
        ))}
        {paths.length > MOST_NAMED && <li>and {paths.length - MOST_NAMED} more</li>}
      </ul>
    </details>
  ) : null;
}

/** The files that a job doesn't have, and the ways to end an upload that has stopped. */
export function Omissions({ job, onChange }: { job: JobJson; onChange: () => void }) {
  const upload = uploadTo(job.id);
  const isSending = sending.value.includes(upload?.requestId ?? "");
  const unsent = isSending ? [] : (upload?.paths.slice(job.total ?? 0) ?? []);
  const skipped = upload?.skipped ?? [];
  const finish = () =>
    upload
      ? send(upload, false)
      : attempt("Finishing", (task) => call("JobService/CloseJob", { jobId: job.id }, task));
  return (
    <>
      <Names summary={`${counted(unsent.length, "image")} not uploaded`} paths={unsent} />
      {job.state === "open" && !isSending && (
        <div class="row">
          <p class="muted">
            {upload ? "The upload has stopped." : "Its upload, from elsewhere, hasn't ended."}
          </p>
          {upload && canResume(upload) && (
            <Button look="outline" label="Resume" onClick={() => send(upload).then(onChange)} />
          )}
          <Button
            look="outline"
            label="Finish without the rest"
            onClick={() => finish().then(onChange)}
          />
        </div>
      )}
      <Names
        summary={`Skipped ${counted(skipped.length, "file")}: not an image or a PDF`}
        paths={skipped}
      />
    </>
  );
}
