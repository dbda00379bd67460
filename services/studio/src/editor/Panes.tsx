// The original and the prototype, side by side.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Box, Layer } from "../api/layers.ts";
import { type Part, pathTo } from "../model/tree.ts";
import { LayerShapes } from "../shared/Drawing.tsx";
import { place } from "./actions.ts";
import { Stage } from "./Stage.tsx";
import type { Work } from "./work.ts";

export function Original({ work, image, screen }: { work: Work; image: Blob; screen: Part }) {
  const url = useMemo(() => URL.createObjectURL(image), [image]);
  const [unshown, setUnshown] = useState("");
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  const size = { width: work.doc.width ?? 1, height: work.doc.height ?? 1 };
  const onPlace = (id: string, _from: Box, to: Box) => {
    const part = pathTo(screen, id).at(-1);
    if (part) place(part, to);
  };
  return (
    <section class="pane original">
      <h2 class="caption">
        Original{unshown === url && ", in a format that this browser can't show"}
      </h2>
      <Stage
        label="The original, with its components boxed"
        size={size}
        root={work.inImage[work.shown] ?? screen}
        onPlace={screen.canvas ? undefined : onPlace}
        isOutlined
      >
        {() => unshown !== url && <image href={url} {...size} onError={() => setUnshown(url)} />}
      </Stage>
    </section>
  );
}

/** Where one point across, and one point down, of the prototype go in the screen's own pixels. */
export function axesOf(screen: Part, drawn: Box) {
  const { x, y, width, height } = screen.box;
  const upright = [
    [x, y],
    [x + width, y],
    [x + width, y + height],
    [x, y + height],
  ];
  const corners = screen.corners?.map((p) => [Number(p.x ?? 0), Number(p.y ?? 0)]) ?? upright;
  const step = (to: number, length: number) =>
    [0, 1].map((k) => ((corners[to]?.[k] ?? 0) - (corners[0]?.[k] ?? 0)) / length) as [
      number,
      number,
    ];
  return { across: step(1, drawn.width), down: step(3, drawn.height) };
}

export function Prototype({ screen, layer }: { screen: Part; layer?: Layer }) {
  const onPlace = (id: string, from: Box, to: Box) => {
    const part = pathTo(screen, id).at(-1);
    if (!part || !layer) return;
    const { across, down } = axesOf(screen, layer.box);
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    place(part, {
      x: part.box.x + dx * across[0] + dy * down[0],
      y: part.box.y + dx * across[1] + dy * down[1],
      width: part.box.width + (to.width - from.width) * across[0],
      height: part.box.height + (to.height - from.height) * down[1],
    });
  };
  return (
    <section class="pane prototype">
      <h2 class="caption">Prototype</h2>
      {layer && (
        <Stage label="The prototype" size={layer.box} root={layer} onPlace={onPlace}>
          {(shift) => <LayerShapes layer={layer} shift={shift} />}
        </Stage>
      )}
    </section>
  );
}
