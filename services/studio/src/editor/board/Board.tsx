import { effect } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { Artwork, inkDrawing } from "../../drawing/Artwork.tsx";
import { Screen } from "../../drawing/Screen.tsx";
import type { NoteJson } from "../../generated/wirelift/v1/design_pb.ts";
import { type Part, valuesOf } from "../../model/tree.ts";
import { tree } from "../../projects/editing.ts";
import { useMenu } from "../../shared/Menu.tsx";
import { route } from "../../shared/route.ts";
import { editGroups } from "../menus.ts";
import { select, selected, setting } from "../state.ts";
import { board, camera, fit, focusBoard, isGliding, layoutCount } from "./camera.ts";
import { listen } from "./gestures.ts";
import { Overlay } from "./Overlay.tsx";
import { meant, pathAt } from "./picking.ts";

const GAP = 120; // points between screens
const SHAPE = 1.8; // about the width of the whole board, divided by its height
const MOST_IN_ONE_ROW = 4;

function rowWidth(screens: Part[]) {
  const widths = screens.map(({ width }) => Number(width?.value) + GAP);
  const sum = (numbers: number[]) => numbers.reduce((a, b) => a + b, 0);
  const area = sum(
    screens.map(({ height }, k) => (widths[k] ?? 0) * (Number(height?.value) + GAP)),
  );
  const isShort = screens.length <= MOST_IN_ONE_ROW && sum(widths) < 2 * Math.sqrt(SHAPE * area);
  return isShort ? sum(widths) : Math.max(Math.sqrt(SHAPE * area), ...widths);
}

function Notes({ notes }: { notes: NoteJson[] }) {
  return notes.map(({ id, text, ink, screen }) => (
    <div key={id} class="note" dir="auto" data-title={screen}>
      {text || (ink && <Artwork drawing={inkDrawing(ink)} />)}
    </div>
  ));
}

const keepFrame = (element: HTMLElement | null) => {
  board.frame = element;
};
const keepWorld = (element: HTMLElement | null) => {
  board.world = element;
};
const remeasure = () => {
  layoutCount.value = layoutCount.peek() + 1;
};

function World() {
  const { screens, records, parts } = tree.value;
  const notes = valuesOf(records, "note");
  useLayoutEffect(remeasure);
  const loose = notes.filter(({ screen }) => !screen);
  return (
    <div
      ref={keepWorld}
      class="world"
      aria-hidden="true"
      style={{ width: rowWidth(screens), columnGap: GAP, rowGap: 1.5 * GAP }}
    >
      {screens.map((screen) => (
        <div key={screen.id} class="slot" style={{ width: Number(screen.width?.value) }}>
          <Screen screen={screen} setting={setting.value} />
          <Notes notes={notes.filter((note) => note.screen === screen.id)} />
        </div>
      ))}
      {parts.size > 0 && loose.length > 0 && (
        <div class="slot">
          <Notes notes={loose} />
        </div>
      )}
    </div>
  );
}

/** Panning and zooming change two styles, and draw nothing again. */
function followCamera(frame: HTMLElement) {
  const overlay = frame.querySelector<HTMLElement>(".overlay");
  return effect(() => {
    const { x, y, zoom } = camera.value;
    for (const layer of [board.world, overlay]) {
      layer?.style.setProperty("transform", `translate(${x}px, ${y}px) scale(${zoom})`);
    }
    overlay?.style.setProperty("--zoom", String(zoom));
    frame.setAttribute("aria-busy", String(isGliding.value));
  });
}

function Frame({ onContextMenu }: { onContextMenu: (event: MouseEvent) => void }) {
  useLayoutEffect(() => {
    if (!board.frame) return;
    const stops = [followCamera(board.frame), listen(board.frame)];
    const here = route.peek();
    const wanted = "id" in here && tree.peek().parts.get(here.screen ?? "");
    const screens = wanted ? [wanted] : tree.peek().screens;
    // After playing, it is as it was left.
    if (wanted || !board.isPlaced)
      fit(
        screens.map(({ id }) => id),
        true,
      );
    board.isPlaced = true;

    focusBoard();
    document.fonts.addEventListener("loadingdone", remeasure);
    return () => {
      document.fonts.removeEventListener("loadingdone", remeasure);
      for (const stop of stops) stop();
    };
  }, []);
  return (
    <div
      ref={keepFrame}
      class="board"
      role="application"
      aria-label="Board"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the editor's keys
      tabIndex={0}
      onContextMenu={onContextMenu}
    >
      <World />
      <Overlay />
    </div>
  );
}

export function Board() {
  const { api, list } = useMenu("Edit", editGroups(), { onClose: focusBoard });
  const onContextMenu = (event: MouseEvent) => {
    if ((event.target as Element).closest("textarea")) return;
    const path = pathAt(event.target);
    const part = meant(path);
    const isInSelection = path.slice(1).some(({ id }) => selected().includes(id));
    if (part && !isInSelection) select([part.id]);
    api.getContextTriggerProps().onContextMenu?.(event as never);
  };
  return (
    <>
      <Frame onContextMenu={onContextMenu} />
      {list}
    </>
  );
}
