import type { ConflictJson } from "../generated/wirelift/v1/project_pb.ts";
import { valuesOf } from "../model/tree.ts";
import { edit, tree } from "../projects/editing.ts";
import { openId, project, updateProject } from "../projects/remote.ts";
import { Button } from "../shared/controls.tsx";
import { attempt } from "../shared/notices.ts";
import { focusBoard } from "./board/camera.ts";

function settle({ id, lost = [] }: ConflictJson, isBroughtBack: boolean) {
  edit((draft) => {
    for (const record of isBroughtBack ? lost : []) draft.put(record);
    draft.records.delete(`conflict/${id}`);
  });
  focusBoard();
}

export function Banners() {
  const [conflict, ...more] = valuesOf(tree.value.records, "conflict");
  const request = { projectId: openId.value, deleted: false };
  const restore = () => attempt("Restoring", (task) => updateProject(request, task));
  return (
    <div role="status">
      {project.value?.deleted && (
        <div class="row banner">
          <p>This project is in the bin.</p>
          <Button look="outline" label="Restore" onClick={restore} />
        </div>
      )}
      {conflict && (
        <div class="row banner">
          <p>
            {conflict.description} {more.length > 0 && `(${more.length} more)`}
          </p>
          <Button look="outline" label="Bring it back" onClick={() => settle(conflict, true)} />
          <Button label="Dismiss" onClick={() => settle(conflict, false)} />
        </div>
      )}
    </div>
  );
}
