// What is drawn over the screens: titles, links, the selection and its handles, and drags.
import { IconArrowRight, IconArrowsMove } from "@tabler/icons-preact";
import { colorVariables } from "../../drawing/css.ts";
import { PartView } from "../../drawing/PartView.tsx";
import { around, type Box } from "../../model/geometry.ts";
import { screenName } from "../../model/names.ts";
import { tree } from "../../projects/editing.ts";
import { hoveredId, isReviewing, selection, setting, typingId } from "../state.ts";
import { layoutCount, measure, measureAll } from "./camera.ts";
import { dragShown } from "./drags.ts";
import { Arrows, Links } from "./Links.tsx";
import { WordsEditor } from "./WordsEditor.tsx";

const WHOLE = { width: "100%", height: "100%" };

const placed = ({ x, y, width, height }: Box) => ({ translate: `${x}px ${y}px`, width, height });

function Outline({ kind, box }: { kind: string; box?: Box }) {
  return box ? <div class={kind} style={placed(box)} /> : null;
}

function Titles() {
  layoutCount.value;
  return tree.peek().screens.map((screen) => {
    const box = measure(screen.id);
    const isSelected = selection.value.includes(screen);
    return (
      box && (
        <div key={screen.id} class="title" style={placed({ ...box, height: 0 })}>
          <span data-title={screen.id} data-selected={isSelected} dir="auto">
            {screenName(tree.peek(), screen)}
          </span>
        </div>
      )
    );
  });
}

function Hover() {
  layoutCount.value;
  return <Outline kind="hovered" box={measure(hoveredId.value ?? "")} />;
}

function Selection() {
  layoutCount.value;
  const boxes = measureAll(selection.value.map(({ id }) => id));
  const [box] = boxes;
  const hasHandles = box && !isReviewing.value && !typingId.value;
  return (
    <>
      {boxes.map((own, k) => (
        <Outline key={k} kind={isReviewing.value ? "spotlit" : "selected"} box={own} />
      ))}
      {hasHandles && (
        <div class="handles" style={placed(around(boxes))}>
          <span data-handle="move" class="knob">
            <IconArrowsMove size={14} />
          </span>
          {boxes.length === 1 && (
            <>
              {["e", "s", "se"].map((sides) => (
                <span key={sides} data-handle={sides} />
              ))}
              <span data-handle="link" class="knob" title="Drag to a screen to link to it">
                <IconArrowRight size={13} stroke={2.5} />
              </span>
              <span class="size">
                {Math.round(box.width)} × {Math.round(box.height)}
              </span>
            </>
          )}
        </div>
      )}
    </>
  );
}

function Dragged() {
  if (!dragShown.value) return null;
  const { ghosts, lines, guides, target, marquee, arrow } = dragShown.value;
  return (
    <div class="dragged">
      <Outline kind="target" box={target} />
      <Outline kind="marquee" box={marquee} />
      {ghosts?.map(({ part, box }) => (
        <div key={part.id} class="ghost" style={placed(box)}>
          <div class="drawn" style={{ ...colorVariables(setting.value.styles), ...WHOLE }}>
            <PartView part={part} setting={setting.value} css={WHOLE} />
          </div>
        </div>
      ))}
      {lines?.map((box, k) => (
        <Outline key={k} kind="line" box={box} />
      ))}
      {guides?.map((box, k) => (
        <Outline key={k} kind="guide" box={box} />
      ))}
      {arrow && <Arrows arrows={[{ from: arrow[0], to: arrow[1], isBold: true }]} />}
    </div>
  );
}

export function Overlay() {
  return (
    <div class="overlay">
      <div aria-hidden="true">
        <Links />
        <Titles />
        <Hover />
        <Selection />
        <Dragged />
      </div>
      {typingId.value && <WordsEditor key={typingId.value} id={typingId.value} />}
    </div>
  );
}
