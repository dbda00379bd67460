import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { wordsIn } from "../../model/content.ts";
import { tree } from "../../projects/editing.ts";
import { finishWords, typeWords } from "../commands.ts";
import { typingId } from "../state.ts";
import { focusBoard, layoutCount, measure, reveal } from "./camera.ts";

/** A field under the part, at a size that can be read. The part itself shows what is typed. */
export function WordsEditor({ id }: { id: string }) {
  layoutCount.value;
  const field = useRef<HTMLTextAreaElement>(null);
  const part = tree.value.parts.get(id);
  const [typed, setTyped] = useState<string>();
  const box = measure(id);
  useLayoutEffect(() => {
    reveal(id);
    field.current?.focus({ preventScroll: true });
    field.current?.select();
  }, []);
  if (!part || !box) return null;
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
      ref={field}
      class="words-editor"
      aria-label="Words on the board"
      dir="auto"
      rows={1}
      enterkeyhint="done"
      style={{ left: box.x, top: box.y + box.height }}
      value={typed ?? wordsIn(part)?.text ?? ""}
      onInput={({ currentTarget: { value } }) => {
        setTyped(value);
        typeWords(id, value);
      }}
      onKeyDown={onKeyDown}
      onBlur={finish}
    />
  );
}
