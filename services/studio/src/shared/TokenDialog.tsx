import { useState } from "preact/hooks";
import { tryToken } from "../api/server.ts";
import { Dialog } from "./Dialog.tsx";
import { messageOf } from "./notices.ts";

export function TokenDialog({ onClose }: { onClose: () => void }) {
  const [problem, setProblem] = useState("");
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const token = String(new FormData(event.target as HTMLFormElement).get("token")).trim();
    setProblem("");
    tryToken(token).catch((error) => setProblem(messageOf(error)));
  };
  return (
    <Dialog title="This server needs its token" onClose={onClose}>
      <form onSubmit={submit}>
        <p class="muted">
          wirelift serve shows it when it starts. On a shared server, ask whoever runs it.
        </p>
        <input
          name="token"
          type="password"
          aria-label="Token"
          aria-invalid={Boolean(problem)}
          pattern="[ -~]+"
          autocomplete="off"
          required
        />
        <p class="problem" role="alert">
          {problem}
        </p>
        <button type="submit" class="button primary">
          Continue
        </button>
      </form>
    </Dialog>
  );
}
