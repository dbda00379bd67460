// What each kind of drag does. Nothing but a resize is edited before the drop.
import { signal } from "@preact/signals";
import { drop, float, shift } from "../../model/arranging.ts";
import { type Drop, dropAt } from "../../model/dropping.ts";
import {
  around,
  type Box,
  between,
  centre,
  contains,
  encloses,
  grown,
  meets,
  moved,
  type Point,
  right,
} from "../../model/geometry.ts";
import { freshId } from "../../model/ids.ts";
import { nearest, snapped } from "../../model/snapping.ts";
import { FILL, fixed } from "../../model/templates.ts";
import { type Part, parentOf, pathTo } from "../../model/tree.ts";
import { isControl, isText } from "../../model/vocabulary.ts";
import { edit, endRun, tree, undo } from "../../projects/editing.ts";
import { select, selected } from "../state.ts";
import { camera, measure, measureAll } from "./camera.ts";
import { isBackdrop } from "./picking.ts";

export type Drag = {
  /** `isFree` turns snapping off. */
  move: (point: Point, isFree: boolean) => void;
  end?: () => void;
  cancel?: () => void;
};

/** What the drag in progress shows. */
export const dragShown = signal<{
  ghosts?: { part: Part; box: Box }[];
  lines?: Box[];
  guides?: Box[];
  target?: Box;
  marquee?: Box;
  arrow?: [Box, Box];
}>();

const SNAP_PIXELS = 6;
const LEAST_SIDE = 1; // points

const reach = (isFree: boolean) => (isFree ? 0 : SNAP_PIXELS / camera.peek().zoom);
const offset = (from: Point, to: Point) => ({ x: to.x - from.x, y: to.y - from.y });

/** Nothing moves while it is dragged, so each box is measured once. */
function measurer() {
  const boxes = new Map<string, Box | undefined>();
  const boxOf = (id: string) => {
    if (!boxes.has(id)) boxes.set(id, measure(id));
    return boxes.get(id);
  };
  const screenAt = (point: Point) =>
    tree.peek().screens.find(({ id }) => {
      const box = boxOf(id);
      return box && contains(box, point);
    });
  const ghostsOf = (parts: Part[], by: Point) =>
    parts.flatMap((part) => {
      const box = boxOf(part.id);
      return box ? [{ part, box: moved(box, by) }] : [];
    });
  return { boxOf, screenAt, ghostsOf };
}

function movingStacked(parts: Part[], start: Point): Drag {
  const { boxOf, screenAt, ghostsOf } = measurer();
  const ids = parts.map(({ id }) => id);
  const home = around(measureAll(ids));
  let target: Drop | undefined;
  return {
    move(point) {
      // Over its own place it stays as it is, so a slip of the hand changes nothing.
      const screen = parts.length === 1 && contains(home, point) ? undefined : screenAt(point);
      const found = screen && dropAt(screen, boxOf, point, parts);
      target = found;
      const ghosts = ghostsOf(parts, offset(start, point));
      dragShown.value = {
        ghosts,
        lines: found && [found.line],
        target: found && boxOf(found.parent),
      };
    },
    end: () => edit((draft) => target && drop(draft, ids, target)),
  };
}

function movingFloats(parts: Part[], start: Point): Drag {
  const { boxOf, screenAt, ghostsOf } = measurer();
  const ids = parts.map(({ id }) => id);
  const [whole, path] = [around(measureAll(ids)), pathTo(tree.peek(), ids[0] ?? "")];
  const parent = path.at(-2);
  const neighbours = [parent, ...(parent?.children ?? [])].flatMap((p) =>
    p && !ids.includes(p.id) ? p.id : [],
  );
  const others = measureAll(neighbours);
  let [by, screen] = [{ x: 0, y: 0 }, path[0]];
  return {
    move(point, isFree) {
      const free = offset(start, point);
      const snap = snapped(moved(whole, free), others, reach(isFree));
      by = { x: Math.round(free.x + snap.by.x), y: Math.round(free.y + snap.by.y) };
      screen = screenAt(point);
      dragShown.value = { ghosts: ghostsOf(parts, by), guides: snap.guides };
    },
    end: () =>
      edit((draft) => {
        const corner = screen && boxOf(screen.id);
        if (!screen || !corner) return;
        for (const { part, box } of ghostsOf(parts, by)) {
          if (pathTo(tree.peek(), part.id)[0]?.id === screen.id) shift(draft, part.id, by);
          else {
            drop(draft, [part.id], { parent: screen.id });
            float(draft, part.id, { ...box, ...offset(corner, box) });
          }
        }
      }),
  };
}

function movingScreens(screens: Part[]): Drag {
  const { boxOf, screenAt } = measurer();
  const others = tree.peek().screens.filter((screen) => !screens.includes(screen));
  let target: Drop | undefined;
  return {
    move(point) {
      // A title is dragged at the height of the titles.
      const over = screenAt(point) ?? screenAt({ ...point, y: point.y + 8 * reach(false) });
      const box = over && others.includes(over) ? boxOf(over.id) : undefined;
      const isBefore = box && point.x < centre(box).x;
      target = over &&
        box && { parent: "", before: others[others.indexOf(over) + (isBefore ? 0 : 1)]?.id };
      const edge = box && grown(box, 4 * reach(false), 0);
      dragShown.value = {
        lines: edge && [{ ...edge, x: isBefore ? edge.x : right(edge), width: 0 }],
      };
    },
    end: () =>
      edit(
        (draft) =>
          target &&
          drop(
            draft,
            screens.map(({ id }) => id),
            target,
          ),
      ),
  };
}

export function moving(parts: Part[], start: Point): Drag {
  const screens = parts.filter(({ type }) => type === "screen");
  if (screens.length) return movingScreens(screens);
  return (parts.every(({ anchor }) => anchor) ? movingFloats : movingStacked)(parts, start);
}

/** `sides` has "e" for its width and "s" for its height. As wide as a column is, it fills that. */
export function resizing(part: Part, sides: string, start: Point): Drag {
  const [box, parent, run] = [measure(part.id), parentOf(tree.peek(), part.id), freshId()];
  const siblings = (parent?.children ?? tree.peek().screens).filter((other) => other !== part);
  const others = measureAll(siblings.map(({ id }) => id));
  const { left = 0, right = 0 } = parent?.stack?.padding ?? {};
  const isInColumn = parent && !parent.stack?.direction && !part.anchor;
  const room = isInColumn
    ? (measure(parent.id)?.width ?? 0) - Number(left) - Number(right)
    : Infinity;
  const before = tree.peek();
  return {
    move(point, isFree) {
      if (!box) return;
      const side = (wanted: number, stops: number[]) =>
        Math.max(Math.round(nearest(wanted, stops, reach(isFree)) ?? wanted), LEAST_SIDE);
      const by = offset(start, point);
      const width = side(box.width + by.x, [room, ...others.map(({ width }) => width)]);
      const height = side(
        box.height + by.y,
        others.map(({ height }) => height),
      );
      const holds = parent && (part.children?.length || isText(part.type) || isControl(part.type));
      const isSquare = part.type === "icon" || part.type === "avatar";
      const square = fixed(sides.includes("e") ? width : height);
      const sizes = {
        ...(sides.includes("e") && { width: width >= Math.round(room) ? FILL : fixed(width) }),
        ...(sides.includes("s") && { height: holds ? { least: height } : fixed(height), ratio: 0 }),
      };
      edit(
        (draft) => draft.update(part.id, isSquare ? { width: square, height: square } : sizes),
        run,
      );
    },
    end: endRun,
    cancel: () => tree.peek().parts.get(part.id) !== before.parts.get(part.id) && undo(),
  };
}

/** Dropped on no screen, it takes the link away. */
export function linking(part: Part): Drag {
  const { boxOf, screenAt } = measurer();
  const [own] = pathTo(tree.peek(), part.id);
  let screen: Part | undefined;
  return {
    move(point) {
      screen = screenAt(point);
      const [from, target] = [
        boxOf(part.id),
        screen && screen !== own ? boxOf(screen.id) : undefined,
      ];
      dragShown.value = { target, arrow: from && [from, { ...point, width: 0, height: 0 }] };
    },
    end: () => screen !== own && edit((draft) => draft.update(part.id, { link: screen?.id })),
  };
}

export function selecting(start: Point, isAdding: boolean): Drag {
  const { boxOf } = measurer();
  const before = selected();
  return {
    move(point) {
      const marquee = between(start, point);
      const caught = (part: Part): string[] => {
        const box = boxOf(part.id);
        if (!box || !meets(box, marquee) || part.anchor?.behind) return [];
        const isWhole = isControl(part.type) || !(part.children?.length || isBackdrop(part));
        const isTaken = isWhole || (encloses(marquee, box) && part.type !== "group");
        return isTaken ? [part.id] : (part.children ?? []).flatMap(caught);
      };
      select([...(isAdding ? before : []), ...tree.peek().screens.flatMap(caught)]);
      dragShown.value = { marquee };
    },
    cancel: () => select(before),
  };
}
