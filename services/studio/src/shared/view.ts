import { signal } from "@preact/signals";

export const VIEWS = { prototype: "Prototype", compose: "Compose", batch: "Batch" };
export type View = keyof typeof VIEWS;

const inAddress = () => {
  const name = location.hash.slice(1);
  return (name in VIEWS ? name : "prototype") as View;
};

export const view = signal(inAddress());
addEventListener("hashchange", () => {
  view.value = inAddress();
});

export function show(name: View) {
  view.value = name;
  location.hash = name;
}
