// One part: its ink, a field with the best guess in it, and the next best guesses.
import { IconTrash } from "@tabler/icons-preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Artwork, inkDrawing } from "../../drawing/Artwork.tsx";
import { iconMatches } from "../../icons/matches.ts";
import { LONGEST_WORDS, retype, takesWords, wordsIn } from "../../model/content.ts";
import { completionsOf, guessesFor, sureWordsIn } from "../../model/guesses.ts";
import { frameOf } from "../../model/originals.ts";
import type { Part } from "../../model/tree.ts";
import { edit, tree } from "../../projects/editing.ts";
import { Button, Problem } from "../../shared/controls.tsx";
import { useLatest } from "../../shared/useLatest.ts";
import { TypeSelect } from "../inspector/TypeSelect.tsx";
import { loaded } from "../originals/loading.ts";
import { type Answer, iconAnswer, keeping, removing, wordsAnswer } from "./answers.ts";
import { Ink } from "./Ink.tsx";

/** What each best guess was corrected to, so far. */
export type Learnt = { words: Map<string, string>; icons: Map<string, string> };
type Props = { part: Part; screen: Part; learnt: Learnt; onAnswer: (isEdit: boolean) => void };
/** `typed` is empty once the guess has been deleted. `isSent` waits for the answers to come. */
type Entry = { about?: string; typed?: string; place: number; isSent?: boolean };

const MOST_ICONS = 6;

function useAnswers({ part, screen, learnt }: Props, typed?: string) {
  const { seen, isLoading } = loaded(frameOf(tree.value, screen.id)?.original);
  const [isIcon, words] = [part.type === "icon", wordsIn(part)];
  const { readings = [], alternatives = [] } = seen.get(words?.id ?? part.id) ?? {};
  const own = isIcon ? part.icon : !words?.filler && words?.text;
  const others = isIcon ? alternatives.map(({ name }) => name) : readings.map(({ text }) => text);
  const guessed = [own, ...others].flatMap((guess) => guess || []);
  const best = guessed[0] ?? "";
  const corrected = part.doubtful ? learnt.icons.get(best) : undefined;
  const names = isIcon ? [...(corrected ? [corrected] : []), ...guessed] : [];
  const query = { names, words: (isIcon && typed) || "", strokes: [] };
  const icons = useLatest((options) => iconMatches(query, options), [names.join(), query.words]);
  const facts = {
    best,
    isWaiting: isLoading || (isIcon && icons.isStale),
    error: isIcon && icons.error,
    retry: icons.retry,
  };
  if (typed?.trim() === "") return { ...facts, isWaiting: false, answers: [removing(part)] };
  if (isIcon) {
    const isOld = icons.isStale && !typed;
    const found = isOld || icons.error ? [] : (icons.value?.slice(0, MOST_ICONS) ?? []);
    const answers = found.map((icon) =>
      iconAnswer(part, icon, icon.name === corrected ? "as you chose before" : undefined),
    );
    // A screenshot's own drawing is right, whatever it is called.
    const isExact = !typed && !part.icon && (part.picture || !part.doubtful);
    const kept =
      typed || isOld || found.some(({ name }) => name === part.icon) ? [] : [keeping(part)];
    return {
      ...facts,
      answers: isExact || part.icon ? [...kept, ...answers] : [...answers, ...kept],
    };
  }
  if (!takesWords(part)) return { ...facts, answers: [keeping(part)] };
  const sure = sureWordsIn(tree.value.screens);
  const guesses = typed
    ? completionsOf(typed, [...sure, ...guessed])
    : guessesFor(guessed, sure, part.doubtful ? learnt.words : new Map());
  const kept = typed || own ? [] : [keeping(words ?? part)];
  return {
    ...facts,
    isWaiting: !typed && isLoading,
    answers: [...guesses.map((guess) => wordsAnswer(part, guess)), ...kept],
  };
}

export function Question(props: Props) {
  const { part, screen, learnt, onAnswer } = props;
  const field = useRef<HTMLTextAreaElement>(null);
  // One field serves every part, so that a phone's keyboard stays open.
  const about = `${part.id} ${part.type}`;
  const [last, setLast] = useState<Entry>({ place: 0 });
  const entry: Entry = last.about === about ? last : { place: 0 };
  const enter = (fields: Partial<Entry>) => setLast({ ...entry, about, ...fields });
  const { answers, best, isWaiting, error, retry } = useAnswers(props, entry.typed);
  const answer = answers[entry.place];
  const isIcon = part.type === "icon";
  const text = (isIcon ? undefined : answer?.text) ?? entry.typed ?? "";
  const accept = (chosen: Answer | undefined) => {
    if (!chosen) return enter({ isSent: false });
    const before = tree.peek();
    edit(chosen.apply);
    if (best && chosen.text && chosen.text !== best) learnt.words.set(best, chosen.text.trim());
    if (best && chosen.icon?.name && chosen.icon.name !== best)
      learnt.icons.set(best, chosen.icon.name);
    setLast({ place: 0 });
    onAnswer(tree.peek() !== before);
  };
  const send = () => (isWaiting ? enter({ isSent: true }) : accept(answer));
  useLayoutEffect(() => {
    if (entry.isSent && !isWaiting) accept(answer);
  });
  useLayoutEffect(() => {
    field.current?.focus();
    if (entry.typed === undefined) field.current?.select();
  }, [about, entry.typed === undefined && text]);
  const onKeyDown = (event: KeyboardEvent) => {
    const { key, altKey, shiftKey, ctrlKey, metaKey, isComposing } = event;
    const step = altKey ? 0 : ({ ArrowDown: 1, ArrowUp: -1 }[key] ?? 0);
    if (isComposing) return;
    if (key === "Enter" && !shiftKey) send();
    else if (step) enter({ place: (entry.place + step + answers.length) % (answers.length || 1) });
    else if (!text && (key === "Backspace" || key === "Delete")) enter({ typed: "", place: 0 });
    else if (key === "z" && (ctrlKey || metaKey) && entry.typed !== undefined)
      enter({ typed: undefined, place: 0 });
    else return;
    event.preventDefault();
  };
  const onInput = ({ currentTarget: { value } }: { currentTarget: HTMLTextAreaElement }) =>
    enter({ typed: isIcon && !value ? undefined : value, place: 0, isSent: false });
  return (
    <>
      <Ink part={part} screen={screen} />
      <textarea
        maxLength={LONGEST_WORDS}
        ref={field}
        class="guess"
        rows={1}
        dir="auto"
        aria-label={isIcon ? "Which icon is it?" : "What does it say?"}
        placeholder={isIcon ? "Type to search icons" : "Type what it says"}
        aria-autocomplete="list"
        aria-controls="answers"
        aria-activedescendant={answer && `answer-${entry.place}`}
        autocapitalize="off"
        enterkeyhint="next"
        value={text}
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <div
        id="answers"
        class="answers"
        role="listbox"
        aria-label="Guesses"
        aria-busy={Boolean(isWaiting)}
      >
        {answers.map((own, k) => {
          const drawing = own.ink
            ? inkDrawing(own.ink)
            : own.icon && { shapes: own.icon.shapes ?? [] };
          return (
            // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the field has the focus and the keys
            <div
              key={k}
              id={`answer-${k}`}
              role="option"
              aria-selected={own === answer}
              onPointerDown={(event) => event.preventDefault()}
              onClick={() => accept(own)}
            >
              {drawing && isIcon && <Artwork drawing={drawing} aria-hidden="true" />}
              <span dir="auto" class={own.text || own.icon ? "" : "plain"}>
                {own.label}
              </span>
              {own.why && <small>{own.why}</small>}
            </div>
          );
        })}
      </div>
      {!answers.length && !isWaiting && !error && <p class="muted">No icon matches.</p>}
      <Problem error={error} onRetry={retry} />
      <div class="row">
        <TypeSelect
          type={part.type}
          onPick={(type) => edit((draft) => retype(draft, part.id, type))}
        />
        <Button
          icon={IconTrash}
          look="icon"
          label="Remove it"
          onClick={() => accept(removing(part))}
        />
        <Button look="primary" label="Accept" keys="Enter" onClick={send} />
      </div>
    </>
  );
}
