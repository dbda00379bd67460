import {
  IconArrowBackUp,
  IconArrowForwardUp,
  IconChecks,
  IconCloudOff,
  IconDownload,
  IconFiles,
  IconPlayerPlay,
  IconPlus,
  IconWand,
} from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { hasCode } from "../api/client.ts";
import { askForToken } from "../api/server.ts";
import { doubtsIn } from "../model/guesses.ts";
import { canRedo, canUndo, tree } from "../projects/editing.ts";
import { isAtRisk } from "../projects/outbox.ts";
import { openId, project, remoteError, updateProject } from "../projects/remote.ts";
import { saveError, unsaved } from "../projects/saving.ts";
import { Button } from "../shared/controls.tsx";
import { Logo } from "../shared/Logo.tsx";
import { Menu } from "../shared/Menu.tsx";
import { attempt, messageOf } from "../shared/notices.ts";
import { hrefOf } from "../shared/route.ts";
import { typeGroups } from "../shared/typeChoices.ts";
import { focusBoard } from "./board/camera.ts";
import { add, endReview, play, review, stepBack, stepForward } from "./commands.ts";
import { arrangeGroups, exportGroups, screenGroups } from "./menus.ts";
import { isReviewing } from "./state.ts";

function Name() {
  const [typed, setTyped] = useState<string>();
  const rename = async () => {
    const request = { projectId: openId.value, name: typed?.trim() };
    if (request.name) await attempt("Renaming", (task) => updateProject(request, task));
    setTyped(undefined);
  };
  return (
    <input
      class="name"
      aria-label="Project name"
      placeholder="Untitled"
      maxLength={200}
      value={typed ?? project.value?.name ?? ""}
      onInput={(event) => setTyped(event.currentTarget.value)}
      onKeyDown={(event) => event.key === "Enter" && focusBoard()}
      onBlur={rename}
    />
  );
}

function SaveState() {
  const isWaiting = unsaved.value.length > 0;
  const error = (isWaiting && saveError.value) || remoteError.value;
  if (hasCode(error, "unauthenticated"))
    return <Button look="outline" label="Enter the token" onClick={askForToken} />;
  if (!error) return <span class="save-state">{isWaiting ? "Saving…" : "Saved"}</span>;
  const kept = isAtRisk.value ? "Keep this page open" : "Edits are kept in this browser";
  const state = hasCode(error, "not_found") ? "This project is gone" : "Offline";
  return (
    <span class="save-state offline" role="status" title={messageOf(error)}>
      <IconCloudOff size={16} aria-hidden="true" />
      {state}
      {isWaiting && `. ${kept}.`}
    </span>
  );
}

function ReviewButton() {
  const count = doubtsIn(tree.value.screens).length;
  return (
    <button
      type="button"
      class={`button ${count ? "doubts" : ""}`}
      aria-label={count ? `Correct ${count} doubtful` : "Correct"}
      aria-pressed={isReviewing.value}
      title="Step through the words and icons (C)"
      onClick={() => (isReviewing.value ? endReview() : review())}
    >
      <IconChecks size={18} aria-hidden="true" />
      <span>Correct</span> {count > 0 && <b>{count}</b>}
    </button>
  );
}

const ScreensMenu = () => <Menu icon={IconFiles} label="Screens" groups={screenGroups()} />;
const ArrangeMenu = () => <Menu icon={IconWand} label="Arrange" groups={arrangeGroups()} />;
const ExportMenu = () => (
  <Menu icon={IconDownload} label="Export" look="primary" groups={exportGroups()} />
);

export function Toolbar() {
  return (
    <header class="toolbar">
      <div class="row">
        <a
          class="button icon"
          href={hrefOf({ view: "projects" })}
          aria-label="All projects"
          title="All projects"
        >
          <Logo />
        </a>
        <Name />
        <SaveState />
      </div>
      <div class="row tools">
        <Button
          icon={IconArrowBackUp}
          look="icon"
          label="Undo"
          keys="Ctrl Z"
          disabled={!canUndo.value}
          onClick={stepBack}
        />
        <Button
          icon={IconArrowForwardUp}
          look="icon"
          label="Redo"
          keys="Ctrl Shift Z"
          disabled={!canRedo.value}
          onClick={stepForward}
        />
        <Menu icon={IconPlus} label="Add" groups={typeGroups(add)} hasColumns />
        <ScreensMenu />
        <ArrangeMenu />
        <ReviewButton />
      </div>
      <div class="row ends">
        <Button icon={IconPlayerPlay} look="outline" label="Play" keys="P" onClick={play} />
        <ExportMenu />
      </div>
    </header>
  );
}
