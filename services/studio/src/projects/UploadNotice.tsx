import { Button } from "../shared/controls.tsx";
import { messageOf } from "../shared/notices.ts";
import { cancelUpload, sendUploads, uploadError, uploads } from "./uploads.ts";

export function UploadNotice() {
  const [upload, ...later] = uploads.value;
  if (!upload) return null;
  const more = later.length ? `, with ${later.length} more to come` : "";
  return uploadError.value ? (
    <div class="notice error">
      <p>
        {messageOf(uploadError.value)} {upload.name} is kept here{more}.
      </p>
      <Button label="Try again" onClick={sendUploads} />
      <Button label="Discard" onClick={() => cancelUpload(upload)} />
    </div>
  ) : (
    <div class="notice waiting">
      <span class="spinner" />
      <p>
        Reading {upload.name}
        {more}…
      </p>
      <Button label="Cancel" onClick={() => cancelUpload(upload)} />
    </div>
  );
}
