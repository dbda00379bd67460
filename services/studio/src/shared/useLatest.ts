import { useEffect, useRef, useState } from "preact/hooks";

type Latest<T> = { value?: T; error?: unknown; isStale: boolean };

/**
 * The answer for the newest `inputs`, or the one before while that is on its way.
 * One request runs at a time, so typing or drawing never builds a queue.
 */
export function useLatest<T>(ask: () => Promise<T>, inputs: unknown[]): Latest<T> {
  const [answer, setAnswer] = useState<{ value?: T; error?: unknown; to?: unknown[] }>({});
  const turn = useRef({ queue: Promise.resolve(), newest: inputs }).current;
  useEffect(() => {
    turn.newest = inputs;
    turn.queue = turn.queue.then(async () => {
      if (turn.newest !== inputs) return;
      try {
        setAnswer({ value: await ask(), to: inputs });
      } catch (error) {
        setAnswer((before) => ({ value: before.value, error, to: inputs }));
      }
    });
  }, inputs);
  return { ...answer, isStale: !inputs.every((input, k) => answer.to?.[k] === input) };
}
