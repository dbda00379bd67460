import { IconContrast, IconX } from "@tabler/icons-preact";
import { needsToken, setToken } from "./api/server.ts";
import { Batch } from "./batch/Batch.tsx";
import { Compose } from "./compose/Compose.tsx";
import { Editor } from "./editor/Editor.tsx";
import { Welcome } from "./editor/Welcome.tsx";
import { screen, work } from "./editor/work.ts";
import { Button } from "./shared/controls.tsx";
import { notice, waitingFor } from "./shared/notices.ts";
import { VIEWS, view } from "./shared/view.ts";

function switchTheme() {
  const root = document.documentElement;
  const isDark =
    (root.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) ===
    "dark";
  root.dataset.theme = isDark ? "light" : "dark";
  localStorage.setItem("theme", root.dataset.theme);
}

function TokenDialog() {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    setToken(String(new FormData(event.target as HTMLFormElement).get("token")));
    location.reload();
  };
  return (
    <dialog
      aria-label="Token"
      ref={(dialog) => {
        if (dialog && !dialog.open) dialog.showModal();
      }}
      onClose={() => {
        needsToken.value = false;
      }}
    >
      <form onSubmit={submit}>
        <h2>This server needs its token</h2>
        <p class="muted">
          wirelift serve shows it when it starts. On a shared server, ask whoever runs it.
        </p>
        <input
          name="token"
          type="password"
          aria-label="Token"
          pattern="[ -~]+"
          autocomplete="off"
          required
        />
        <button type="submit" class="button primary">
          Continue
        </button>
      </form>
    </dialog>
  );
}

function Notices() {
  const dismiss = () => {
    notice.value = null;
  };
  return (
    <div class="notices" role="status">
      {waitingFor.value && <p class="waiting">{waitingFor.value}…</p>}
      {notice.value && (
        <p class={notice.value.isError ? "error" : ""}>
          {notice.value.text}
          {notice.value.isError && (
            <Button icon={IconX} look="icon" label="Dismiss" onClick={dismiss} />
          )}
        </p>
      )}
    </div>
  );
}

function Page() {
  if (view.value === "compose") return <Compose />;
  if (view.value === "batch") return <Batch />;
  return work.value && screen.value ? (
    <Editor work={work.value} screen={screen.value} />
  ) : (
    <Welcome />
  );
}

export function App() {
  return (
    <>
      <header>
        <span class="brand">
          <svg viewBox="0 0 24 24" aria-hidden="true">
            <path d="M5 9l3.5 8 3.5-6 3 6 4-11" />
          </svg>
          <span>Wirelift</span>
        </span>
        <nav aria-label="Views">
          {Object.entries(VIEWS).map(([name, title]) => (
            <a key={name} href={`#${name}`} aria-current={view.value === name ? "page" : undefined}>
              {title}
            </a>
          ))}
        </nav>
        <Button
          icon={IconContrast}
          look="icon"
          label="Switch between light and dark"
          onClick={switchTheme}
        />
      </header>
      <Page />
      <Notices />
      {needsToken.value && <TokenDialog />}
    </>
  );
}
