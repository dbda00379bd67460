import type { Icon } from "@tabler/icons-preact";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { TYPES, titleOf } from "../model/types.ts";
import { IMAGE_TYPES } from "./files.ts";

type ButtonProps = {
  icon?: Icon;
  label: string;
  onClick: () => void;
  /** "icon" shows no words. */
  look?: "plain" | "primary" | "icon";
  keys?: string;
  disabled?: boolean;
  pressed?: boolean;
};

export function Button({
  icon: Glyph,
  label,
  look = "plain",
  keys,
  pressed,
  ...rest
}: ButtonProps) {
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-pressed={pressed}
      title={keys ? `${label} (${keys})` : label}
      {...rest}
    >
      {Glyph && <Glyph size={18} aria-hidden="true" />}
      {look !== "icon" && <span>{label}</span>}
    </button>
  );
}

type MenuProps = { icon: Icon; label: string; isPrimary?: boolean; children: ComponentChildren };

export function Menu({ icon: Glyph, label, isPrimary, children }: MenuProps) {
  const details = useRef<HTMLDetailsElement>(null);
  useEffect(() => {
    const close = (event: Event) => {
      const menu = details.current;
      if (!menu?.open || (event instanceof KeyboardEvent && event.key !== "Escape")) return;
      const isInside = menu.contains(event.target as Node);
      if (event.type === "click" && isInside && !(event.target as Element).closest("button"))
        return;
      menu.open = false;
      if (isInside) menu.querySelector("summary")?.focus();
    };
    const listening = new AbortController();
    for (const name of ["click", "keydown"]) addEventListener(name, close, listening);
    return () => listening.abort();
  }, []);
  return (
    <details class="menu" ref={details}>
      <summary class={`button ${isPrimary ? "primary" : "plain"}`} aria-label={label}>
        <Glyph size={18} aria-hidden="true" />
        <span>{label}</span>
      </summary>
      <div class="popup">{children}</div>
    </details>
  );
}

export function TypeChoices({ onPick }: { onPick: (type: string) => void }) {
  return (
    <div class="type-choices">
      {Object.entries(TYPES).map(([group, types]) => (
        <div key={group}>
          <p class="caption">{group}</p>
          {Object.keys(types).map((type) => (
            <Button key={type} label={titleOf(type)} onClick={() => onPick(type)} />
          ))}
        </div>
      ))}
    </div>
  );
}

type SelectProps = {
  label: string;
  value: string;
  options: Record<string, string>;
  onPick: (value: string) => void;
};

export function Select({ label, value, options, onPick }: SelectProps) {
  return (
    <select aria-label={label} value={value} onChange={(e) => onPick(e.currentTarget.value)}>
      {Object.entries(options).map(([key, title]) => (
        <option key={key} value={key}>
          {title}
        </option>
      ))}
    </select>
  );
}

type PickerProps = {
  icon: Icon;
  label: string;
  look?: string;
  onFiles: (files: File[]) => void;
  input?: {
    multiple?: boolean;
    capture?: "environment";
    webkitdirectory?: boolean;
    accept?: string;
  };
};

export function FilePicker({ icon: Glyph, label, look = "plain", onFiles, input }: PickerProps) {
  const picked = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = ""; // so that the same file can be chosen again
    if (files.length) onFiles(files);
  };
  return (
    <label class={`button ${look}`}>
      <Glyph size={18} aria-hidden="true" />
      <span>{label}</span>
      <input
        class="unseen"
        type="file"
        aria-label={label}
        accept={IMAGE_TYPES}
        onChange={picked}
        {...input}
      />
    </label>
  );
}
