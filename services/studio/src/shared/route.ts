// Which page is shown. It is kept in the address, so that Back and reloading work.
import { signal } from "@preact/signals";

export type Route =
  | { view: "projects" | "compose" | "batch" }
  | { view: "project" | "play" | "camera"; id: string; screen?: string };

function inAddress(): Route {
  const [view, id, screen] = location.hash.slice(1).split("/");
  if (view === "compose" || view === "batch") return { view };
  if (id && (view === "project" || view === "play" || view === "camera")) {
    return { view, id, screen: screen && decodeURIComponent(screen) };
  }
  return { view: "projects" };
}

export const route = signal(inAddress());

export function followAddress() {
  if (hrefOf(inAddress()) !== hrefOf(route.peek())) route.value = inAddress();
}

export function hrefOf(to: Route) {
  const steps = "id" in to ? [to.view, to.id, to.screen ?? ""] : [to.view];
  return `#${steps.filter(Boolean).map(encodeURIComponent).join("/")}`;
}

export function go(to: Route) {
  location.hash = hrefOf(to);
  route.value = to;
}
