import { render } from "preact";
import { App } from "./App.tsx";
import { takeTokenFromLink } from "./api/server.ts";
import { receive, resumeBatches } from "./batch/uploading.ts";
import { adoptEarlierWork } from "./projects/earlierWork.ts";
import { resumeSaving } from "./projects/saving.ts";
import { addFiles, resumeUploads } from "./projects/uploads.ts";
import { followAddress, go, route } from "./shared/route.ts";
import { restoreScheme } from "./shared/scheme.ts";
import { restoring } from "./shared/stored.ts";
import "./styles/fonts.css";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/drawing.css";
import "./styles/icons.css";
import "./styles/home.css";
import "./styles/pages.css";
import "./styles/batch.css";
import "./styles/editor.css";
import "./styles/board.css";
import "./styles/inspector.css";
import "./styles/correcting.css";
import "./styles/compose.css";

/** A folder is a batch. Other files join the open project, or make a new one. */
function takeFiles(event: Event, transfer: DataTransfer | null) {
  document.body.classList.remove("dropping");
  if (!transfer?.files.length || event.defaultPrevented) return;
  event.preventDefault();
  const here = route.peek();
  const hasFolder = [...transfer.items].some((item) => item.webkitGetAsEntry()?.isDirectory);
  if (hasFolder || here.view === "batch") {
    go({ view: "batch" });
    return receive(transfer);
  }
  if (here.view === "compose") go({ view: "projects" });
  return addFiles([...transfer.files], "id" in here ? here.id : undefined);
}

function welcomeFiles(event: DragEvent) {
  if (!event.dataTransfer?.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
}

function readAddress() {
  takeTokenFromLink();
  followAddress();
}

addEventListener("hashchange", readAddress);
addEventListener("paste", (event) => takeFiles(event, event.clipboardData));
addEventListener("drop", (event) => takeFiles(event, event.dataTransfer));
addEventListener("dragenter", welcomeFiles);
addEventListener("dragover", welcomeFiles);
addEventListener("dragleave", ({ relatedTarget }) => {
  if (!relatedTarget) document.body.classList.remove("dropping");
});

readAddress();
restoreScheme();
await Promise.all([...restoring, resumeSaving()]);
render(<App />, document.getElementById("app") as HTMLElement);
await Promise.all([resumeUploads(), resumeBatches(), adoptEarlierWork()]);
