// What the studio is waiting for, and what it last had to say.
import { type Signal, signal } from "@preact/signals";
import { hasCode } from "../api/client.ts";

export type Action = { label: string; run: () => void };
type Notice = { text: string; isError: boolean; action?: Action };
/** Pass it to `call` as its options, so that "Cancel" ends the call. */
export type Task = { signal: AbortSignal; doing: Signal<string>; cancel: () => void };

const NEWS_SECONDS = 4;
const OFFER_SECONDS = 12;

export const tasks = signal<Task[]>([]);
export const notice = signal<Notice>();

export function dismiss() {
  notice.value = undefined;
}

/** It goes away by itself. */
export function tell(text: string, action?: Action) {
  const own = { text, isError: false, action };
  notice.value = own;
  setTimeout(
    () => notice.value === own && dismiss(),
    1000 * (action ? OFFER_SECONDS : NEWS_SECONDS),
  );
}

/** It stays until it is dismissed, or something else is tried. */
export function warn(text: string, action?: Action) {
  notice.value = { text, isError: true, action };
}

export function messageOf(error: unknown) {
  const text = (error instanceof Error ? error.message : String(error))
    // People never see an inner address, the ids of parts, or the names of protobuf's messages.
    .replace(/^\S+ answered [A-Z_]+: /, "")
    .replace(/\b(?:the )?(?:element|component|node) '[^']*'/g, "a part")
    .replace(/(?:Failed to parse|Message type ").*/s, "it isn't in a format that Wirelift knows");
  return /^[a-z]+ /.test(text) ? text.charAt(0).toUpperCase() + text.slice(1) : text;
}

/** Shows that the work is going on, with "Cancel", and if it fails, why, with "Try again". */
export async function attempt<T>(doing: string, work: (task: Task) => Promise<T>) {
  const stop = new AbortController();
  const task = { signal: stop.signal, doing: signal(doing), cancel: () => stop.abort() };
  if (notice.value?.isError) dismiss();
  tasks.value = [...tasks.value, task];
  try {
    return await work(task);
  } catch (error) {
    const isFinal = hasCode(error, "invalid_argument", "not_found", "unimplemented");
    const again = { label: "Try again", run: () => void attempt(doing, work) };
    if (!stop.signal.aborted) warn(messageOf(error), isFinal ? undefined : again);
  } finally {
    tasks.value = tasks.value.filter((other) => other !== task);
  }
}
