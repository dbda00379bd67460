// What the panel, which can use the network, and the sandbox, which can use Figma, say to each other.
import type { ComponentJson } from "../studio/src/generated/wirelift/v1/component_pb.ts";
import type { DesignJson } from "../studio/src/generated/wirelift/v1/design_pb.ts";
import type { Layer, Plan } from "./plan.ts";

export type Settings = { address: string; token: string };
export type Selected = "image" | "frame" | "nothing";

/** A frame with auto layout is a design already. In any other, the server finds the structure. */
export type Source = { design: DesignJson } | { tree: ComponentJson };

export type ToSandbox =
  | { kind: "ready" }
  | { kind: "save"; settings: Settings }
  | { kind: "read" }
  | { kind: "build"; plan: Plan; isBesideSource: boolean }
  | { kind: "vary"; before?: Layer; variations: Layer[] };

export type ToPanel =
  | { kind: "settings"; settings?: Settings }
  | { kind: "selected"; what: Selected }
  | { kind: "image"; bytes: Uint8Array; name: string }
  | { kind: "frame"; source: Source }
  | { kind: "done" | "failed"; message: string };
