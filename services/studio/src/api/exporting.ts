import type { DesignJson } from "../generated/wirelift/v1/design_pb.ts";
import type { ExportRequestJson } from "../generated/wirelift/v1/parsing_pb.ts";
import { type CallOptions, fromBase64, type RequestOf } from "./client.ts";
import { call } from "./server.ts";

export async function exported(result: ExportRequestJson, format: string, options?: CallOptions) {
  const { file } = await call("ParsingService/Export", { ...result, format }, options);
  return { bytes: fromBase64(file?.content), suffix: file?.suffix ?? format };
}

/** A document or layouts, structured. */
export async function designOf(result: ExportRequestJson, options?: CallOptions) {
  const { bytes } = await exported(result, "design", options);
  return JSON.parse(new TextDecoder().decode(bytes)) as DesignJson;
}

export async function exportProject(
  request: RequestOf<"ProjectService/ExportProject">,
  options?: CallOptions,
) {
  const parts: Uint8Array<ArrayBuffer>[] = [];
  for (let partToken = ""; ; ) {
    const answer = await call("ProjectService/ExportProject", { ...request, partToken }, options);
    parts.push(fromBase64(answer.file?.content));
    if (!answer.nextPartToken) return { blob: new Blob(parts), suffix: answer.file?.suffix ?? "" };
    partToken = answer.nextPartToken;
  }
}
