// The open project, as the server last had it.
import { batch, signal } from "@preact/signals";
import { dequal } from "dequal";
import { type CallOptions, hasCode, type RequestOf } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { ProjectJson, UpdateJson } from "../generated/wirelift/v1/project_pb.ts";
import { type Records, updated } from "../model/records.ts";

const POLL_SECONDS = 1.5;

export const openId = signal("");
/** Absent until the open project has come. */
export const project = signal<ProjectJson>();
export const saved = signal<Records>(new Map());
/** Why the server last couldn't be asked for it. */
export const remoteError = signal<unknown>();

export const revisionOf = (id: string) => (id === openId.peek() && project.peek()?.revision) || 0;

/** Answers may come out of order, or for a project that has since been closed. */
export function receive(update: UpdateJson = {}, shown: Records = saved.peek()) {
  const { id = "", revision = 0 } = update.project ?? {};
  const known = revisionOf(id);
  if (id !== openId.peek() || revision < known || !(known || update.whole)) return;
  batch(() => {
    saved.value = updated(saved.peek(), update, shown);
    if (!dequal(update.project, project.peek())) project.value = update.project;
  });
}

export async function refresh(signal?: AbortSignal) {
  const projectId = openId.peek();
  const revision = revisionOf(projectId);
  try {
    const options = { signal, isQuiet: revision > 0 };
    receive((await call("ProjectService/GetProject", { projectId, revision }, options)).update);
    remoteError.value = undefined;
  } catch (error) {
    if (!hasCode(error, "cancelled")) remoteError.value = error;
  }
}

/** Keeps up with other tabs and phones, until the returned function is called. */
export function follow(id: string) {
  const stop = new AbortController();
  batch(() => {
    openId.value = id;
    saved.value = new Map();
    project.value = remoteError.value = undefined;
  });
  (async () => {
    await refresh(stop.signal);
    while (!stop.signal.aborted) {
      await new Promise((resolve) => setTimeout(resolve, 1000 * POLL_SECONDS));
      if (!document.hidden && !stop.signal.aborted && project.peek()) await refresh(stop.signal);
    }
  })();
  return () => {
    stop.abort();
    if (openId.peek() === id) openId.value = "";
  };
}

export async function updateProject(
  request: RequestOf<"ProjectService/UpdateProject">,
  options?: CallOptions,
) {
  const answer = await call("ProjectService/UpdateProject", request, options);
  if (request.projectId === openId.peek()) await refresh();
  return answer.project;
}
