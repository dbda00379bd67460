import { effect, untracked } from "@preact/signals";
import { counted } from "../model/names.ts";
import { originalsOf } from "../model/originals.ts";
import { tree } from "../projects/editing.ts";
import { tell, warn } from "../shared/notices.ts";
import { afterDrawing } from "./board/camera.ts";
import { fitAll } from "./commands.ts";
import { opening } from "./menus.ts";
import { dialog, isReviewing, typingId } from "./state.ts";

/** Says when an image joins the project, from here or from a phone, until it is stopped. */
export function announceArrivals() {
  const known = new Set(originalsOf(tree.peek()).map(({ id }) => id));
  return effect(() => {
    const arrived = originalsOf(tree.value).filter(({ id }) => !known.has(id));
    untracked(() => {
      for (const { id, name, frames } of arrived) {
        known.add(id);
        const mark = { label: "Mark them", run: opening({ name: "frames", originalId: id }) };
        if (frames) tell(`${counted(frames.length, "screen")} from ${name}.`);
        else warn(`No screens were found in ${name}.`, mark);
        if (dialog.value?.name === "camera") dialog.value = undefined;
        if (!isReviewing.value && !typingId.value) afterDrawing(fitAll);
      }
    });
  });
}
