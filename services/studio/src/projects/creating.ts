// Ways to make a project that need no parsing. Each is safe to try again.
import { type CallOptions, type RequestOf, toBase64 } from "../api/client.ts";
import { call } from "../api/server.ts";
import { freshId } from "../model/ids.ts";
import { attempt, messageOf } from "../shared/notices.ts";
import { go } from "../shared/route.ts";

const PART_BYTES = 16_000_000;

type Screens = Pick<RequestOf<"ProjectService/AddScreens">, "layouts" | "design">;

export function openNewProject(name: string, screens?: Screens) {
  const projectId = freshId();
  return attempt("Making a project", async (task) => {
    await call("ProjectService/CreateProject", { projectId, name }, task);
    const request = { projectId, requestId: "first", ...screens };
    if (screens) await call("ProjectService/AddScreens", request, task);
    go({ view: "project", id: projectId });
  });
}

async function sendInParts(projectId: string, file: File, options: CallOptions) {
  for (let part = 0, more = true; more; part++) {
    const end = (part + 1) * PART_BYTES;
    more = end < file.size;
    const content = await toBase64(file.slice(end - PART_BYTES, end));
    await call("ProjectService/ImportProject", { projectId, content, part, more }, options);
  }
}

export function importProject(file: File) {
  const id = freshId();
  return attempt(`Importing ${file.name}`, async (task) => {
    await sendInParts(id, file, task).catch((error) => {
      throw Object.assign(error, { message: `${file.name}: ${messageOf(error)}` });
    });
    go({ view: "project", id });
  });
}
