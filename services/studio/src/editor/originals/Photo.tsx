import { DragGesture } from "@use-gesture/vanilla";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { OriginalJson } from "../../generated/wirelift/v1/project_pb.ts";
import type { Box, Point } from "../../model/geometry.ts";
import { loaded } from "./loading.ts";

/** Its points are in the original's pixels. */
export type PhotoDrag = {
  start: Point;
  point: Point;
  target: Element;
  event: PointerEvent;
  isTap: boolean;
  isFirst: boolean;
  isLast: boolean;
};

type Props = {
  original: OriginalJson;
  /** The part of it to show. */
  view: Box;
  label: string;
  onDrag?: (drag: PhotoDrag) => void;
  children?: ComponentChildren;
};

/** An original, with whatever is drawn over it in its own pixels. */
export function Photo({ original, view, label, onDrag, children }: Props) {
  const svg = useRef<SVGSVGElement>(null);
  const listener = useRef(onDrag);
  listener.current = onDrag;
  useLayoutEffect(() => {
    const photo = svg.current;
    if (!photo || !onDrag) return;
    const inPhoto = ([x, y]: number[]) =>
      new DOMPoint(x, y).matrixTransform(photo.getScreenCTM()?.inverse());
    const gesture = new DragGesture(
      photo,
      ({ initial, xy, target, event, tap, first, last }) =>
        listener.current?.({
          start: inPhoto(initial),
          point: inPhoto(xy),
          target: target as Element,
          event: event as PointerEvent,
          isTap: tap && event.type !== "pointercancel",
          isFirst: first,
          isLast: last,
        }),
      { filterTaps: true, pointer: { capture: false, keys: false } },
    );
    return () => gesture.destroy();
  }, []);
  const { url, isLoading } = loaded(original);
  return (
    // biome-ignore lint/a11y/useSemanticElements: it is a drawing, which may hold controls
    <svg
      ref={svg}
      class="photo"
      viewBox={`${view.x} ${view.y} ${view.width} ${view.height}`}
      role="group"
      aria-label={label}
      aria-busy={isLoading}
    >
      {url && (
        <image
          href={url}
          width={original.width}
          height={original.height}
          preserveAspectRatio="none"
        />
      )}
      {children}
    </svg>
  );
}
