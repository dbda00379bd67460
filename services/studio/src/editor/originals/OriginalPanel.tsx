// The current screen as it was drawn. Click a part to select it, or box what was missed to add it.
import { IconCrop } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import type { OriginalJson } from "../../generated/wirelift/v1/project_pb.ts";
import { insert } from "../../model/arranging.ts";
import { takesWords } from "../../model/content.ts";
import { dropForBox } from "../../model/dropping.ts";
import { area, around, type Box, between, contains, grown } from "../../model/geometry.ts";
import { boxInOriginal } from "../../model/originals.ts";
import { newPart } from "../../model/templates.ts";
import { nodeKey, type Part, walk } from "../../model/tree.ts";
import { edit, tree } from "../../projects/editing.ts";
import { Button, Problem } from "../../shared/controls.tsx";
import { useMenu } from "../../shared/Menu.tsx";
import { typeGroups } from "../../shared/typeChoices.ts";
import { afterDrawing, focusBoard, reveal } from "../board/camera.ts";
import { opening } from "../menus.ts";
import { hoveredId, select, selection, typingId } from "../state.ts";
import { loaded } from "./loading.ts";
import { Photo, type PhotoDrag } from "./Photo.tsx";

const MARGIN = 0.04; // of the frame's width
const LEAST_SIDE = 0.015; // of the frame's width, for a box that is drawn

type Props = { screen: Part; frame: { original: OriginalJson; box: Box } };

export function OriginalPanel({ screen, frame }: Props) {
  const { seen, error, retry } = loaded(frame.original);
  const [drawn, setDrawn] = useState<Box>();
  const ownBox = (id: string) => boxInOriginal(tree.value, seen, id);
  /** A group wasn't drawn, so its box is that of what it holds. */
  const boxOf = (id: string): Box | undefined => {
    const inner =
      tree.value.parts.get(id)?.children?.flatMap((child) => boxOf(child.id) ?? []) ?? [];
    return ownBox(id) ?? (inner.length ? around(inner) : undefined);
  };
  const parts = walk(screen)
    .slice(1)
    .flatMap((part) => {
      const box = ownBox(part.id);
      return box ? [{ part, box }] : [];
    });
  const addAt = (box: Box, type: string) => {
    const part = newPart(type);
    edit((draft) => {
      insert(draft, [part], dropForBox(screen, boxOf, box, part));
      draft.put({ key: nodeKey(part.id), node: { ...draft.node(part.id), box } });
    });
    select([part.id]);
    afterDrawing(() => {
      if (takesWords(part)) typingId.value = part.id;
      else reveal(part.id);
    });
  };
  const groups = typeGroups((type) => drawn && addAt(drawn, type));
  const { api, list } = useMenu("What is it?", groups, { hasColumns: true, onClose: focusBoard });
  const [isDrawing, setDrawing] = useState(false);
  const onDrag = ({ start, point, event, isTap, isLast }: PhotoDrag) => {
    if (isTap) {
      const under = parts
        .filter(({ box }) => contains(box, point))
        .sort((a, b) => area(a.box) - area(b.box));
      const { id } = under[0]?.part ?? screen;
      select([id]);
      reveal(id);
      return afterDrawing(focusBoard);
    }
    if (event.pointerType === "touch") return;
    const box = between(start, point);
    setDrawn(box);
    setDrawing(!isLast);
    if (isLast && Math.max(box.width, box.height) > LEAST_SIDE * frame.box.width) {
      const padded = grown(box, box.width ? 0 : 1, box.height ? 0 : 1);
      setDrawn(padded);
      api.getContextTriggerProps().onContextMenu?.(event as never);
    }
  };
  const marked = (kind: string, id: string) => {
    const box = id !== screen.id && walk(screen).some((part) => part.id === id) && boxOf(id);
    return box && <rect key={id} class={kind} {...box} />;
  };
  return (
    <div class="original">
      <Problem error={error} onRetry={retry} />
      <Photo
        original={frame.original}
        view={grown(frame.box, MARGIN * frame.box.width)}
        label="The original"
        onDrag={onDrag}
      >
        {parts.map(({ part, box }) => (
          <rect key={part.id} class={part.doubtful ? "doubted" : "found"} {...box} />
        ))}
        {marked("pointed", hoveredId.value ?? "")}
        {selection.value.map(({ id }) => marked("chosen", id))}
        {drawn && (isDrawing || api.open) && <rect class="chosen" {...drawn} />}
      </Photo>
      {list}
      <p class="muted keys-only">Drag a box around anything that was missed.</p>
      <Button
        icon={IconCrop}
        look="outline"
        label="Turn or reframe"
        onClick={opening({ name: "frames", originalId: frame.original.id })}
      />
    </div>
  );
}
