// Turning a photo, and saying where its screens are. What changes is parsed again.
import { IconPlus, IconRotate, IconRotateClockwise, IconTrash } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import type { RequestOf } from "../../api/client.ts";
import { call } from "../../api/server.ts";
import type { OriginalJson } from "../../generated/wirelift/v1/project_pb.ts";
import { boxOf, grown } from "../../model/geometry.ts";
import { freshId } from "../../model/ids.ts";
import { frameOf, keysOfOriginal, originalsOf } from "../../model/originals.ts";
import type { Tree } from "../../model/tree.ts";
import { edit, recordParse, tree } from "../../projects/editing.ts";
import { openId, receive, revisionOf } from "../../projects/remote.ts";
import { flush } from "../../projects/saving.ts";
import { Button, Problem, Select } from "../../shared/controls.tsx";
import { Dialog } from "../../shared/Dialog.tsx";
import { useLatest } from "../../shared/useLatest.ts";
import { afterDrawing } from "../board/camera.ts";
import { fitAll } from "../commands.ts";
import { currentScreen } from "../state.ts";
import { type Frame, FramesPhoto } from "./FramesPhoto.tsx";

type Change = Pick<
  RequestOf<"ProjectService/ReparseOriginal">,
  "turn" | "frames" | "kind" | "requestId"
>;

const KINDS = { sketch: "A sketch", screenshot: "A screenshot" };

function Frames({ original, onDone }: { original: OriginalJson; onDone: () => void }) {
  const [edited, setEdited] = useState<Frame[]>();
  const [chosen, choose] = useState<number>();
  const [{ change, before }, setAsked] = useState<{ change?: Change; before: Tree }>({
    before: tree.peek(),
  });
  const kept = original.frames?.filter(({ screen = "" }) => tree.value.parts.has(screen)) ?? [];
  const frames = edited ?? kept.map(({ screen, box }) => ({ screen, box: boxOf(box) }));
  const parsing = useLatest(
    async (options) => {
      if (!change) return;
      await flush();
      const projectId = openId.peek();
      const request = {
        projectId,
        revision: revisionOf(projectId),
        originalId: original.id,
        ...change,
      };
      receive((await call("ProjectService/ReparseOriginal", request, options)).update);
      recordParse(before, original.id ?? "");
      setEdited(undefined);
      choose(undefined);
      afterDrawing(fitAll);
      if (change.frames) onDone();
    },
    [change],
  );
  const isBusy = Boolean(change) && parsing.isStale;
  const ask = (wanted: Change) =>
    setAsked({ change: { ...wanted, requestId: freshId() }, before: tree.peek() });
  const turn = (degrees: number) => ask({ turn: ((original.turn ?? 0) + degrees) % 360 });
  const whole = boxOf({ width: original.width, height: original.height });
  const add = () => {
    setEdited([...frames, { box: grown(whole, -whole.width / 4, -whole.height / 4) }]);
    choose(frames.length);
  };
  const removeImage = () => {
    edit((draft) => {
      for (const key of keysOfOriginal(tree.peek(), original.id ?? "")) draft.records.delete(key);
    });
    onDone();
  };
  const isFixed = isBusy || !original.fileHash;
  const isSketch = original.kind === "sketch";
  return (
    <>
      <p class="muted">
        A screen that is read again keeps your words, types, icons and links, but gets a new layout.
        Undo brings the old one back.
      </p>
      <div class="row wrapping">
        <Button
          icon={IconRotate}
          look="outline"
          label="Turn left"
          disabled={isFixed || !isSketch}
          onClick={() => turn(270)}
        />
        <Button
          icon={IconRotateClockwise}
          look="outline"
          label="Turn right"
          disabled={isFixed || !isSketch}
          onClick={() => turn(90)}
        />
        <Button
          icon={IconPlus}
          look="outline"
          label="Add a frame"
          disabled={isFixed || !isSketch}
          onClick={add}
        />
        <Button
          icon={IconTrash}
          look="outline"
          label="Remove the frame"
          disabled={isFixed || chosen === undefined}
          onClick={() => {
            setEdited(frames.filter((_, k) => k !== chosen));
            choose(undefined);
          }}
        />
        <span class="gap" />
        <Select
          label="Kind of image"
          value={original.kind ?? ""}
          options={KINDS}
          onPick={(kind) => isFixed || ask({ kind })}
        />
      </div>
      <div class="frames" inert={isFixed || !isSketch} aria-busy={isBusy}>
        <FramesPhoto
          original={original}
          frames={frames}
          chosen={chosen}
          onChoose={choose}
          onFrames={setEdited}
        />
      </div>
      <Problem error={!parsing.isStale && parsing.error} onRetry={parsing.retry} />
      <div class="row wrapping">
        <Button label="Remove this image" disabled={isBusy} onClick={removeImage} />
        {isBusy && <span class="spinner" />}
        <p class="muted" role="status">
          {isBusy
            ? "Reading it again…"
            : isSketch && "Drag a frame or its corners, or drag on the paper for a new one."}
        </p>
        <Button look="outline" label={edited || isBusy ? "Cancel" : "Done"} onClick={onDone} />
        <Button
          look="primary"
          label="Read again"
          disabled={isFixed || !edited}
          onClick={() => ask({ frames: { frames } })}
        />
      </div>
    </>
  );
}

export function FramesDialog({
  originalId,
  onClose,
}: {
  originalId?: string;
  onClose: () => void;
}) {
  const originals = originalsOf(tree.value);
  const [id, choose] = useState(
    originalId ?? frameOf(tree.value, currentScreen.value?.id)?.original.id,
  );
  const original = originals.find((own) => own.id === id) ?? originals[0];
  const names = Object.fromEntries(originals.map((own) => [own.id, own.name || "An image"]));
  if (!original) return null;
  return (
    <Dialog title={`The screens in ${original.name || "the image"}`} isLarge onClose={onClose}>
      {originals.length > 1 && (
        <Select label="Image" value={original.id ?? ""} options={names} onPick={choose} />
      )}
      <Frames key={original.id} original={original} onDone={onClose} />
    </Dialog>
  );
}
