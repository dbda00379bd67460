import { IconX } from "@tabler/icons-preact";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./controls.tsx";

type Props = { title: string; isLarge?: boolean; onClose: () => void; children: ComponentChildren };

/** It is open for as long as it is rendered, and then gives the focus back. */
export function Dialog({ title, isLarge, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const [shown, opener] = [dialog.current, document.activeElement as HTMLElement | null];
    shown?.showModal();
    return () => {
      shown?.close();
      opener?.focus();
    };
  }, []);
  const cancel = (event: Event) => {
    event.preventDefault();
    onClose();
  };
  return (
    <dialog ref={dialog} class={isLarge ? "large" : ""} aria-label={title} onCancel={cancel}>
      <h2>{title}</h2>
      {children}
      <Button icon={IconX} look="icon" label="Close" onClick={onClose} />
    </dialog>
  );
}
