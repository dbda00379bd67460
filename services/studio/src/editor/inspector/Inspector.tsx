// Shows the first selected part. What is changed here changes in all that are selected.
import { IconDots } from "@tabler/icons-preact";
import { Fragment } from "preact";
import { retype, wordsIn } from "../../model/content.ts";
import { counted, nameOf, screenName } from "../../model/names.ts";
import { type Part, parentOf } from "../../model/tree.ts";
import { isLeaf } from "../../model/vocabulary.ts";
import { tree } from "../../projects/editing.ts";
import { Menu } from "../../shared/Menu.tsx";
import { editEach } from "../commands.ts";
import { editGroups } from "../menus.ts";
import { select, selection } from "../state.ts";
import { Content, LinkField } from "./Content.tsx";
import { Labelled } from "./fields.tsx";
import { Place, Size, Stack } from "./Layout.tsx";
import { IconColor, Lettering, Surface } from "./Look.tsx";
import { Notes, Overview } from "./Overview.tsx";
import { TypeSelect } from "./TypeSelect.tsx";

function ScreenFields({ screen }: { screen: Part }) {
  const rename = (name: string) => editEach((draft, id) => draft.update(id, { name }), "name");
  return (
    <>
      <section aria-label="Screen">
        <Labelled label="Name">
          <input
            aria-label="Screen name"
            placeholder={screenName(tree.value, screen)}
            maxLength={200}
            value={screen.name ?? ""}
            onInput={(event) => rename(event.currentTarget.value)}
          />
        </Labelled>
        <Size part={screen} />
        <LinkField part={screen} />
      </section>
      <Stack part={screen} />
      <Surface part={screen} />
      <Notes screen={screen.id} />
    </>
  );
}

function PartFields({ part, isAlone }: { part: Part; isAlone: boolean }) {
  const words = wordsIn(part);
  return (
    <>
      <Content part={part} isAlone={isAlone} />
      {words?.text && <Lettering words={words} />}
      {!isLeaf(part.type) && Boolean(part.children?.length) && <Stack part={part} />}
      <Place part={part} />
      {part.type === "icon" ? <IconColor part={part} /> : words !== part && <Surface part={part} />}
    </>
  );
}

export function Inspector() {
  const chosen = selection.value;
  const [part] = chosen;
  const isScreen = part?.type === "screen";
  const parent = part && parentOf(tree.value, part.id);
  // Fields for screens and fields for parts can't serve both at once.
  const isMixed = chosen.some(({ type }) => (type === "screen") !== isScreen);
  return (
    <aside class="panel right inspector" aria-label="Inspector">
      {part ? (
        <>
          <div class="row head">
            <h2 class={chosen.length > 1 || isScreen ? "" : "unseen"} aria-live="polite">
              {chosen.length > 1
                ? counted(chosen.length, isScreen ? "screen" : "part")
                : nameOf(tree.value, part)}
            </h2>
            {!isScreen && (
              <TypeSelect
                type={part.type}
                onPick={(type) => editEach((draft, id) => retype(draft, id, type))}
              />
            )}
            <Menu icon={IconDots} look="icon" label="Edit" groups={editGroups()} />
          </div>
          {parent && (
            <button type="button" class="holder" onClick={() => select([parent.id])}>
              In {nameOf(tree.value, parent)}
            </button>
          )}
          <Fragment key={part.id}>
            {!isMixed &&
              (isScreen ? (
                <ScreenFields screen={part} />
              ) : (
                <PartFields part={part} isAlone={chosen.length === 1} />
              ))}
          </Fragment>
        </>
      ) : (
        <Overview />
      )}
    </aside>
  );
}
