import type { Icon } from "@tabler/icons-preact";
import * as menu from "@zag-js/menu";
import { normalizeProps, useMachine } from "@zag-js/preact";
import { useId } from "preact/hooks";
import { type Look, spelled } from "./controls.tsx";

export type MenuItem = {
  label: string;
  onPick: () => void;
  icon?: Icon;
  /** Shown at the end, such as its keys. */
  hint?: string;
  disabled?: boolean;
};
export type MenuGroup = { title?: string; items: MenuItem[] };

type Options = {
  hasColumns?: boolean;
  /** A menu with no button of its own puts the focus back with this. */
  onClose?: () => void;
};

/** Gives the menu's controller, and its list, to be rendered anywhere. */
export function useMenu(label: string, groups: MenuGroup[], options: Options = {}) {
  const { hasColumns, onClose } = options;
  const service = useMachine(menu.machine, {
    id: useId(),
    "aria-label": label,
    loopFocus: true,
    positioning: { strategy: "fixed", placement: "bottom-start", gutter: 6 },
    onOpenChange: ({ open }) => open || onClose?.(),
    onSelect: ({ value }) => {
      const [group = 0, item = 0] = value.split("-").map(Number);
      const picked = groups[group]?.items[item];
      // After the microtask in which the menu gives the focus back, so that the item may move it
      // on, but before the next key or click.
      queueMicrotask(() => queueMicrotask(() => picked?.onPick()));
    },
  });
  const api = menu.connect(service, normalizeProps);
  const list = (
    <div {...api.getPositionerProps()}>
      <div {...api.getContentProps()} class={`popup ${hasColumns ? "columns" : ""}`}>
        {api.open &&
          groups.map(({ title, items }, g) => (
            // biome-ignore lint/a11y/useSemanticElements: a menu may hold no fieldset
            <div key={g} role="group" aria-label={title}>
              {title && (
                <p class="caption" aria-hidden="true">
                  {title}
                </p>
              )}
              {items.map(({ label, icon: Glyph, hint, disabled }, k) => (
                <div
                  key={label}
                  class="item"
                  {...api.getItemProps({ value: `${g}-${k}`, valueText: label, disabled })}
                >
                  {Glyph && <Glyph size={17} aria-hidden="true" />}
                  <span>{label}</span>
                  {hint && <small aria-hidden="true">{spelled(hint)}</small>}
                </div>
              ))}
            </div>
          ))}
      </div>
    </div>
  );
  return { api, list };
}

type Props = { icon: Icon; label: string; look?: Look; groups: MenuGroup[]; hasColumns?: boolean };

export function Menu({ icon: Glyph, label, look = "plain", groups, hasColumns }: Props) {
  const { api, list } = useMenu(label, groups, { hasColumns });
  return (
    <div class="menu">
      <button {...api.getTriggerProps()} class={`button ${look}`} aria-label={label} title={label}>
        <Glyph size={18} aria-hidden="true" />
        {look !== "icon" && <span>{label}</span>}
      </button>
      {list}
    </div>
  );
}
