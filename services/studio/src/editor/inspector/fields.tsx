import { IconPlus } from "@tabler/icons-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Draft } from "../../model/draft.ts";
import { colorNamed } from "../../model/styling.ts";
import { ROLES } from "../../model/templates.ts";
import { titleOf } from "../../model/vocabulary.ts";
import { editEach } from "../commands.ts";
import { setting } from "../state.ts";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <section aria-label={title}>
      <h3 class="caption">{title}</h3>
      {children}
    </section>
  );
}

export function Labelled({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <div class="row labelled">
      <span aria-hidden="true">{label}</span>
      {children}
    </div>
  );
}

type SwatchProps = { label: string; value?: string; isChosen: boolean; onPick: () => void };

export function Swatch({ label, value, isChosen, onPick }: SwatchProps) {
  return (
    <button
      type="button"
      class={`swatch ${value ? "" : "none"}`}
      style={{ backgroundColor: value }}
      title={label}
      aria-label={label}
      aria-pressed={isChosen}
      onClick={onPick}
    />
  );
}

/** It answers once, when the browser's picker closes. */
export function AnyColor({
  value = "#000000",
  onPick,
}: {
  value?: string;
  onPick: (value: string) => void;
}) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    const own = input.current;
    if (own) own.onchange = () => onPick(own.value);
  });
  return (
    <label class="swatch any" title="Another colour">
      <IconPlus size={14} aria-hidden="true" />
      <input
        ref={input}
        type="color"
        aria-label="Another colour"
        defaultValue={value.slice(0, 7)}
      />
    </label>
  );
}

type ColorProps = {
  label: string;
  name?: string;
  isOptional?: boolean;
  /** It is called for each selected part. */
  onSet: (draft: Draft, id: string, name: string) => void;
};

export function ColorField({ label, name = "", isOptional, onSet }: ColorProps) {
  const [isOpen, setOpen] = useState(false);
  const rank = (own = "") => (ROLES.includes(own) ? ROLES.indexOf(own) : ROLES.length);
  const colors = (setting.value.styles.colors ?? []).toSorted(
    (a, b) => rank(a.name) - rank(b.name),
  );
  const titleFor = (color?: { name?: string; value?: string }) =>
    color
      ? ROLES.includes(color.name ?? "")
        ? titleOf(color.name ?? "")
        : (color.value ?? "")
      : "None";
  const chosen = colors.find((color) => color.name === name);
  const set = (own = "") => editEach((draft, id) => onSet(draft, id, own));
  return (
    <>
      <Labelled label={label}>
        <button
          type="button"
          class="button outline color"
          aria-label={`${label}: ${titleFor(chosen)}`}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <i class={`swatch ${chosen ? "" : "none"}`} style={{ backgroundColor: chosen?.value }} />
          <span>{titleFor(chosen)}</span>
        </button>
      </Labelled>
      {isOpen && (
        <fieldset class="swatches" aria-label={label}>
          {isOptional && <Swatch label="None" isChosen={!chosen} onPick={() => set()} />}
          {colors.map((color) => (
            <Swatch
              key={color.name}
              label={titleFor(color)}
              value={color.value}
              isChosen={color === chosen}
              onPick={() => set(color.name)}
            />
          ))}
          <AnyColor
            value={chosen?.value}
            onPick={(value) => editEach((draft, id) => onSet(draft, id, colorNamed(draft, value)))}
          />
        </fieldset>
      )}
    </>
  );
}
