// Tidy, vary and resize, which the server does to one screen at a time.
import type { CallOptions, RequestOf } from "../api/client.ts";
import { call } from "../api/server.ts";
import { Draft } from "../model/draft.ts";
import { changesBetween } from "../model/records.ts";
import type { Part } from "../model/tree.ts";
import { edit, tree } from "../projects/editing.ts";
import { attempt, tell } from "../shared/notices.ts";
import { afterDrawing, fit } from "./board/camera.ts";
import { currentScreen, selection } from "./state.ts";

type Request = Omit<RequestOf<"LayoutService/Generate">, "design">;

export async function rearranged(screen: Part, request: Request, options: CallOptions) {
  const { colors, textStyles } = tree.peek().styles;
  const design = { format: 1, screens: [screen], colors, textStyles };
  const { screens = [] } = await call("LayoutService/Generate", { ...request, design }, options);
  return screens as Part[];
}

/** The selected screens, or else the current one. */
function rearrange(doing: string, request: Request) {
  const chosen = selection.peek().filter(({ type }) => type === "screen");
  const ids = (chosen.length ? chosen : [currentScreen.peek()]).flatMap(
    (screen) => screen?.id ?? [],
  );
  return attempt(doing, async (task) => {
    const before = tree.peek();
    const answers = new Draft(before.records);
    for (const screen of before.screens.filter(({ id }) => ids.includes(id))) {
      for (const answer of await rearranged(screen, request, task)) answers.replace(answer);
    }
    // Laid over the project as it is now, so that what was edited in the meantime stays.
    const changes = changesBetween(before.records, answers.records);
    edit((draft) => draft.apply(changes));
    if (!changes.length) tell("There was nothing to change.");
    else if (request.canvas) afterDrawing(() => fit(ids));
  });
}

export const tidy = () => rearrange("Tidying", { mode: "tidy" });

export const resize = (width: number, height: number) =>
  rearrange("Resizing", { mode: "resize", canvas: { width, height } });
