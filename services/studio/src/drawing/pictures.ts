// Every picture that this page has, by its hash. A project's are fetched as they are drawn.
import { type Signal, signal } from "@preact/signals";
import { fromBase64, isPassing } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { PictureJson } from "../generated/wirelift/v1/design_pb.ts";

type Held = { content: string; url: string };

const MOST_ASKED = 1000;
const RETRY_SECONDS = 3;
const held = new Map<string, Signal<Held | undefined>>();
const asked = new Set<string>();
const wanted = new Map<string, string[]>();

function slotOf(hash: string) {
  const slot = held.get(hash) ?? signal<Held>();
  held.set(hash, slot);
  return slot;
}

export function holdPictures(pictures: PictureJson[] = []) {
  for (const { hash = "", content = "" } of pictures) {
    const slot = slotOf(hash);
    if (!slot.peek())
      slot.value = { content, url: URL.createObjectURL(new Blob([fromBase64(content)])) };
  }
}

export function heldPictures(hashes: string[]): PictureJson[] {
  return [...new Set(hashes)].flatMap((hash) => {
    const content = held.get(hash)?.peek()?.content;
    return content ? [{ hash, content }] : [];
  });
}

/** Empty until it has come. A component that asks is drawn again then. */
export function pictureUrl(hash: string, projectId?: string) {
  const url = slotOf(hash).value?.url;
  if (!url && projectId && !asked.has(`${projectId}/${hash}`)) {
    asked.add(`${projectId}/${hash}`);
    if (!wanted.has(projectId)) setTimeout(() => fetchWanted(projectId));
    wanted.set(projectId, [...(wanted.get(projectId) ?? []), hash]);
  }
  return url ?? "";
}

async function fetchWanted(projectId: string) {
  let hashes = wanted.get(projectId) ?? [];
  wanted.delete(projectId);
  while (hashes.length) {
    try {
      const request = { projectId, hashes: hashes.slice(0, MOST_ASKED) };
      const { pictures } = await call("ProjectService/GetPictures", request, { isQuiet: true });
      if (!pictures?.length) return;
      holdPictures(pictures);
      hashes = hashes.filter((hash) => !slotOf(hash).peek());
    } catch (error) {
      if (!isPassing(error)) return;
      await new Promise((resolve) => setTimeout(resolve, 1000 * RETRY_SECONDS));
    }
  }
}
