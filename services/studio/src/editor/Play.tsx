// The prototype, to click through. Each screen is a step in the browser's history.
import { IconArrowLeft, IconQrcode, IconRefresh, IconX } from "@tabler/icons-preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Screen } from "../drawing/Screen.tsx";
import { screenName } from "../model/names.ts";
import { tree } from "../projects/editing.ts";
import { Button, Select } from "../shared/controls.tsx";
import { go } from "../shared/route.ts";
import { opening } from "./menus.ts";
import { setting } from "./state.ts";

const WHOLE = { minHeight: "var(--height)" };
const HINT = [{ boxShadow: "0 0 0 3px #ea580c" }, { boxShadow: "0 0 0 3px transparent" }];
const HINT_MS = 900;
const LEAST_HEIGHT = 700; // points; a lower window shrinks a screen, and a higher one scrolls it

export function Play({ id, screenId }: { id: string; screenId?: string }) {
  const stage = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 1, height: 1 });
  const { screens } = tree.value;
  const screen = screens.find((own) => own.id === screenId) ?? screens[0];
  const live = useMemo(() => ({ ...setting.value, isLive: true }), [setting.value]);
  const show = (next?: string) => go({ view: "play", id, screen: next });
  const close = () => go({ view: "project", id });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => entry && setRoom(entry.contentRect));
    if (stage.current) observer.observe(stage.current);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(
    () => stage.current?.querySelector<HTMLElement>(".device")?.focus(),
    [screen?.id],
  );
  const follow = ({ target }: Event) => {
    const linked = [...(stage.current?.querySelectorAll<HTMLElement>("[data-link]") ?? [])].filter(
      ({ dataset: { link } }) => link !== screen?.id && screens.some((own) => own.id === link),
    );
    const hit = linked.findLast((element) => element.contains(target as Node));
    const isInput = (target as Element).closest("label, input");
    if (hit && (!isInput || hit.dataset.id !== screen?.id)) show(hit.dataset.link);
    else if (!isInput) for (const element of linked) element.animate(HINT, HINT_MS);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.key === "Escape") close();
    if (event.key === "Enter" && stage.current?.contains(event.target as Node)) follow(event);
  };
  const [width, height] = [Number(screen?.width?.value), Number(screen?.height?.value)];
  const scale = Math.min(room.width / width, room.height / Math.min(height, LEAST_HEIGHT), 1);
  const shownHeight = `${Math.min(height, room.height / scale)}px`;
  const names = Object.fromEntries(screens.map((own) => [own.id, screenName(tree.value, own)]));
  return (
    <main class="play" onKeyDown={onKeyDown}>
      <h1 class="unseen">Playing {names[screen?.id ?? ""]}</h1>
      <div class="row">
        <Button icon={IconArrowLeft} look="icon" label="Back" onClick={() => history.back()} />
        <Button
          icon={IconRefresh}
          look="icon"
          label="Start again"
          onClick={() => show(screens[0]?.id)}
        />
        <Select label="Screen" value={screen?.id ?? ""} options={names} onPick={show} />
        <span class="gap" />
        <Button icon={IconQrcode} label="On a phone" onClick={opening({ name: "share" })} />
        <Button icon={IconX} look="icon" label="Stop playing" keys="Esc" onClick={close} />
      </div>
      <div ref={stage} class="stage">
        {screen && (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the page hears Enter
          <section
            key={screen.id}
            class="device"
            aria-label={names[screen.id]}
            // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls
            tabIndex={0}
            style={{ width, scale: String(scale), "--height": shownHeight }}
            onClick={follow}
          >
            <Screen screen={screen} setting={live} size={WHOLE} />
          </section>
        )}
      </div>
    </main>
  );
}
