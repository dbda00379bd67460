import { memo } from "preact/compat";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { DesignJson, ElementJson } from "../generated/wirelift/v1/design_pb.ts";
import type { Part } from "../model/tree.ts";
import { type Css, colorVariables, px } from "./css.ts";
import { PartView, type Setting } from "./PartView.tsx";
import { holdPictures } from "./pictures.ts";

type Props = { screen: Part; setting: Setting; size?: Css };

/** At its own size, unless it is given another. It grows to hold its content. */
export const Screen = memo(function Screen({ screen, setting, size }: Props) {
  const own = { width: px(screen.width?.value), minHeight: px(screen.height?.value) };
  return (
    <div class="drawn" style={colorVariables(setting.styles)}>
      <PartView part={screen} setting={setting} css={size ?? own} />
    </div>
  );
});

/** Scaled to the width that it is given, and cut off at the screen's own height. */
export function Thumbnail({ screen, setting }: Props) {
  const frame = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    if (frame.current) observer.observe(frame.current);
    return () => observer.disconnect();
  }, []);
  const [width, height] = [Number(screen.width?.value), Number(screen.height?.value)];
  return (
    <div
      ref={frame}
      class="thumbnail"
      style={{ aspectRatio: `${width} / ${height}` }}
      inert
      aria-hidden="true"
    >
      <div style={{ scale: String(room / width) }}>
        <Screen screen={screen} setting={setting} />
      </div>
    </div>
  );
}

export function useSetting(design: DesignJson, projectId?: string): Setting {
  return useMemo(() => {
    holdPictures(design.pictures);
    return { styles: design, projectId };
  }, [design, projectId]);
}

type ChoiceProps = {
  design: DesignJson;
  screen: ElementJson;
  label: string;
  pressed?: boolean;
  onPick: () => void;
};

export function ScreenChoice({ design, screen, label, pressed, onPick }: ChoiceProps) {
  return (
    <button type="button" class="choice" aria-pressed={pressed} onClick={onPick}>
      <span class="unseen">{label}</span>
      <Thumbnail screen={screen as Part} setting={useSetting(design)} />
    </button>
  );
}
