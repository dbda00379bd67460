// Calls to the gateway, typed by the protos. The Figma plug-in uses this too.
import type { DescMessage, MessageJsonType } from "@bufbuild/protobuf";
import type { IconService } from "../generated/wirelift/v1/icon_pb.ts";
import type { JobService } from "../generated/wirelift/v1/job_pb.ts";
import type { LayoutService } from "../generated/wirelift/v1/layout_pb.ts";
import type { ParsingService } from "../generated/wirelift/v1/parsing_pb.ts";
import type { ProjectService } from "../generated/wirelift/v1/project_pb.ts";

type MethodsOf<Service extends string, Described> = {
  [Name in keyof Described & string as `${Service}/${Capitalize<Name>}`]: Described[Name];
};
type Methods = MethodsOf<"IconService", typeof IconService.method> &
  MethodsOf<"JobService", typeof JobService.method> &
  MethodsOf<"LayoutService", typeof LayoutService.method> &
  MethodsOf<"ParsingService", typeof ParsingService.method> &
  MethodsOf<"ProjectService", typeof ProjectService.method>;
type Json<Schema> = Schema extends DescMessage ? MessageJsonType<Schema> : never;

export type Method = keyof Methods;
export type RequestOf<Name extends Method> = Json<Methods[Name]["input"]>;
export type Server = { address: string; token: string };
export type CallOptions = {
  /** Cancels the call. */
  signal?: AbortSignal;
  /** In place of the method's usual time limit. */
  seconds?: number;
};
export type Call<Options = CallOptions> = <Name extends Method>(
  name: Name,
  request: RequestOf<Name>,
  options?: Options,
) => Promise<Json<Methods[Name]["output"]>>;

export const MAX_IMAGE_BYTES = 100_000_000;
const QUICK_SECONDS = 30;
const SLOW_SECONDS = 180;
/** These run a model, or carry a file. */
const SLOW_METHODS = /\/(Parse|Reparse|Preview|Generate|Add|Upload|Export|Import|Download|Dupl)/;

export class CallError extends Error {
  /** gRPC's name for it, such as "not_found". */
  code: string;

  constructor(code: string, message: string) {
    super(message);
    this.code = code;
  }
}

export const hasCode = (error: unknown, ...codes: string[]) =>
  error instanceof CallError && codes.includes(error.code);

/** The same call may well work later. */
export const isPassing = (error: unknown) =>
  hasCode(error, "unavailable", "resource_exhausted", "deadline_exceeded");

export function caller(server: () => Server): Call {
  return async (name, request, options = {}) => {
    const { address, token } = server();
    const seconds = options.seconds ?? (SLOW_METHODS.test(name) ? SLOW_SECONDS : QUICK_SECONDS);
    const late = new AbortController();
    const timer = setTimeout(() => late.abort(), 1000 * seconds);
    let response: Response;
    let body: string;
    try {
      response = await fetch(`${address}/wirelift.v1.${name}`, {
        method: "POST",
        headers: {
          "content-type": "application/json",
          ...(token && { authorization: `Bearer ${token}` }),
        },
        body: JSON.stringify(request),
        signal: AbortSignal.any(options.signal ? [late.signal, options.signal] : [late.signal]),
      });
      body = await response.text();
    } catch {
      if (options.signal?.aborted) throw new CallError("cancelled", "It was cancelled.");
      throw late.signal.aborted
        ? new CallError("deadline_exceeded", `The server didn't answer in ${seconds} seconds.`)
        : new CallError("unavailable", "The server doesn't answer. Is wirelift serve running?");
    } finally {
      clearTimeout(timer);
    }
    const isOurs = response.headers.get("content-type")?.startsWith("application/json");
    const answer = isOurs ? JSON.parse(body) : undefined;
    if (response.ok && answer) return answer;
    // A proxy answers for a server that is down, in its own words.
    const code = answer?.code ?? (response.status > 500 ? "unavailable" : "unknown");
    throw new CallError(code, answer?.message ?? `The server answered ${response.status}.`);
  };
}

export function toBase64(blob: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () => reject(new Error("The file can't be read."));
    reader.readAsDataURL(blob);
  });
}

export function fromBase64(text = ""): Uint8Array<ArrayBuffer> {
  return Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
}
