import { Keys } from "../shared/controls.tsx";
import { Dialog } from "../shared/Dialog.tsx";
import { KEYS } from "./shortcuts.ts";

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      {Object.entries(KEYS).map(([title, rows]) => (
        <section key={title}>
          <h3 class="caption">{title}</h3>
          <Keys rows={rows} />
        </section>
      ))}
    </Dialog>
  );
}
