import type { RequestOf } from "../api/client.ts";
import { exportProject } from "../api/exporting.ts";
import type { ProjectJson } from "../generated/wirelift/v1/project_pb.ts";
import { projectName } from "../model/names.ts";
import { copy, save } from "../shared/files.ts";
import { attempt, type Task, tell } from "../shared/notices.ts";
import { flush } from "./saving.ts";

type Scope = Pick<RequestOf<"ProjectService/ExportProject">, "screens" | "originalId">;

async function fileOf({ id }: ProjectJson, format: string, scope: Scope, task: Task) {
  await flush(id);
  return exportProject({ projectId: id, format, ...scope }, task);
}

export function download(project: ProjectJson, format: string, scope: Scope = {}) {
  return attempt("Exporting", async (task) => {
    const { blob, suffix } = await fileOf(project, format, scope, task);
    save(blob, `${projectName(project)}.${suffix}`);
  });
}

export function copySvg(project: ProjectJson, scope: Scope) {
  return attempt("Copying", async (task) => {
    await copy(fileOf(project, "svg", scope, task).then(({ blob }) => blob.text()));
    tell("Copied. Paste it into Figma.");
  });
}
