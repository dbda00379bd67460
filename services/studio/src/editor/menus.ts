import {
  IconCamera,
  IconCrop,
  IconDeviceDesktop,
  IconDeviceMobile,
  IconDeviceTablet,
  IconLayoutColumns,
  IconPhotoUp,
  IconWand,
} from "@tabler/icons-preact";
import { frameOf, originalsOf } from "../model/originals.ts";
import { DEVICES } from "../model/vocabulary.ts";
import { copySvg, download } from "../projects/downloads.ts";
import { tree } from "../projects/editing.ts";
import { openId, project } from "../projects/remote.ts";
import { addFiles } from "../projects/uploads.ts";
import { chooseFiles, FORMATS, OPENED_TYPES } from "../shared/files.ts";
import type { MenuGroup } from "../shared/Menu.tsx";
import { canPaste, copyNow, pasteLast } from "./clipboard.ts";
import * as commands from "./commands.ts";
import { resize, tidy } from "./rearranging.ts";
import { currentScreen, dialog, isReviewing, isVarying, selection } from "./state.ts";

const DEVICE_ICONS = {
  Phone: IconDeviceMobile,
  Tablet: IconDeviceTablet,
  Desktop: IconDeviceDesktop,
};
/** These hold boxes in an image, so each file is of one original. */
const OF_AN_ORIGINAL = ["json", "coco"];

const deviceItems = (onPick: (width: number, height: number) => void, disabled = false) =>
  Object.entries(DEVICES).map(([label, [width, height]]) => ({
    label,
    icon: DEVICE_ICONS[label as keyof typeof DEVICES],
    hint: `${width} × ${height}`,
    disabled,
    onPick: () => onPick(width, height),
  }));

export const chooseImages = () =>
  chooseFiles(OPENED_TYPES, (files) => addFiles(files, openId.peek()));

export const opening = (wanted: NonNullable<typeof dialog.value>) => () => {
  dialog.value = wanted;
};

export function vary() {
  isReviewing.value = false;
  isVarying.value = Boolean(currentScreen.peek());
}

export function editGroups(): MenuGroup[] {
  const chosen = selection.value;
  const disabled = !chosen.length;
  const isPart = chosen.some(({ type }) => type !== "screen");
  return [
    {
      items: [
        { label: "Cut", hint: "Ctrl X", disabled, onPick: () => copyNow("cut") },
        { label: "Copy", hint: "Ctrl C", disabled, onPick: () => copyNow("copy") },
        { label: "Paste", hint: "Ctrl V", disabled: !canPaste(), onPick: pasteLast },
        { label: "Duplicate", hint: "Ctrl D", disabled, onPick: commands.duplicate },
        { label: "Delete", hint: "Delete", disabled, onPick: commands.remove },
      ],
    },
    {
      items: [
        { label: "Group", hint: "Ctrl G", disabled: !isPart, onPick: commands.group },
        {
          label: "Ungroup",
          hint: "Ctrl Shift G",
          disabled: !chosen.some(commands.canUngroup),
          onPick: commands.ungroup,
        },
        { label: "Move earlier", disabled, onPick: () => commands.reorder(-1) },
        { label: "Move later", disabled, onPick: () => commands.reorder(1) },
        {
          label: "Select what holds it",
          hint: "Esc",
          disabled: !isPart,
          onPick: commands.selectParent,
        },
      ],
    },
  ];
}

export function screenGroups(): MenuGroup[] {
  const hasOriginals = originalsOf(tree.value).length > 0;
  return [
    {
      items: [
        { label: "Add photos or files", icon: IconPhotoUp, onPick: chooseImages },
        { label: "Add from a phone", icon: IconCamera, onPick: opening({ name: "camera" }) },
        {
          label: "Turn or reframe a photo",
          icon: IconCrop,
          disabled: !hasOriginals,
          onPick: opening({ name: "frames" }),
        },
      ],
    },
    { title: "Add an empty screen", items: deviceItems(commands.addScreen) },
  ];
}

export function arrangeGroups(): MenuGroup[] {
  const disabled = !currentScreen.value;
  return [
    {
      items: [
        { label: "Tidy", icon: IconWand, hint: "T", disabled, onPick: tidy },
        { label: "Vary", icon: IconLayoutColumns, hint: "V", disabled, onPick: vary },
      ],
    },
    { title: "Resize for", items: deviceItems(resize, disabled) },
  ];
}

export function exportGroups(): MenuGroup[] {
  const [own, disabled] = [project.value ?? {}, !currentScreen.value];
  const screens = selection.value.filter(({ type }) => type === "screen").map(({ id }) => id);
  const original = frameOf(tree.value, currentScreen.value?.id)?.original;
  const formats = Object.entries(FORMATS);
  const designs = formats
    .filter(([format]) => !OF_AN_ORIGINAL.includes(format))
    .map(([format, label]) => ({
      label,
      disabled,
      onPick: () => download(own, format, { screens }),
    }));
  const boxes = formats
    .filter(([format]) => OF_AN_ORIGINAL.includes(format))
    .map(([format, label]) => ({
      label,
      disabled: !original,
      onPick: () => download(own, format, { originalId: original?.id }),
    }));
  const hasFiles = originalsOf(tree.value).some(({ fileHash }) => fileHash);
  return [
    {
      title: screens.length ? "The selected screens" : "All screens",
      items: [{ label: "Copy SVG", disabled, onPick: () => copySvg(own, { screens }) }, ...designs],
    },
    { title: "This screen's image, corrected", items: boxes },
    {
      title: "The project",
      items: [
        { label: "One file, with its images", onPick: () => download(own, "project") },
        { label: "Training set", disabled: !hasFiles, onPick: () => download(own, "training") },
      ],
    },
  ];
}
