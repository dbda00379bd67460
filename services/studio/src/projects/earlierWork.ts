// The studio of 0.2.0 kept one history of steps in the browser. It becomes a project, once.
import { get, set } from "idb-keyval";
import { hasCode, toBase64 } from "../api/client.ts";
import { call } from "../api/server.ts";
import { freshId } from "../model/ids.ts";
import { attempt, messageOf, tell, warn } from "../shared/notices.ts";
import { go } from "../shared/route.ts";

type Step = {
  name: string;
  image?: Blob;
  doc: { width?: number; height?: number; screens: unknown };
  inImage: unknown;
};
type Stored = { format: number; value: { past: Step[]; now: Step | null; future: Step[] } };
type Progress = { projectId: string; isDone?: boolean };

const PROGRESS_KEY = "work as a project";

const imageOf = ({ name, image, doc }: Step) => [name, image?.size, doc.width, doc.height].join();

/** An edit gave `inImage` or `doc` new screens, so only a step that opened something shares them. */
const isOpening = (step: Step, before: Step) =>
  imageOf(step) !== imageOf(before) || step.inImage === step.doc.screens;

/** Opening was a step too, so the corrections to what was open before are in the last of its steps. */
function latestOfEach({ past, now, future }: Stored["value"]) {
  const runs: Step[][] = [];
  for (const step of [...past, ...(now ? [now] : []), ...future]) {
    const last = runs.at(-1)?.at(-1);
    if (last && !isOpening(step, last)) runs.at(-1)?.push(step);
    else runs.push([step]);
  }
  return runs.flatMap((run) => (now && run.includes(now) ? now : run.slice(-1)));
}

/** The old store is left as it is. */
export async function adoptEarlierWork() {
  const [work, known] = await Promise.all([get<Stored>("work"), get<Progress>(PROGRESS_KEY)]).catch(
    () => [],
  );
  const steps = work?.format === 1 && !known?.isDone ? latestOfEach(work.value) : [];
  if (!steps.length) return;
  const projectId = known?.projectId ?? freshId();
  await set(PROGRESS_KEY, { projectId });
  await attempt("Moving your earlier work into a project", async (task) => {
    const name = steps.length > 1 ? "Earlier work" : steps[0]?.name.slice(0, 200);
    await call("ProjectService/CreateProject", { projectId, name }, task);
    const refused: string[] = [];
    for (const [k, { image, ...step }] of steps.entries()) {
      const content = { work: JSON.stringify(step), image: image && (await toBase64(image)) };
      const request = { projectId, requestId: `step ${k}`, ...content };
      await call("ProjectService/AddBrowserWork", request, task).catch((error) => {
        if (!hasCode(error, "invalid_argument")) throw error;
        refused.push(`${step.name}: ${messageOf(error)}`);
      });
    }
    await set(PROGRESS_KEY, { projectId, isDone: true });
    go({ view: "project", id: projectId });
    if (refused.length) warn(`Some earlier work couldn't be moved here. ${refused.join(". ")}`);
    else tell("Your earlier work is now this project.");
  });
}
