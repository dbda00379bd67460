// Originals' pictures, and what was seen in them. Each is fetched once, when it is first shown.
import { type Signal, signal } from "@preact/signals";
import { fromBase64 } from "../../api/client.ts";
import { call } from "../../api/server.ts";
import type { OriginalJson } from "../../generated/wirelift/v1/project_pb.ts";
import { type Seen, seenIn } from "../../model/originals.ts";
import { openId } from "../../projects/remote.ts";
import { flush } from "../../projects/saving.ts";

export type Loaded = {
  seen: Seen;
  url?: string;
  isLoading?: boolean;
  error?: unknown;
  retry: () => void;
};

const MOST_HELD = 12;
const NOTHING: Loaded = { seen: new Map(), retry: () => {} };
const held = new Map<string, Signal<Loaded>>();

async function load(slot: Signal<Loaded>, projectId: string, originalId?: string) {
  const retry = () => {
    slot.value = { ...NOTHING, isLoading: true };
    load(slot, projectId, originalId);
  };
  try {
    await flush(); // an undo may have put another document in its place
    const { document, preview } = await call("ProjectService/GetOriginal", {
      projectId,
      originalId,
    });
    const url = preview && URL.createObjectURL(new Blob([fromBase64(preview.content)]));
    slot.value = { seen: seenIn(document), url, retry };
  } catch (error) {
    slot.value = { ...NOTHING, error, retry };
  }
}

/** A component that asks is drawn again when it has come. */
export function loaded(original?: OriginalJson): Loaded {
  if (!original) return NOTHING;
  const projectId = openId.peek();
  const key = `${projectId}/${original.id}/${original.documentHash}`;
  const slot = held.get(key) ?? signal<Loaded>({ ...NOTHING, isLoading: true });
  if (!held.delete(key)) setTimeout(() => load(slot, projectId, original.id));
  held.set(key, slot);
  for (const [old, forgotten] of [...held].slice(0, -MOST_HELD)) {
    held.delete(old);
    URL.revokeObjectURL(forgotten.peek().url ?? "");
  }
  return slot.value;
}
