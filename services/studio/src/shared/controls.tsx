import type { Icon } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { IMAGE_TYPES } from "./files.ts";
import { messageOf } from "./notices.ts";

/** "icon" shows no words. */
export type Look = "plain" | "outline" | "primary" | "icon";

const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.platform);

/** Keys as this keyboard names them. */
export const spelled = (keys: string) =>
  IS_APPLE ? keys.replace("Ctrl", "⌘").replace("Alt", "⌥") : keys;

type ButtonProps = {
  icon?: Icon;
  label: string;
  onClick: () => void;
  look?: Look;
  keys?: string;
  disabled?: boolean;
  pressed?: boolean;
};

export function Button(props: ButtonProps) {
  const { icon: Glyph, label, look = "plain", keys, pressed, disabled, onClick } = props;
  // A disabled button would lose the focus, as Undo does when it undoes the last step.
  return (
    <button
      type="button"
      class={`button ${look}`}
      aria-label={label}
      aria-pressed={pressed}
      aria-disabled={disabled}
      title={keys ? `${label} (${spelled(keys)})` : label}
      onClick={() => disabled || onClick()}
    >
      {Glyph && <Glyph size={18} aria-hidden="true" />}
      {look !== "icon" && <span>{label}</span>}
    </button>
  );
}

type SelectProps = {
  label: string;
  value: string;
  /** Titles by their values, or groups of those by their names. */
  options: Record<string, string | Record<string, string>>;
  onPick: (value: string) => void;
};

function Options({ options }: Pick<SelectProps, "options">) {
  return Object.entries(options).map(([key, title]) =>
    typeof title === "string" ? (
      <option key={key} value={key}>
        {title}
      </option>
    ) : (
      <optgroup key={key} label={key}>
        <Options options={title} />
      </optgroup>
    ),
  );
}

export function Select({ label, value, options, onPick }: SelectProps) {
  return (
    <select aria-label={label} value={value} onChange={(e) => onPick(e.currentTarget.value)}>
      <Options options={options} />
    </select>
  );
}

type SegmentsProps = {
  label: string;
  value: string | undefined;
  options: { value: string; label: string; icon?: Icon }[];
  onPick: (value: string) => void;
};

/** A few choices, side by side. */
export function Segments({ label, value, options, onPick }: SegmentsProps) {
  return (
    <fieldset class="segments" aria-label={label}>
      {options.map((option) => (
        <Button
          key={option.value}
          icon={option.icon}
          label={option.label}
          look={option.icon ? "icon" : "plain"}
          pressed={option.value === value}
          onClick={() => onPick(option.value)}
        />
      ))}
    </fieldset>
  );
}

type NumberProps = {
  label: string;
  /** Shown inside the field. */
  sign?: Icon | string;
  value: number | undefined;
  placeholder?: string;
  least?: number;
  most?: number;
  onValue: (value: number) => void;
};

/** What is typed stays as it is until the field is left, though it may not be a number yet. */
export function NumberField(props: NumberProps) {
  const { label, sign: Sign, value, placeholder, least = 0, most = 20_000, onValue } = props;
  const [typed, setTyped] = useState<string>();
  const take = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    setTyped(currentTarget.value);
    const number = currentTarget.valueAsNumber;
    if (Number.isFinite(number)) onValue(Math.min(Math.max(number, least), most));
  };
  return (
    <label class="number" title={label}>
      {Sign && (
        <span aria-hidden="true">{typeof Sign === "string" ? Sign : <Sign size={15} />}</span>
      )}
      <input
        type="number"
        step="any"
        min={least}
        aria-label={label}
        placeholder={placeholder}
        value={typed ?? (value === undefined ? "" : Math.round(value * 10) / 10)}
        onInput={take}
        onFocus={(event) => event.currentTarget.select()}
        onBlur={() => setTyped(undefined)}
      />
    </label>
  );
}

type CheckProps = { label: string; isOn: boolean; onSet: (isOn: boolean) => void };

export function Check({ label, isOn, onSet }: CheckProps) {
  return (
    <label class="check">
      <input type="checkbox" checked={isOn} onChange={() => onSet(!isOn)} />
      {label}
    </label>
  );
}

/** Why an answer is missing, where the answer would have been. */
export function Problem({ error, onRetry }: { error: unknown; onRetry: () => void }) {
  return error ? (
    <div class="row problem" role="alert">
      <p>{messageOf(error)}</p>
      <Button look="outline" label="Try again" onClick={onRetry} />
    </div>
  ) : null;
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

/** Each row is some keys, and what they do. */
export function Keys({ rows }: { rows: string[][] }) {
  return (
    <dl class="keys">
      {rows.map(([keys = "", meaning]) => (
        <div key={keys}>
          <dt>{meaning}</dt>
          <dd>
            {spelled(keys)
              .split(" ")
              .map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
