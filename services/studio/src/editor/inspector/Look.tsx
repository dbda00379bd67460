import {
  IconAlignCenter,
  IconAlignLeft,
  IconAlignRight,
  IconBold,
  IconBorderOuter,
  IconBorderRadius,
  IconTextSize,
} from "@tabler/icons-preact";
import type { SurfaceJson, TextStyleJson } from "../../generated/wirelift/v1/design_pb.ts";
import { wordsIn } from "../../model/content.ts";
import type { Draft, Fields } from "../../model/draft.ts";
import { changeTextStyle } from "../../model/styling.ts";
import { FILL, TEXT_STYLES } from "../../model/templates.ts";
import type { Part } from "../../model/tree.ts";
import { titleOf } from "../../model/vocabulary.ts";
import { Button, NumberField, Segments, Select } from "../../shared/controls.tsx";
import { editEach } from "../commands.ts";
import { setting } from "../state.ts";
import { ColorField, Labelled, Section } from "./fields.tsx";

const ALIGNS = [
  { value: "", label: "Align left", icon: IconAlignLeft },
  { value: "center", label: "Align centre", icon: IconAlignCenter },
  { value: "end", label: "Align right", icon: IconAlignRight },
];
const FONTS = ["Roboto", "Open Sans", "Arimo", "Noto Serif", "Roboto Mono"];
const FONT_NAMES = { "": "Inter", ...Object.fromEntries(FONTS.map((font) => [font, font])) };
const [SMALLEST_TYPE, LARGEST_TYPE] = [6, 400]; // points

const wordsId = (draft: Draft, id: string) => wordsIn(draft.part(id))?.id ?? "";

export function Lettering({ words }: { words: Part }) {
  const own = setting.value.styles.textStyles ?? [];
  const standard = TEXT_STYLES.filter(({ name }) => !own.some((style) => style.name === name));
  const styles: TextStyleJson[] = [...own, ...standard].sort(
    (a, b) => Number(a.size) - Number(b.size),
  );
  const names = Object.fromEntries(
    styles.map(({ name = "", size }) => [
      name,
      /\d/.test(name) ? titleOf(name) : `${titleOf(name)}, ${size}`,
    ]),
  );
  const style = styles.find(({ name }) => name === words.textStyle) ?? {};
  const set = (fields: Fields) => editEach((draft, id) => draft.update(wordsId(draft, id), fields));
  const change = (wanted: TextStyleJson, field = "") =>
    editEach((draft, id) => changeTextStyle(draft, wordsId(draft, id), wanted), field);
  const align = (textAlign: string) =>
    editEach((draft, id) => {
      // Words that hug have no room to be aligned in.
      const isInColumn = !draft.element(draft.parentOf(wordsId(draft, id))).stack?.direction;
      draft.update(wordsId(draft, id), ({ width, anchor }) => ({
        textAlign,
        width: isInColumn && !anchor && !width?.mode ? FILL : width,
      }));
    });
  return (
    <Section title="Text">
      <div class="row">
        <Select
          label="Text style"
          value={words.textStyle ?? ""}
          options={names}
          onPick={(textStyle) => set({ textStyle })}
        />
        <Select
          label="Font"
          value={style.font ?? ""}
          options={FONT_NAMES}
          onPick={(font) => change({ font })}
        />
      </div>
      <div class="row">
        <NumberField
          label="Text size"
          sign={IconTextSize}
          most={LARGEST_TYPE}
          value={Number(style.size)}
          onValue={(size) => size >= SMALLEST_TYPE && change({ size }, "size")}
        />
        <Button
          icon={IconBold}
          look="icon"
          label="Bold"
          pressed={Boolean(style.bold)}
          onClick={() => change({ bold: !style.bold })}
        />
        <Segments
          label="Text alignment"
          value={words.textAlign ?? ""}
          options={ALIGNS}
          onPick={align}
        />
      </div>
      <ColorField
        label="Colour"
        name={words.color ?? "text"}
        onSet={(draft, id, color) => draft.update(wordsId(draft, id), { color })}
      />
    </Section>
  );
}

export function IconColor({ part }: { part: Part }) {
  return (
    <Section title="Look">
      <ColorField
        label="Colour"
        name={part.color ?? "text"}
        onSet={(draft, id, color) => draft.update(id, { color })}
      />
    </Section>
  );
}

export function Surface({ part: { surface = {}, type } }: { part: Part }) {
  const set = (draft: Draft, id: string, change: SurfaceJson) =>
    draft.update(id, (old) => ({ surface: { ...old.surface, ...change } }));
  const setStroke = (draft: Draft, id: string, stroke: string) =>
    set(draft, id, {
      stroke,
      strokeWidth: stroke ? draft.element(id).surface?.strokeWidth || 1 : 0,
    });
  return (
    <Section title="Look">
      <ColorField
        label="Fill"
        name={surface.fill}
        isOptional={type !== "screen"}
        onSet={(draft, id, fill) => set(draft, id, { fill, gradient: undefined })}
      />
      {type !== "screen" && (
        <>
          <ColorField label="Outline" name={surface.stroke} isOptional onSet={setStroke} />
          <Labelled label="Corners">
            <NumberField
              label="Corner radius"
              sign={IconBorderRadius}
              value={Number(surface.radius ?? 0)}
              onValue={(radius) => editEach((draft, id) => set(draft, id, { radius }), "radius")}
            />
            {surface.stroke && (
              <NumberField
                label="Outline width"
                sign={IconBorderOuter}
                value={Number(surface.strokeWidth ?? 0)}
                onValue={(strokeWidth) =>
                  editEach((draft, id) => set(draft, id, { strokeWidth }), "stroke")
                }
              />
            )}
          </Labelled>
        </>
      )}
    </Section>
  );
}
