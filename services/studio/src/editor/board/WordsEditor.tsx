import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { LONGEST_WORDS, wordsIn } from "../../model/content.ts";
import { tree } from "../../projects/editing.ts";
import { finishWords, typeWords } from "../commands.ts";
import { typingId } from "../state.ts";
import { focusBoard, layoutCount, measure, reveal } from "./camera.ts";

/** A field under the part, at a size that can be read, for its words or a screen's name. */
export function WordsEditor({ id }: { id: string }) {
  layoutCount.value;
  const field = useRef<HTMLTextAreaElement>(null);
  const part = tree.value.parts.get(id);
  const [typed, setTyped] = useState<string>();
  const box = measure(id);
  useLayoutEffect(() => {
    if (part?.type !== "screen") reveal(id);
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);
  if (!part || !box) return null;
  const isScreen = part.type === "screen";
  const finish = () => {
    if (typingId.peek() !== id) return;
    typingId.value = undefined;
    if (typed !== undefined) finishWords(id, typed);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const isDone = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (!isDone || event.isComposing) return;
    event.preventDefault();
    focusBoard();
  };
  return (
    <textarea
      maxLength={LONGEST_WORDS}
      ref={field}
      class="words-editor"
      aria-label={isScreen ? "Name on the board" : "Words on the board"}
      dir="auto"
      rows={1}
      enterkeyhint="done"
      style={{ left: box.x, top: box.y + (isScreen ? 0 : box.height) }}
      value={typed ?? (isScreen ? part.name : wordsIn(part)?.text) ?? ""}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        typeWords(id, value);
      }}
      onKeyDown={onKeyDown}
      onBlur={finish}
    />
  );
}
