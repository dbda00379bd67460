// A phone's page for adding photos to a project that is open elsewhere.
import { IconCamera, IconCheck, IconPhotoUp } from "@tabler/icons-preact";
import { counted, projectName } from "../model/names.ts";
import { FilePicker } from "../shared/controls.tsx";
import { hrefOf } from "../shared/route.ts";
import { project } from "./remote.ts";
import { addFiles, arrivals } from "./uploads.ts";

export function Camera({ id }: { id: string }) {
  const add = (files: File[]) => addFiles(files, id);
  const added = arrivals.value.filter(({ projectId }) => projectId === id);
  return (
    <main class="camera">
      <h1>Add photos to {project.value ? `“${projectName(project.value)}”` : "the project"}</h1>
      <p class="muted">
        Get the whole page in the picture. Its screens appear wherever the project is open.
      </p>
      <FilePicker
        icon={IconCamera}
        label="Take a photo"
        look="primary"
        input={{ capture: "environment", accept: "image/*" }}
        onFiles={add}
      />
      <FilePicker
        icon={IconPhotoUp}
        label="Choose photos"
        look="outline"
        input={{ multiple: true }}
        onFiles={add}
      />
      <ul aria-label="Added" aria-live="polite">
        {added.map(({ name, screens }, k) => (
          <li key={k} class="row">
            <IconCheck size={18} aria-hidden="true" />
            {name}: {counted(screens.length, "screen")}
          </li>
        ))}
      </ul>
      <a href={hrefOf({ view: "project", id })}>Open the project here</a>
    </main>
  );
}
