import { TYPES, titleOf } from "../model/vocabulary.ts";
import type { MenuGroup } from "./Menu.tsx";

/** Every type of component, for a menu with columns. */
export const typeGroups = (onPick: (type: string) => void): MenuGroup[] =>
  Object.entries(TYPES).map(([title, types]) => ({
    title,
    items: types.map((type) => ({ label: titleOf(type), onPick: () => onPick(type) })),
  }));
