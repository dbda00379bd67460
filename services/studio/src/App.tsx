import { IconContrast } from "@tabler/icons-preact";
import { useLayoutEffect } from "preact/hooks";
import { tokenRequest } from "./api/server.ts";
import { Batch } from "./batch/Batch.tsx";
import { Compose } from "./compose/Compose.tsx";
import { Editor } from "./editor/Editor.tsx";
import { Camera } from "./projects/Camera.tsx";
import { Home } from "./projects/Home.tsx";
import { follow, openId, project, refresh, remoteError } from "./projects/remote.ts";
import { UploadNotice } from "./projects/UploadNotice.tsx";
import { Button, Problem } from "./shared/controls.tsx";
import { Logo } from "./shared/Logo.tsx";
import { NoticeBar } from "./shared/NoticeBar.tsx";
import { hrefOf, route } from "./shared/route.ts";
import { switchScheme } from "./shared/scheme.ts";
import { TokenDialog } from "./shared/TokenDialog.tsx";

const VIEWS = [
  ["projects", "Projects"],
  ["compose", "Compose"],
  ["batch", "Batch"],
] as const;

function Masthead() {
  return (
    <header class="masthead">
      <span class="brand">
        <Logo />
        <span>Wirelift</span>
      </span>
      <nav aria-label="Views">
        {VIEWS.map(([view, title]) => (
          <a
            key={view}
            href={hrefOf({ view })}
            aria-current={route.value.view === view ? "page" : undefined}
          >
            {title}
          </a>
        ))}
      </nav>
      <Button
        icon={IconContrast}
        look="icon"
        label="Switch between light and dark"
        onClick={switchScheme}
      />
    </header>
  );
}

function Opening() {
  return (
    <main class="empty" aria-busy={!remoteError.value}>
      <h1 class="unseen">Opening the project</h1>
      {remoteError.value ? (
        <Problem error={remoteError.value} onRetry={() => refresh()} />
      ) : (
        <span class="spinner" />
      )}
    </main>
  );
}

function Page() {
  const here = route.value;
  const id = "id" in here ? here.id : "";
  useLayoutEffect(() => (id ? follow(id) : undefined), [id]);
  const isOpen = id && openId.value === id && project.value;
  if (isOpen && here.view !== "camera") return <Editor key={id} />;
  const pages = {
    projects: <Home />,
    compose: <Compose />,
    batch: <Batch />,
    camera: <Camera id={id} />,
    project: <Opening />,
    play: <Opening />,
  };
  return (
    <>
      <Masthead />
      {pages[here.view]}
    </>
  );
}

export function App() {
  const request = tokenRequest.value;
  return (
    <>
      <Page />
      <NoticeBar>
        <UploadNotice />
      </NoticeBar>
      {request && <TokenDialog onClose={() => request.end(false)} />}
    </>
  );
}
