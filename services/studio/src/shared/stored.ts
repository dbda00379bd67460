import { type Signal, signal } from "@preact/signals";
import { get, set } from "idb-keyval";
import { warn } from "./notices.ts";

const FORMAT = 1;
export const restoring: Promise<unknown>[] = [];

/** A signal that outlives the page. Wait for `restoring` before showing or changing it. */
export function stored<T>(key: string, initial: T): Signal<T> {
  const state = signal(initial);
  const refused = () =>
    warn("This browser won't store your work, so download it before you leave.");
  const restore = async () => {
    const saved = await get<{ format: number; value: T }>(key);
    if (saved?.format === FORMAT) state.value = saved.value;
    let isFirst = true;
    state.subscribe((value) => {
      if (!isFirst) set(key, { format: FORMAT, value }).catch(refused);
      isFirst = false;
    });
  };
  restoring.push(restore().catch(refused));
  return state;
}
