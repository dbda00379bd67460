// What hasn't reached the server yet. It is kept in this browser, so that it outlives the page.
import { computed, signal } from "@preact/signals";
import { createStore, del, entries, set } from "idb-keyval";

type Kept = { requestId: string; time: number };

const store = createStore("wirelift-outbox", "requests");
const unstored = signal(0);

/** Leaving the page now would lose something. */
export const isAtRisk = computed(() => unstored.value > 0);

/** Every request is safe to repeat, so it does no harm if two tabs send the same one. */
export function outbox<Request extends Kept>(kind: string) {
  const refused = new Set<string>();
  return {
    async keep(request: Request) {
      unstored.value++;
      try {
        await set(`${kind}/${request.requestId}`, { format: 1, request }, store);
        unstored.value--;
      } catch {
        refused.add(request.requestId);
      }
    },
    forget({ requestId }: Request) {
      if (refused.delete(requestId)) unstored.value--;
      del(`${kind}/${requestId}`, store).catch(() => {});
    },
    async kept(): Promise<Request[]> {
      const all = await entries<string, { request: Request }>(store).catch(() => []);
      const own = all.filter(([key]) => key.startsWith(`${kind}/`));
      return own.map(([, { request }]) => request).sort((a, b) => a.time - b.time);
    },
  };
}

let lastTime = 0;

/** Rises with every call, so that requests are sent again in the order that they were made. */
export function nextTime() {
  lastTime = Math.max(Date.now(), lastTime + 1);
  return lastTime;
}
