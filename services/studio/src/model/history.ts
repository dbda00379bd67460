// Undo and redo, over steps of any kind. Nothing here changes its argument.

export type History<Step> = { past: Step[]; future: Step[]; run: string };

const MOST_STEPS = 200;

export const noHistory = <Step>(): History<Step> => ({ past: [], future: [], run: "" });

/**
 * Steps in a row with the same `run`, such as the letters of a word, are joined into one.
 * By default the first is kept, which suits a step that is the state before an edit.
 */
export function recorded<Step>(
  { past, run: lastRun }: History<Step>,
  step: Step,
  run = "",
  join = (first: Step, _second: Step) => first,
): History<Step> {
  const last = run && run === lastRun ? past.at(-1) : undefined;
  const steps = last === undefined ? [...past, step] : past.with(-1, join(last, step));
  return { past: steps.slice(-MOST_STEPS), future: [], run };
}

/** `revert` takes a step back, and gives the step that would take that back in turn. */
export function undone<Step>(history: History<Step>, revert: (step: Step) => Step): History<Step> {
  const step = history.past.at(-1);
  if (step === undefined) return history;
  return { past: history.past.slice(0, -1), future: [...history.future, revert(step)], run: "" };
}

export function redone<Step>(history: History<Step>, revert: (step: Step) => Step): History<Step> {
  const { past, future } = undone({ past: history.future, future: history.past, run: "" }, revert);
  return past.length === history.future.length ? history : { past: future, future: past, run: "" };
}
