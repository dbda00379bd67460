// What a part says, shows and leads to.
import { IconPhotoUp } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { toBase64 } from "../../api/client.ts";
import { holdPictures } from "../../drawing/pictures.ts";
import { IconPicker } from "../../icons/IconPicker.tsx";
import { LONGEST_WORDS, setChecked, setIcon, takesWords, wordsIn } from "../../model/content.ts";
import { inHex } from "../../model/ids.ts";
import { screenName } from "../../model/names.ts";
import { frameOf } from "../../model/originals.ts";
import { setEmphasis } from "../../model/styling.ts";
import type { Part } from "../../model/tree.ts";
import { isPicture, isToggle } from "../../model/vocabulary.ts";
import { edit, tree } from "../../projects/editing.ts";
import { Button, Check, FilePicker, Segments, Select } from "../../shared/controls.tsx";
import { attempt } from "../../shared/notices.ts";
import { editEach, finishWords, typeWords } from "../commands.ts";
import { loaded } from "../originals/loading.ts";
import { currentScreen } from "../state.ts";
import { Labelled } from "./fields.tsx";

const LARGEST_PICTURE = 1600; // pixels on its longer side
const MOST_READINGS = 3;
const EMPHASES = [
  { value: "primary", label: "Primary" },
  { value: "secondary", label: "Secondary" },
];

const seenOf = (id: string) =>
  loaded(frameOf(tree.value, currentScreen.value?.id)?.original).seen.get(id);

function Words({ part }: { part: Part }) {
  const [typed, setTyped] = useState<string>();
  const words = wordsIn(part);
  const readings =
    seenOf(words?.id ?? "")?.readings?.filter(({ text }) => text !== words?.text) ?? [];
  return (
    <>
      <textarea
        maxLength={LONGEST_WORDS}
        aria-label="Words"
        placeholder={words?.ink ? "Type what it says" : "No words"}
        dir="auto"
        rows={2}
        value={typed ?? words?.text ?? ""}
        onInput={({ currentTarget: { value } }) => {
          setTyped(value);
          typeWords(part.id, value);
        }}
        onBlur={() => {
          if (typed !== undefined) finishWords(part.id, typed);
          setTyped(undefined);
        }}
      />
      {readings.length > 0 && (
        <fieldset class="row wrapping readings" aria-label="Other readings">
          {readings.slice(0, MOST_READINGS).map(({ text = "" }) => (
            <Button
              key={text}
              look="outline"
              label={text}
              onClick={() => finishWords(part.id, text)}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}

/** As a PNG or JPEG file of a size that suits a screen. */
async function pictureOf(file: File) {
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`This browser can't open ${file.name}.`);
  });
  const scale = Math.min(LARGEST_PICTURE / Math.max(bitmap.width, bitmap.height), 1);
  const canvas = new OffscreenCanvas(
    Math.ceil(bitmap.width * scale),
    Math.ceil(bitmap.height * scale),
  );
  canvas.getContext("2d")?.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  const blob = await canvas.convertToBlob({
    type: file.type === "image/jpeg" ? file.type : "image/png",
  });
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  return { hash: inHex(digest.slice(0, 8)), content: await toBase64(blob) };
}

function Picture({ part: { id, picture } }: { part: Part }) {
  const choose = ([file]: File[]) =>
    file &&
    attempt("Opening the picture", async () => {
      const own = await pictureOf(file);
      holdPictures([own]);
      edit((draft) => draft.update(id, { picture: own.hash, ink: [] }));
    });
  return (
    <div class="row">
      {isSecureContext && (
        <FilePicker
          icon={IconPhotoUp}
          label="Choose a picture"
          look="outline"
          input={{ accept: "image/*" }}
          onFiles={choose}
        />
      )}
      {picture && (
        <Button label="Clear" onClick={() => edit((draft) => draft.update(id, { picture: "" }))} />
      )}
    </div>
  );
}

export function LinkField({ part }: { part: Part }) {
  const others = tree.value.screens.filter((screen) => screen !== currentScreen.value);
  const names = Object.fromEntries(
    others.map((screen) => [screen.id, screenName(tree.value, screen)]),
  );
  const value = others.find(({ id }) => id === part.link)?.id ?? "";
  const link = (screen: string) => editEach((draft, id) => draft.update(id, { link: screen }));
  return (
    <Labelled label="Leads to">
      <Select
        label="Leads to"
        value={value}
        options={{ "": "Nowhere", Screens: names }}
        onPick={link}
      />
    </Labelled>
  );
}

export function Content({ part, isAlone }: { part: Part; isAlone: boolean }) {
  const guesses = part.type === "icon" ? (seenOf(part.id)?.alternatives ?? []) : [];
  const [first] = useState(part.icon);
  const names = [first, ...guesses.map(({ name }) => name)].flatMap((name) => name ?? []);
  return (
    <section aria-label="Content">
      {isAlone && takesWords(part) && <Words part={part} />}
      {part.type === "icon" && (
        <IconPicker
          names={names}
          chosen={part.icon}
          onPick={(match) =>
            editEach((draft, id) => draft.element(id).type === "icon" && setIcon(draft, id, match))
          }
        />
      )}
      {isAlone && isPicture(part.type) && <Picture part={part} />}
      {part.type === "button" && (
        <Segments
          label="Emphasis"
          value={part.emphasis}
          options={EMPHASES}
          onPick={(value) =>
            editEach(
              (draft, id) => draft.element(id).type === "button" && setEmphasis(draft, id, value),
            )
          }
        />
      )}
      {isToggle(part.type) && (
        <Check
          label="It is on"
          isOn={Boolean(part.checked)}
          onSet={(isOn) => editEach((draft, id) => setChecked(draft, id, isOn))}
        />
      )}
      <LinkField part={part} />
    </section>
  );
}
