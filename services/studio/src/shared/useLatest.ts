import { useEffect, useRef, useState } from "preact/hooks";

type Latest<T> = { value?: T; error?: unknown; isStale: boolean; retry: () => void };

/**
 * The answer for the newest `inputs`, or the one before while that is on its way.
 * One request runs at a time, so typing or drawing never builds a queue. Pass `ask`'s argument to
 * `call` as its options, and leaving the page cancels the call.
 */
export function useLatest<T>(
  ask: (options: { signal: AbortSignal }) => Promise<T>,
  given: unknown[],
): Latest<T> {
  const [answer, setAnswer] = useState<{ value?: T; error?: unknown; to?: unknown[] }>({});
  const [tries, setTries] = useState(0);
  const inputs = [...given, tries];
  const turn = useRef({
    queue: Promise.resolve(),
    newest: inputs,
    stop: new AbortController(),
  }).current;
  useEffect(() => () => turn.stop.abort(), []);
  useEffect(() => {
    turn.newest = inputs;
    turn.queue = turn.queue.then(async () => {
      if (turn.newest !== inputs || turn.stop.signal.aborted) return;
      try {
        setAnswer({ value: await ask({ signal: turn.stop.signal }), to: inputs });
      } catch (error) {
        setAnswer((before) => ({ value: before.value, error, to: inputs }));
      }
    });
  }, inputs);
  const isStale = !inputs.every((input, k) => answer.to?.[k] === input);
  return { value: answer.value, error: answer.error, isStale, retry: () => setTries(tries + 1) };
}
