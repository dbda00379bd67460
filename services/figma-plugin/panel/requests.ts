// What the panel asks of the server.
import { type Call, fromBase64, toBase64 } from "../../studio/src/api/client.ts";
import type { DesignJson } from "../../studio/src/generated/wirelift/v1/design_pb.ts";
import type { FileJson } from "../../studio/src/generated/wirelift/v1/parsing_pb.ts";
import type { ProjectJson } from "../../studio/src/generated/wirelift/v1/project_pb.ts";
import type { Source } from "../messages.ts";
import type { Layer, Plan } from "../plan.ts";

const FORMAT = "figma";

async function jsonIn<T>(...files: (FileJson | undefined)[]): Promise<T> {
  return JSON.parse(await new Blob(files.map((file) => fromBase64(file?.content))).text());
}

export async function planOfImage(call: Call, bytes: Uint8Array, imageName: string, theme: string) {
  const image = await toBase64(new Blob([new Uint8Array(bytes)]));
  const request = { image, imageName, format: FORMAT, theme: { name: theme } };
  return jsonIn<Plan>((await call("ParsingService/Parse", request)).file);
}

export async function listProjects(call: Call) {
  const projects: ProjectJson[] = [];
  let pageToken = "";
  do {
    const page = await call("ProjectService/ListProjects", { pageToken });
    projects.push(...(page.projects ?? []));
    pageToken = page.nextPageToken ?? "";
  } while (pageToken);
  return projects;
}

export async function planOfProject(call: Call, projectId: string) {
  const parts: (FileJson | undefined)[] = [];
  let partToken = "";
  do {
    const part = await call("ProjectService/ExportProject", {
      projectId,
      format: FORMAT,
      partToken,
    });
    parts.push(part.file);
    partToken = part.nextPartToken ?? "";
  } while (partToken);
  return jsonIn<Plan>(...parts);
}

async function designOf(call: Call, source: Source) {
  if ("design" in source) return source.design;
  const { file } = await call("ParsingService/Export", {
    layouts: [source.tree],
    format: "design",
  });
  return jsonIn<DesignJson>(file);
}

export async function variationsOf(call: Call, source: Source) {
  const design = await designOf(call, source);
  const { screens = [] } = await call("LayoutService/Generate", { design });
  // One by one, since they have the same ids.
  const layerOf = async (alone: DesignJson) => {
    const { file } = await call("ParsingService/Export", { design: alone, format: FORMAT });
    return (await jsonIn<Plan>(file)).screens[0] as Layer;
  };
  const variations: Layer[] = [];
  for (const screen of screens) variations.push(await layerOf({ ...design, screens: [screen] }));
  return { variations, before: "design" in source ? await layerOf(design) : undefined };
}
