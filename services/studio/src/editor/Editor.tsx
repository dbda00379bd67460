import { useComputed } from "@preact/signals";
import { IconDeviceMobile, IconPhotoUp } from "@tabler/icons-preact";
import { useEffect, useLayoutEffect } from "preact/hooks";
import { projectName } from "../model/names.ts";
import { frameOf, originalsOf } from "../model/originals.ts";
import { DEVICES } from "../model/vocabulary.ts";
import { tree } from "../projects/editing.ts";
import { project } from "../projects/remote.ts";
import { Button, Segments } from "../shared/controls.tsx";
import { route } from "../shared/route.ts";
import { announceArrivals } from "./arrivals.ts";
import { Banners } from "./Banners.tsx";
import { Board } from "./board/Board.tsx";
import { afterDrawing, reveal } from "./board/camera.ts";
import { ZoomBar } from "./board/ZoomBar.tsx";
import { listenToClipboard } from "./clipboard.ts";
import { addScreen } from "./commands.ts";
import { Inspector } from "./inspector/Inspector.tsx";
import { KeysDialog } from "./KeysDialog.tsx";
import { Layers } from "./Layers.tsx";
import { chooseImages, opening } from "./menus.ts";
import { FramesDialog } from "./originals/FramesDialog.tsx";
import { OriginalPanel } from "./originals/OriginalPanel.tsx";
import { CameraDialog, ShareDialog } from "./PhoneDialogs.tsx";
import { Play } from "./Play.tsx";
import { Review } from "./review/Review.tsx";
import { onKey } from "./shortcuts.ts";
import {
  currentScreen,
  dialog,
  isReviewing,
  isVarying,
  leftPanel,
  reset,
  selected,
  sheet,
} from "./state.ts";
import { Toolbar } from "./Toolbar.tsx";
import { Variations } from "./Variations.tsx";

const PANELS = [
  { value: "original", label: "Original" },
  { value: "layers", label: "Layers" },
];

function LeftPanel() {
  const screen = currentScreen.value;
  const frame = frameOf(tree.value, screen?.id);
  const hasOriginal = screen && frame?.original.fileHash;
  const shown = hasOriginal ? leftPanel.value : "layers";
  const pick = (value: string) => {
    leftPanel.value = value as typeof leftPanel.value;
  };
  return (
    <aside class="panel left" aria-label="The screen's original and layers">
      {hasOriginal && <Segments label="Panel" value={shown} options={PANELS} onPick={pick} />}
      {shown === "original" && screen && frame ? (
        <OriginalPanel screen={screen} frame={frame} />
      ) : (
        screen && <Layers />
      )}
    </aside>
  );
}

function SheetTabs() {
  const pick = (value: string) => {
    sheet.value = value === sheet.value ? undefined : (value as typeof sheet.value);
    if (sheet.value && sheet.value !== "inspector") leftPanel.value = sheet.value;
    afterDrawing(() => reveal(selected()[0] ?? ""));
  };
  const options = [...PANELS, { value: "inspector", label: "Edit" }];
  return (
    <nav class="sheet-tabs" aria-label="Panels">
      <Segments label="Panel" value={sheet.value} options={options} onPick={pick} />
    </nav>
  );
}

function EmptyBoard() {
  const [original] = originalsOf(tree.value);
  if (tree.value.screens.length) return <ZoomBar />;
  return (
    <section class="empty" aria-label="No screens">
      <h2>
        {original?.frames
          ? "No screens are left"
          : original
            ? `No screens were found in ${original.name}`
            : "No screens yet"}
      </h2>
      <p class="muted">Drop or paste a photo of a sketch, or a screenshot.</p>
      <div class="row">
        {original && (
          <Button look="primary" label="Mark its screens" onClick={opening({ name: "frames" })} />
        )}
        <Button
          icon={IconPhotoUp}
          look={original ? "outline" : "primary"}
          label="Choose files"
          onClick={chooseImages}
        />
        <Button
          icon={IconDeviceMobile}
          look="outline"
          label="Empty screen"
          onClick={() => addScreen(...DEVICES.Phone)}
        />
      </div>
    </section>
  );
}

function VariationsRow() {
  const screen = isVarying.value && currentScreen.value;
  return screen ? <Variations key={screen.id} screen={screen} /> : null;
}

function Workspace() {
  useLayoutEffect(() => {
    const listening = new AbortController();
    addEventListener("keydown", onKey, listening);
    listenToClipboard(listening.signal);
    return () => listening.abort();
  }, []);
  const name = useComputed(() => projectName(project.value ?? {}));
  return (
    <div
      class="editor"
      data-sheet={isReviewing.value ? "inspector" : sheet.value}
      data-reviewing={isReviewing.value}
    >
      <Toolbar />
      <LeftPanel />
      <main>
        <h1 class="unseen">{name}</h1>
        <Banners />
        <div class="desk">
          <Board />
          <EmptyBoard />
        </div>
        <VariationsRow />
      </main>
      {isReviewing.value ? <Review /> : <Inspector />}
      <SheetTabs />
    </div>
  );
}

function Dialogs() {
  const opened = dialog.value;
  const onClose = () => {
    dialog.value = undefined;
  };
  if (opened?.name === "frames")
    return <FramesDialog originalId={opened.originalId} onClose={onClose} />;
  const Shown =
    opened && { keys: KeysDialog, camera: CameraDialog, share: ShareDialog }[opened.name];
  return Shown ? <Shown onClose={onClose} /> : null;
}

export function Editor() {
  useLayoutEffect(() => reset, []);
  useEffect(announceArrivals, []);
  useEffect(() => {
    const stop = project.subscribe((own) => {
      document.title = `${projectName(own ?? {})} – Wirelift`;
    });
    return () => {
      stop();
      document.title = "Wirelift";
    };
  }, []);
  const here = route.value;
  return (
    <>
      {here.view === "play" ? <Play id={here.id} screenId={here.screen} /> : <Workspace />}
      <Dialogs />
    </>
  );
}
