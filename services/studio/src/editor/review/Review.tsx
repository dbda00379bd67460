// Stepping through what may have been misread. Each answer is one step of the history.
import {
  IconChevronDown,
  IconChevronUp,
  IconCircleCheck,
  IconPlayerPlay,
  IconX,
} from "@tabler/icons-preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { contentIn, doubtsIn } from "../../model/guesses.ts";
import { counted, screenName } from "../../model/names.ts";
import { frameOf } from "../../model/originals.ts";
import { pathTo } from "../../model/tree.ts";
import { tree, undo } from "../../projects/editing.ts";
import { Button, Keys } from "../../shared/controls.tsx";
import { fit, reveal } from "../board/camera.ts";
import { endReview, fitAll, play } from "../commands.ts";
import { loaded } from "../originals/loading.ts";
import { currentScreen, select, selection } from "../state.ts";
import { type Learnt, Question } from "./Question.tsx";

const READABLE_ZOOM = 0.4;
const KEYS = [
  ["Enter", "Accept"],
  ["↑ ↓", "Another guess"],
  ["⌫ Enter", "Remove it"],
  ["Alt ↓", "Skip"],
  ["Ctrl Z", "Undo"],
  ["Esc", "Stop"],
];

/** From the current screen onwards, and round to those before it. */
function screensInTurn() {
  const { screens } = tree.peek();
  const first = Math.max(
    screens.findIndex(({ id }) => id === currentScreen.peek()?.id),
    0,
  );
  return [...screens.slice(first), ...screens.slice(0, first)];
}

function End({ answered, onMore }: { answered: Set<string>; onMore: (ids: string[]) => void }) {
  const end = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => end.current?.focus(), []);
  const doubts = doubtsIn(tree.value.screens).map(({ id }) => id);
  const others = contentIn(tree.value.screens).filter(
    ({ id, doubtful }) => !doubtful && !answered.has(id),
  );
  return (
    <div ref={end} class="review-end" tabIndex={-1}>
      <IconCircleCheck size={40} stroke={1.5} aria-hidden="true" />
      <h3>
        {doubts.length ? `${counted(doubts.length, "part")} still doubtful` : "Nothing is doubtful"}
      </h3>
      {others.length > 0 && <p class="muted">The rest was surer, but may be wrong too.</p>}
      {doubts.length > 0 && (
        <Button look="primary" label="Go through those" onClick={() => onMore(doubts)} />
      )}
      {others.length > 0 && (
        <Button
          look="outline"
          label={`Check the other ${others.length}`}
          onClick={() => onMore(others.map(({ id }) => id))}
        />
      )}
      <Button
        icon={IconPlayerPlay}
        look="outline"
        label="Play it"
        onClick={() => {
          endReview();
          select([]);
          play();
        }}
      />
      <Button
        look={doubts.length ? "outline" : "primary"}
        label="Back to editing"
        onClick={endReview}
      />
    </div>
  );
}

export function Review() {
  const [queue, setQueue] = useState(() => doubtsIn(screensInTurn()).map(({ id }) => id));
  const [place, setPlace] = useState(0);
  const { current: memory } = useRef({
    learnt: { words: new Map(), icons: new Map() } as Learnt,
    /** Each part that was answered for, and whether that changed it. */
    answers: [] as { id: string; isEdit: boolean }[],
  });
  const now = tree.value;
  const isThere = (id: string) => now.parts.has(id);
  const found = queue.findIndex((id, k) => k >= place && isThere(id));
  const at = found < 0 ? queue.length : found;
  const path = pathTo(now, queue[at] ?? "");
  const [screen, part] = [path[0], path.at(-1)];
  const goTo = (id: string) => {
    if (!queue.includes(id)) setQueue(queue.toSpliced(at, 0, id));
    setPlace(queue.includes(id) ? queue.indexOf(id) : at);
  };
  // The next screen's photo is fetched while this one is being corrected.
  const later = queue
    .slice(at)
    .map((id) => pathTo(now, id)[0])
    .find((own) => own && own !== screen);
  loaded(frameOf(now, later?.id)?.original);
  useLayoutEffect(() => select(part ? [part.id] : []), [part?.id]);
  useEffect(() => {
    if (!screen) return fitAll();
    fit([screen.id], true);
  }, [screen?.id]);
  useEffect(() => part && reveal(part.id, READABLE_ZOOM), [part?.id]);
  // A part that is clicked on the board or in the original is asked about next.
  useLayoutEffect(() => {
    const clicked = selection.peek().filter(({ id, type }) => id !== part?.id && type !== "screen");
    const [asked] = [...doubtsIn(clicked), ...contentIn(clicked)];
    if (asked) goTo(asked.id);
  }, [selection.value[0]?.id]);
  const back = () =>
    setPlace(
      Math.max(
        queue.findLastIndex((id, k) => k < at && isThere(id)),
        0,
      ),
    );
  const skip = () => setPlace(at + 1);
  const onAnswer = (isEdit: boolean) => {
    if (part) memory.answers.push({ id: part.id, isEdit });
    skip();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, altKey, ctrlKey, metaKey, shiftKey } = event;
    if (event.defaultPrevented) return;
    if (key === "Escape") endReview();
    else if (key === "PageDown" || (altKey && key === "ArrowDown")) skip();
    else if (key === "PageUp" || (altKey && key === "ArrowUp")) back();
    else if (key === "z" && (ctrlKey || metaKey) && !shiftKey) {
      const last = memory.answers.pop();
      if (last?.isEdit) undo();
      if (last) goTo(last.id);
    } else return;
    event.preventDefault();
  };
  const startOver = (ids: string[]) => {
    setQueue(ids);
    setPlace(0);
  };
  return (
    <aside class="panel right review" aria-label="Correcting" onKeyDown={onKeyDown}>
      <div class="row">
        <h2 aria-live="polite">
          {part && screen ? (
            <>
              {at + 1} of {queue.length} <span class="muted">· {screenName(now, screen)}</span>
            </>
          ) : (
            "Correcting"
          )}
        </h2>
        <Button
          icon={IconChevronUp}
          look="icon"
          label="Previous"
          keys="Alt ↑"
          disabled={!at}
          onClick={back}
        />
        <Button
          icon={IconChevronDown}
          look="icon"
          label="Skip"
          keys="Alt ↓"
          disabled={!part}
          onClick={skip}
        />
        <Button icon={IconX} look="icon" label="Stop correcting" keys="Esc" onClick={endReview} />
      </div>
      <progress aria-label="Progress" max={queue.length || 1} value={queue.length ? at : 1} />
      {part && screen ? (
        <>
          <Question part={part} screen={screen} learnt={memory.learnt} onAnswer={onAnswer} />
          <div class="keys-only review-keys">
            <Keys rows={KEYS} />
          </div>
        </>
      ) : (
        <End answered={new Set(memory.answers.map(({ id }) => id))} onMore={startOver} />
      )}
    </aside>
  );
}
