// Which project a chosen layout goes into.
import { signal } from "@preact/signals";
import { call } from "../api/server.ts";
import type { DesignJson } from "../generated/wirelift/v1/design_pb.ts";
import { freshId } from "../model/ids.ts";
import { projectName } from "../model/names.ts";
import { openNewProject } from "../projects/creating.ts";
import { Select } from "../shared/controls.tsx";
import { attempt, tasks } from "../shared/notices.ts";
import { go } from "../shared/route.ts";
import { useLatest } from "../shared/useLatest.ts";

/** Empty for a new one. It lasts, so that screen after screen can go into one project. */
const destination = signal("");

export function sendToProject(design: DesignJson, name: string) {
  if (tasks.value.length) return; // a double click adds it once
  const projectId = destination.value;
  if (!projectId) return openNewProject(name || "Layout", { design });
  const request = { projectId, requestId: freshId(), design };
  return attempt("Adding the screen", async (task) => {
    const { screens } = await call("ProjectService/AddScreens", request, task);
    go({ view: "project", id: projectId, screen: screens?.[0] });
  });
}

export function Destination() {
  const { value: projects = [] } = useLatest(async (options) => {
    const { projects = [] } = await call("ProjectService/ListProjects", { pageSize: 500 }, options);
    if (!projects.some(({ id }) => id === destination.value)) destination.value = "";
    return projects;
  }, []);
  const options = projects.map((project) => [project.id, `Into ${projectName(project)}`]);
  return (
    <Select
      label="Project to add it to"
      value={destination.value}
      options={{ "": "Into a new project", ...Object.fromEntries(options) }}
      onPick={(id) => {
        destination.value = id;
      }}
    />
  );
}
