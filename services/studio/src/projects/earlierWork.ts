// The studio of 0.2.0 kept one history of steps in the browser. It becomes a project, once.
import { get, set } from "idb-keyval";
import { toBase64 } from "../api/client.ts";
import { call } from "../api/server.ts";
import { freshId } from "../model/ids.ts";
import { attempt, tell } from "../shared/notices.ts";
import { go } from "../shared/route.ts";

type Step = { name: string; image?: Blob; doc: { width?: number; height?: number } };
type Stored = { format: number; value: { past: Step[]; now: Step | null; future: Step[] } };
type Progress = { projectId: string; isDone?: boolean };

const PROGRESS_KEY = "work as a project";

/** Opening an image was a step too, so an earlier image's corrections are in the last of its steps. */
function latestOfEach({ past, now, future }: Stored["value"]) {
  const imageOf = ({ name, image, doc }: Step) => [name, image?.size, doc.width, doc.height].join();
  const done = now ? [...past, now] : past;
  const undone = future.filter((step) => !done.some((other) => imageOf(other) === imageOf(step)));
  const steps = [...done, ...undone];
  // The same image may have been opened twice, and corrected either time.
  return steps.filter(
    (step, k) => imageOf(step) !== (steps[k + 1] && imageOf(steps[k + 1] as Step)),
  );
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
    for (const [k, { image, ...step }] of steps.entries()) {
      const content = { work: JSON.stringify(step), image: image && (await toBase64(image)) };
      await call(
        "ProjectService/AddBrowserWork",
        { projectId, requestId: `step ${k}`, ...content },
        task,
      );
    }
    await set(PROGRESS_KEY, { projectId, isDone: true });
    go({ view: "project", id: projectId });
    tell("Your earlier work is now this project.");
  });
}
