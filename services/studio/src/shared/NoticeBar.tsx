import { IconX } from "@tabler/icons-preact";
import type { ComponentChildren } from "preact";
import { Button } from "./controls.tsx";
import { dismiss, notice, tasks } from "./notices.ts";

export function NoticeBar({ children }: { children: ComponentChildren }) {
  const { text, isError, action } = notice.value ?? {};
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div class="notices" role="status">
      {children}
      {tasks.value.map((task) => (
        <div key={task} class="notice waiting">
          <span class="spinner" />
          <p>{task.doing.value}…</p>
          <Button label="Cancel" onClick={task.cancel} />
        </div>
      ))}
      {text && (
        <div class={`notice ${isError ? "error" : ""}`}>
          <p>{text}</p>
          {action && <Button label={action.label} onClick={act} />}
          {isError && <Button icon={IconX} look="icon" label="Dismiss" onClick={dismiss} />}
        </div>
      )}
    </div>
  );
}
