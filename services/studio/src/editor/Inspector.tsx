import { IconCopy, IconPin, IconTrash } from "@tabler/icons-preact";
import type { Part } from "../model/tree.ts";
import { captionOf, isToggle, TYPES, takesText, titleOf } from "../model/types.ts";
import { Button, Select } from "../shared/controls.tsx";
import { change, duplicate, place, removeSelected, retype, setText } from "./actions.ts";
import { IconPicker } from "./IconPicker.tsx";
import { SHORTCUTS } from "./shortcuts.ts";

const SIDES = { x: "X", y: "Y", width: "W", height: "H" } as const;

function Hints() {
  return (
    <>
      <p class="muted">
        Pick a component to correct it. Drag it to move it, or its corners to resize it.
      </p>
      <dl class="shortcuts">
        {SHORTCUTS.map(([keys, action]) => (
          <div key={keys}>
            <dt>
              <kbd>{keys}</kbd>
            </dt>
            <dd>{action}</dd>
          </div>
        ))}
      </dl>
    </>
  );
}

function Properties({ part }: { part: Part }) {
  const types = [...Object.values(TYPES).flatMap(Object.keys), part.type];
  const options = Object.fromEntries(types.map((type) => [type, titleOf(type)]));
  return (
    <>
      <div class="row">
        <Select
          label="Type"
          value={part.type}
          options={options}
          onPick={(type) => retype(part, type)}
        />
        <Button
          icon={IconPin}
          look="icon"
          label="Pin"
          keys="P"
          pressed={Boolean(part.pinned)}
          onClick={() => change(part.id, { pinned: !part.pinned })}
        />
        <Button icon={IconCopy} look="icon" label="Duplicate" keys="Ctrl D" onClick={duplicate} />
        <Button icon={IconTrash} look="icon" label="Delete" onClick={removeSelected} />
      </div>
      <div class="sides">
        {(Object.keys(SIDES) as (keyof typeof SIDES)[]).map((side) => (
          <label key={side}>
            {SIDES[side]}
            <input
              type="number"
              value={Math.round(part.box[side])}
              onChange={({ currentTarget: { valueAsNumber } }) => {
                if (Math.abs(valueAsNumber) < 65_500)
                  place(part, { ...part.box, [side]: valueAsNumber });
              }}
            />
          </label>
        ))}
      </div>
      {takesText(part.type) && (
        <textarea
          data-content
          aria-label="Text"
          placeholder="Text"
          rows={2}
          maxLength={10_000}
          value={captionOf(part).text ?? ""}
          onInput={(event) => setText(part, event.currentTarget.value)}
        />
      )}
      {isToggle(part.type) && (
        <label class="row">
          <input
            type="checkbox"
            checked={Boolean(part.checked)}
            onChange={() =>
              change(part.id, { checked: !part.checked, picture: undefined, style: undefined })
            }
          />
          On
        </label>
      )}
      {part.type === "icon" && <IconPicker key={part.id} part={part} />}
    </>
  );
}

export function Inspector({ part }: { part?: Part }) {
  return (
    <aside class="inspector" aria-label="Properties">
      <h2 class="caption">{part ? "Component" : "Nothing selected"}</h2>
      {part ? <Properties key={part.id} part={part} /> : <Hints />}
    </aside>
  );
}
