import {
  IconArrowBackUp,
  IconCopy,
  IconDots,
  IconDownload,
  IconPencil,
  IconTrash,
} from "@tabler/icons-preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { exportProject } from "../api/exporting.ts";
import { call } from "../api/server.ts";
import { Thumbnail, useSetting } from "../drawing/Screen.tsx";
import type { DesignJson } from "../generated/wirelift/v1/design_pb.ts";
import type { ProjectJson } from "../generated/wirelift/v1/project_pb.ts";
import { freshId } from "../model/ids.ts";
import { counted, projectName } from "../model/names.ts";
import type { Part } from "../model/tree.ts";
import { Button } from "../shared/controls.tsx";
import { Dialog } from "../shared/Dialog.tsx";
import { dated } from "../shared/dates.ts";
import { Menu } from "../shared/Menu.tsx";
import { attempt, type Task, tell } from "../shared/notices.ts";
import { hrefOf } from "../shared/route.ts";
import { useLatest } from "../shared/useLatest.ts";
import { download } from "./downloads.ts";
import { updateProject } from "./remote.ts";
import { flush } from "./saving.ts";

const NO_DESIGN: DesignJson = {};

/** Its first screen, fetched once it is scrolled into view. */
function Cover({ project: { id: projectId, firstScreen, revision } }: { project: ProjectJson }) {
  const cover = useRef<HTMLDivElement>(null);
  const [isSeen, setSeen] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver(
      (all) => all.some((e) => e.isIntersecting) && setSeen(true),
    );
    if (cover.current) observer.observe(cover.current);
    return () => observer.disconnect();
  }, []);
  const { value: design = NO_DESIGN } = useLatest(
    async (options) => {
      if (!isSeen || !firstScreen) return;
      const { blob } = await exportProject(
        { projectId, format: "design", screens: [firstScreen] },
        options,
      );
      return JSON.parse(await blob.text()) as DesignJson;
    },
    [isSeen, revision],
  );
  const [screen, setting] = [design.screens?.[0] as Part | undefined, useSetting(design)];
  return (
    <div ref={cover} class="cover" data-wide={Number(screen?.width?.value) > 600}>
      {screen && <Thumbnail screen={screen} setting={setting} />}
    </div>
  );
}

export function ProjectCard({ project, onChange }: { project: ProjectJson; onChange: () => void }) {
  const [asking, setAsking] = useState<"name" | "purge">();
  const [projectId, name] = [project.id ?? "", projectName(project)];
  const close = () => setAsking(undefined);
  const change = (doing: string, work: (task: Task) => Promise<unknown>) => {
    close();
    return attempt(doing, (task) => work(task).then(onChange));
  };
  const rename = (event: SubmitEvent) => {
    event.preventDefault();
    const name = String(new FormData(event.target as HTMLFormElement).get("name")).trim();
    change("Renaming", (task) => updateProject({ projectId, name }, task));
  };
  const duplicate = (copyId = freshId()) =>
    change("Duplicating", async (task) => {
      await flush(projectId);
      await call("ProjectService/DuplicateProject", { projectId, copyId }, task);
    });
  const restore = () =>
    change("Restoring", (task) => updateProject({ projectId, deleted: false }, task));
  const remove = () =>
    change("Deleting", async (task) => {
      await updateProject({ projectId, deleted: true }, task);
      tell(`“${name}” is in the bin.`, { label: "Undo", run: restore });
    });
  const purge = () =>
    change("Deleting", (task) => call("ProjectService/PurgeProject", { projectId }, task));
  const items = project.deleted
    ? [
        { icon: IconArrowBackUp, label: "Restore", onPick: restore },
        { icon: IconTrash, label: "Delete for good", onPick: () => setAsking("purge") },
      ]
    : [
        { icon: IconPencil, label: "Rename", onPick: () => setAsking("name") },
        { icon: IconCopy, label: "Duplicate", onPick: duplicate },
        {
          icon: IconDownload,
          label: "Export as one file",
          onPick: () => download(project, "project"),
        },
        { icon: IconTrash, label: "Delete", onPick: remove },
      ];
  return (
    <li class="card">
      <Cover project={project} />
      <div class="row">
        <p>
          <a href={hrefOf({ view: "project", id: projectId })}>{name}</a>
          <small class="muted">
            {counted(project.screenCount ?? 0, "screen")} · {dated(project.updateTime)}
          </small>
        </p>
        <Menu icon={IconDots} look="icon" label={`Actions for ${name}`} groups={[{ items }]} />
      </div>
      {asking === "name" && (
        <Dialog title="Rename" onClose={close}>
          <form onSubmit={rename}>
            <input
              name="name"
              aria-label="Name"
              defaultValue={name}
              maxLength={200}
              required
              onFocus={(event) => event.currentTarget.select()}
            />
            <button type="submit" class="button primary">
              Rename
            </button>
          </form>
        </Dialog>
      )}
      {asking === "purge" && (
        <Dialog title={`Delete “${name}” for good?`} onClose={close}>
          <p class="muted">Its screens and its images can't be brought back.</p>
          <div class="row">
            <Button look="outline" label="Keep it" onClick={close} />
            <Button look="primary" label="Delete for good" onClick={purge} />
          </div>
        </Dialog>
      )}
    </li>
  );
}
