// The types that a graph may have, and what each is given.
import {
  isBar,
  isButton,
  isControl,
  isField,
  isText,
  TYPES,
  titleOf,
} from "../model/vocabulary.ts";
import type { MenuGroup } from "../shared/Menu.tsx";

/** They only arrange what they hold. */
const GROUPS = ["row", "column", "grid"];

export const GRAPH_TYPES = {
  ...TYPES,
  Controls: TYPES.Controls.toSpliced(1, 0, "secondary_button"),
  Containers: [...GROUPS, ...TYPES.Containers],
};

export const canHold = (type: string) => GRAPH_TYPES.Containers.includes(type) || isBar(type);
export const takesText = (type: string) =>
  isText(type) || isControl(type) || ["avatar", "toolbar", "list_item"].includes(type);
export const takesIcon = (type: string) => type === "icon" || isButton(type) || isField(type);

export const firstTextOf = (type: string) =>
  isText(type) || isControl(type) ? titleOf(type) : undefined;

export const typeMenu = (onPick: (type: string) => void): MenuGroup[] =>
  Object.entries(GRAPH_TYPES).map(([title, types]) => ({
    title,
    items: types.map((type) => ({ label: titleOf(type), onPick: () => onPick(type) })),
  }));
