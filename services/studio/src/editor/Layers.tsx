import { IconArrowRight, IconChevronDown, IconChevronRight } from "@tabler/icons-preact";
import { memo } from "preact/compat";
import { useEffect } from "preact/hooks";
import { contentOf, kindOf, screenName } from "../model/names.ts";
import { type Part, pathTo } from "../model/tree.ts";
import { isControl } from "../model/vocabulary.ts";
import { tree } from "../projects/editing.ts";
import { reveal } from "./board/camera.ts";
import { selectParent } from "./commands.ts";
import { currentScreen, hoveredId, select, selection, toggleSelected } from "./state.ts";

type RowProps = {
  part: Part;
  level: number;
  title?: string;
  isOpen?: boolean;
  isSelected: boolean;
};

const rowId = (id: string) => `layer-${encodeURIComponent(id)}`;

function pick(id: string | undefined, isAdding: boolean) {
  if (!id) return;
  if (isAdding) toggleSelected(id);
  else select([id]);
  reveal(id);
}

const Row = memo(function Row({ part, level, title, isOpen, isSelected }: RowProps) {
  const Chevron = isOpen ? IconChevronDown : IconChevronRight;
  const hover = (id?: string) => () => {
    hoveredId.value = id;
  };
  return (
    // biome-ignore lint/a11y/useFocusableInteractive lint/a11y/useKeyWithClickEvents: the tree has the focus and the keys
    <div
      id={rowId(part.id)}
      role="treeitem"
      aria-level={level}
      aria-selected={isSelected}
      aria-expanded={isOpen}
      style={{ paddingLeft: 6 + 12 * Math.min(level - 1, 10) + (title ? 0 : 10) }}
      onClick={(event) => pick(part.id, event.shiftKey || event.ctrlKey || event.metaKey)}
      onPointerEnter={hover(part.id)}
      onPointerLeave={hover()}
    >
      {title && <Chevron size={14} aria-hidden="true" />}
      {title ? <b>{title}</b> : <span class="muted">{kindOf(part)} </span>}
      <span class="said">{title ? "" : contentOf(part)}</span>
      {part.doubtful && <span class="dot" role="img" aria-label="doubtful" />}
      {part.link && <IconArrowRight size={14} role="img" aria-label="linked" />}
    </div>
  );
});

/** The current screen is open, and so is a control that holds the selection. */
export function Layers() {
  const [now, chosen, screen] = [tree.value, selection.value, currentScreen.value];
  const holders = chosen.flatMap(({ id }) => pathTo(now, id));
  const rowsOf = (part: Part, level: number): RowProps[] => {
    const children = part.children?.filter(({ type }) => type !== "mark") ?? [];
    const isOpen = level === 1 ? part === screen : !isControl(part.type) || holders.includes(part);
    const title = level === 1 ? screenName(now, part) : undefined;
    const own = {
      part,
      level,
      title,
      isSelected: chosen.includes(part),
      isOpen: children.length ? isOpen : undefined,
    };
    return [own, ...(isOpen ? children.flatMap((child) => rowsOf(child, level + 1)) : [])];
  };
  const rows = now.screens.flatMap((own) => rowsOf(own, 1));
  const active = chosen.at(-1)?.id;
  useEffect(() => {
    if (active) document.getElementById(rowId(active))?.scrollIntoView({ block: "nearest" });
  }, [active]);
  const onKeyDown = (event: KeyboardEvent) => {
    const at = rows.findIndex(({ part }) => part.id === active);
    const places = {
      ArrowDown: at + 1,
      ArrowRight: at + 1,
      ArrowUp: at - 1,
      Home: 0,
      End: rows.length - 1,
    };
    if (event.key === "ArrowLeft") selectParent();
    else if (event.key in places)
      pick(rows[places[event.key as keyof typeof places]]?.part.id, event.shiftKey);
    else return;
    event.preventDefault();
  };
  return (
    <div
      class="layers"
      role="tree"
      aria-label="Layers"
      aria-multiselectable="true"
      aria-activedescendant={active && rowId(active)}
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      {rows.map((row) => (
        <Row key={row.part.id} {...row} />
      ))}
    </div>
  );
}
