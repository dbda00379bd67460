import { IconIcons } from "@tabler/icons-preact";
import { useState } from "preact/hooks";
import { call } from "../api/server.ts";
import { Artwork } from "../drawing/Artwork.tsx";
import { IconPicker } from "../icons/IconPicker.tsx";
import { Button } from "../shared/controls.tsx";
import { Dialog } from "../shared/Dialog.tsx";
import { useLatest } from "../shared/useLatest.ts";

const COMMON =
  "home search user settings heart bell mail plus arrow-left menu-2 shopping-cart send".split(" ");

type Props = { label: string; icon: string; onPick: (icon: string) => void };

/** Shows an icon, and opens the picker for another. */
export function IconChoice({ label, icon, onPick }: Props) {
  const [isOpen, setOpen] = useState(false);
  const { value: shapes, isStale } = useLatest(
    async (options) =>
      icon
        ? (await call("IconService/GetIcons", { names: [icon] }, options)).icons?.[0]?.shapes
        : undefined,
    [icon],
  );
  const pick = (name = "") => {
    setOpen(false);
    onPick(name);
  };
  return (
    <>
      <button
        type="button"
        class={`button icon icon-choice ${icon ? "" : "muted"}`}
        aria-label={`${label}: ${icon || "none"}`}
        title={icon || "Choose an icon"}
        onClick={() => setOpen(true)}
      >
        {shapes && !isStale ? (
          <Artwork drawing={{ shapes }} aria-hidden="true" />
        ) : (
          <IconIcons size={18} aria-hidden="true" />
        )}
      </button>
      {isOpen && (
        <Dialog title={label} onClose={() => setOpen(false)}>
          <IconPicker names={COMMON} chosen={icon} onPick={({ name }) => pick(name)} />
          {icon && <Button look="outline" label="No icon" onClick={() => pick()} />}
        </Dialog>
      )}
    </>
  );
}
