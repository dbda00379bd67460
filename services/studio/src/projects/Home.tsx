import { IconArrowLeft, IconCamera, IconPhotoUp, IconPlus, IconTrash } from "@tabler/icons-preact";
import { useEffect, useState } from "preact/hooks";
import desktop from "../../../../examples/desktop.png";
import flow from "../../../../examples/flow.jpg";
import screenshot from "../../../../examples/screenshot.png";
import type { CallOptions } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { ProjectJson } from "../generated/wirelift/v1/project_pb.ts";
import { Button, FilePicker, Problem } from "../shared/controls.tsx";
import { OPENED_TYPES } from "../shared/files.ts";
import { attempt } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { openNewProject } from "./creating.ts";
import { ProjectCard } from "./ProjectCard.tsx";
import { addFiles } from "./uploads.ts";

const EXAMPLES = {
  "A sketched flow": flow,
  "A phone screenshot": screenshot,
  "A web page": desktop,
};
const SEARCH_FROM = 9; // projects

async function allProjects(deleted: boolean, options: CallOptions) {
  const projects: ProjectJson[] = [];
  let pageToken: string | undefined;
  do {
    const page = await call(
      "ProjectService/ListProjects",
      { deleted, pageToken, pageSize: 500 },
      options,
    );
    projects.push(...(page.projects ?? []));
    pageToken = page.nextPageToken;
  } while (pageToken);
  return projects;
}

async function openExample(url: string) {
  const blob = await attempt("Opening", async ({ signal }) =>
    (await fetch(url, { signal })).blob(),
  );
  if (blob) await addFiles([new File([blob], url.replace("./", ""))]);
}

function Start() {
  return (
    <section class="start" aria-label="A new project">
      <div class="dropzone">
        <h1>From a sketch to a prototype you can click through</h1>
        <p class="muted">
          Drop or paste photos, screenshots, PDFs or a project's file. They go only to your Wirelift
          server.
        </p>
        <div class="row">
          <FilePicker
            icon={IconCamera}
            label="Take a photo"
            look="primary touch-only"
            input={{ capture: "environment", accept: "image/*" }}
            onFiles={addFiles}
          />
          <FilePicker
            icon={IconPhotoUp}
            label="Choose files"
            look="primary"
            input={{ accept: OPENED_TYPES, multiple: true }}
            onFiles={addFiles}
          />
          <Button
            icon={IconPlus}
            look="outline"
            label="Empty project"
            onClick={() => openNewProject("")}
          />
        </div>
      </div>
      <div class="examples">
        <h2 class="caption">Or try an example</h2>
        {Object.entries(EXAMPLES).map(([title, url]) => (
          <button key={title} type="button" onClick={() => openExample(url)}>
            <img src={url} alt="" />
            {title}
          </button>
        ))}
      </div>
    </section>
  );
}

export function Home() {
  const [isBin, setBin] = useState(false);
  const [words, setWords] = useState("");
  const [changes, setChanges] = useState(0);
  const reload = () => setChanges((count) => count + 1);
  const list = useLatest((options) => allProjects(isBin, options), [isBin, changes]);
  useEffect(() => {
    const onShown = () => document.hidden || reload();
    document.addEventListener("visibilitychange", onShown);
    return () => document.removeEventListener("visibilitychange", onShown);
  }, []);
  const all = list.value?.filter(({ deleted = false }) => deleted === isBin);
  const shown = all?.filter(({ name = "" }) => name.toLowerCase().includes(words.toLowerCase()));
  const nothing = words
    ? "No project has that name."
    : isBin
      ? "The bin is empty."
      : "Your projects will be here.";
  return (
    <main class="home">
      <Start />
      <section aria-label={isBin ? "Bin" : "Projects"} aria-busy={list.isStale}>
        <div class="row list-head">
          <h2>{isBin ? "Bin" : "Projects"}</h2>
          {(words || (all?.length ?? 0) >= SEARCH_FROM) && (
            <input
              type="search"
              aria-label="Search projects"
              placeholder="Search"
              value={words}
              onInput={(event) => setWords(event.currentTarget.value)}
            />
          )}
          <Button
            icon={isBin ? IconArrowLeft : IconTrash}
            label={isBin ? "Back to projects" : "Bin"}
            onClick={() => setBin(!isBin)}
          />
        </div>
        <Problem error={list.error} onRetry={list.retry} />
        <ul class="cards">
          {shown?.map((project) => (
            <ProjectCard key={project.id} project={project} onChange={reload} />
          ))}
        </ul>
        {shown?.length === 0 && !list.isStale && <p class="muted">{nothing}</p>}
      </section>
    </main>
  );
}
