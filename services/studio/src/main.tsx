import { render } from "preact";
import { App } from "./App.tsx";
import { takeTokenFromLink } from "./api/server.ts";
import { submit } from "./batch/jobs.ts";
import { openFile } from "./editor/opening.ts";
import { restoring } from "./shared/stored.ts";
import { show, view } from "./shared/view.ts";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/editor.css";
import "./styles/pages.css";

function receive(event: Event, transfer: DataTransfer | null) {
  const files = [...(transfer?.files ?? [])];
  document.body.classList.remove("dropping");
  if (!files[0]) return;
  event.preventDefault();
  if (files.length === 1 && view.value !== "batch") return openFile(files[0]);
  show("batch");
  return submit(files);
}

addEventListener("paste", (event) => receive(event, event.clipboardData));
addEventListener("drop", (event) => receive(event, event.dataTransfer));
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("dragover", (event) => {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

takeTokenFromLink();
const theme = localStorage.getItem("theme");
if (theme) document.documentElement.dataset.theme = theme;
await Promise.all(restoring);
render(<App />, document.getElementById("app") as HTMLElement);
