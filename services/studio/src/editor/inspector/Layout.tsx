// A part's size and place, and how it places its children. All numbers are in points.
import {
  IconArrowDown,
  IconArrowRight,
  IconBoxAlignBottom,
  IconBoxAlignLeft,
  IconBoxAlignRight,
  IconBoxAlignTop,
  IconLayoutAlignBottom,
  IconLayoutAlignCenter,
  IconLayoutAlignLeft,
  IconLayoutAlignMiddle,
  IconLayoutAlignRight,
  IconLayoutAlignTop,
  IconLayoutGrid,
  IconSpacingHorizontal,
  IconSpacingVertical,
  IconTextWrap,
} from "@tabler/icons-preact";
import type { EdgesJson, StackJson } from "../../generated/wirelift/v1/design_pb.ts";
import { alignInColumn, float } from "../../model/arranging.ts";
import { FILL, fixed } from "../../model/templates.ts";
import { type Part, parentOf } from "../../model/tree.ts";
import { tree } from "../../projects/editing.ts";
import { Check, NumberField, Segments, Select } from "../../shared/controls.tsx";
import { layoutCount, measure } from "../board/camera.ts";
import { editEach } from "../commands.ts";
import { Labelled, Section } from "./fields.tsx";

const MODES = { "": "Hug", fill: "Fill", fixed: "Fixed" };
const SIDES = [
  ["top", IconBoxAlignTop],
  ["bottom", IconBoxAlignBottom],
  ["left", IconBoxAlignLeft],
  ["right", IconBoxAlignRight],
] as const;
const DIRECTIONS = [
  { value: "", label: "Column", icon: IconArrowDown },
  { value: "row", label: "Row", icon: IconArrowRight },
  { value: "wrap", label: "Row that wraps", icon: IconTextWrap },
  { value: "grid", label: "Grid", icon: IconLayoutGrid },
];
const ACROSS = [
  { value: "", label: "Left", icon: IconLayoutAlignLeft },
  { value: "center", label: "Centre", icon: IconLayoutAlignCenter },
  { value: "end", label: "Right", icon: IconLayoutAlignRight },
];
const DOWN = [
  { value: "", label: "Top", icon: IconLayoutAlignTop },
  { value: "center", label: "Middle", icon: IconLayoutAlignMiddle },
  { value: "end", label: "Bottom", icon: IconLayoutAlignBottom },
];
const DOCKS = { "": "Scrolls", top: "Stays at the top", bottom: "Stays at the bottom" };
const MOST_COLUMNS = 24;
const LEAST_SCREEN = 8;

type EdgesProps = {
  label: string;
  edges?: EdgesJson;
  least?: number;
  onSide: (side: string, value: number) => void;
};

function Edges({ label, edges = {}, least, onSide }: EdgesProps) {
  return (
    <Labelled label={label}>
      <div class="pairs">
        {SIDES.map(([side, icon]) => (
          <NumberField
            key={side}
            label={`${label}, ${side}`}
            sign={icon}
            least={least}
            value={Number(edges[side] ?? 0)}
            onValue={(value) => onSide(side, value)}
          />
        ))}
      </div>
    </Labelled>
  );
}

export function Size({ part }: { part: Part }) {
  layoutCount.value;
  const [box, isScreen] = [measure(part.id), part.type === "screen"];
  return (["width", "height"] as const).map((side) => {
    const label = side === "width" ? "Width" : "Height";
    const { mode = "", value } = part[side] ?? {};
    const setMode = (wanted: string) =>
      editEach((draft, id) => {
        const now = fixed(Math.round(measure(id)?.[side] ?? 1));
        draft.update(id, {
          [side]: { fill: FILL, fixed: now }[wanted],
          ...(side === "height" && { ratio: 0 }),
        });
      });
    const setSize = (points: number) =>
      editEach((draft, id) => draft.update(id, { [side]: fixed(points) }), side);
    return (
      <Labelled key={side} label={label}>
        <NumberField
          label={label}
          least={isScreen ? LEAST_SCREEN : 1}
          value={mode === "fixed" ? Number(value ?? 0) : box?.[side]}
          onValue={setSize}
        />
        {!isScreen && (
          <Select label={`${label} mode`} value={mode} options={MODES} onPick={setMode} />
        )}
      </Labelled>
    );
  });
}

export function Place({ part }: { part: Part }) {
  const parent = parentOf(tree.value, part.id);
  const setFloating = (isOn: boolean) =>
    editEach((draft, id) => {
      const [box, outer] = [measure(id), measure(draft.parentOf(id))];
      if (!isOn) draft.update(id, { anchor: undefined, margin: {} });
      else if (box && outer) float(draft, id, { ...box, x: box.x - outer.x, y: box.y - outer.y });
    });
  const setMargin = (side: string, value: number) =>
    editEach(
      (draft, id) =>
        draft.update(id, ({ margin, anchor }) => ({
          margin: { ...margin, [side]: anchor ? value : Math.max(value, 0) },
        })),
      `margin ${side}`,
    );
  const isInColumn = !part.anchor && !parent?.stack?.direction;
  const canAlign = isInColumn && (part.width?.mode !== "fill" || part.width.most);
  return (
    <Section title="Size and place">
      <Size part={part} />
      {canAlign && (
        <Labelled label="Place">
          <Segments
            label="Place"
            value={parent?.stack?.align ?? ""}
            options={ACROSS}
            onPick={(value) => editEach((draft, id) => alignInColumn(draft, id, value))}
          />
        </Labelled>
      )}
      <Edges
        label="Margin"
        edges={part.margin}
        least={part.anchor ? -10_000 : 0}
        onSide={setMargin}
      />
      {parent?.type === "screen" && isInColumn && (
        <Labelled label="In play">
          <Select
            label="In play"
            value={part.dock ?? ""}
            options={DOCKS}
            onPick={(dock) => editEach((draft, id) => draft.update(id, { dock }))}
          />
        </Labelled>
      )}
      <Check label="Floats over the rest" isOn={Boolean(part.anchor)} onSet={setFloating} />
    </Section>
  );
}

export function Stack({ part: { stack = {} } }: { part: Part }) {
  const set = (change: StackJson | ((old: StackJson) => StackJson), field = "") =>
    editEach(
      (draft, id) =>
        draft.update(id, ({ stack: old = {} }) => ({
          stack: { ...old, ...(typeof change === "function" ? change(old) : change) },
        })),
      field,
    );
  const setDirection = (way: string) =>
    set(({ gap, lineGap, columns }) => ({
      direction: way === "wrap" ? "row" : way,
      wrap: way === "wrap",
      lineGap: lineGap || gap,
      columns: way === "grid" ? columns || 2 : 0,
    }));
  const [isRow, isGrid] = [stack.direction === "row", stack.direction === "grid"];
  const spread = {
    value: "between",
    label: "Spread",
    icon: isRow ? IconSpacingHorizontal : IconSpacingVertical,
  };
  return (
    <Section title="Its children">
      <Segments
        label="Direction"
        value={isRow && stack.wrap ? "wrap" : (stack.direction ?? "")}
        options={DIRECTIONS}
        onPick={setDirection}
      />
      {isGrid ? (
        <Labelled label="Columns">
          <NumberField
            label="Columns"
            least={1}
            most={MOST_COLUMNS}
            placeholder="As many as fit"
            value={stack.leastColumn ? undefined : stack.columns}
            onValue={(count) => set({ columns: Math.round(count), leastColumn: 0 }, "columns")}
          />
        </Labelled>
      ) : (
        <Labelled label={isRow ? "Across" : "Down"}>
          <Segments
            label="Along the stack"
            value={stack.justify ?? ""}
            options={[...(isRow ? ACROSS : DOWN), spread]}
            onPick={(justify) => set({ justify })}
          />
        </Labelled>
      )}
      <Labelled label={stack.direction ? "Down" : "Across"}>
        <Segments
          label="Across the stack"
          value={stack.align ?? ""}
          options={stack.direction ? DOWN : ACROSS}
          onPick={(align) => set({ align })}
        />
      </Labelled>
      <Labelled label="Gap">
        <NumberField
          label="Gap"
          sign={stack.direction ? IconSpacingHorizontal : IconSpacingVertical}
          value={Number(stack.gap ?? 0)}
          onValue={(gap) => set({ gap }, "gap")}
        />
        {(isGrid || (isRow && stack.wrap)) && (
          <NumberField
            label="Gap between lines"
            sign={IconSpacingVertical}
            value={Number(stack.lineGap ?? 0)}
            onValue={(lineGap) => set({ lineGap }, "line gap")}
          />
        )}
      </Labelled>
      <Edges
        label="Padding"
        edges={stack.padding}
        onSide={(side, value) =>
          set(({ padding }) => ({ padding: { ...padding, [side]: value } }), `padding ${side}`)
        }
      />
    </Section>
  );
}
