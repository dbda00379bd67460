import { useEffect, useState } from "preact/hooks";
import { layersOf } from "../api/server.ts";
import type { Part } from "../model/tree.ts";
import { Button } from "../shared/controls.tsx";
import { messageOf } from "../shared/notices.ts";
import { useLatest } from "../shared/useLatest.ts";
import { Inspector } from "./Inspector.tsx";
import { LayerTree } from "./LayerTree.tsx";
import { axesOf, Original, Prototype } from "./Panes.tsx";
import { onKey } from "./shortcuts.ts";
import { Toolbar } from "./Toolbar.tsx";
import { Variations } from "./Variations.tsx";
import { selected, type Work } from "./work.ts";

export function Editor({ work, screen }: { work: Work; screen: Part }) {
  const [isVarying, setVarying] = useState(false);
  const [narrowPane, setNarrowPane] = useState("prototype");
  const [tries, setTries] = useState(0);
  const { kind } = work.doc;
  const drawn = useLatest(
    () => layersOf({ document: { kind, screens: [screen] } }),
    [screen, tries],
  );
  const layer = drawn.value?.[0];
  const unit = layer ? axesOf(screen, layer.box).across[0] : 1;
  useEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event, unit);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  }, [unit]);
  const isWide = screen.box.width > screen.box.height;
  return (
    <main class="editor">
      <h1 class="unseen">{work.name}</h1>
      <Toolbar
        work={work}
        unit={unit}
        isVarying={isVarying}
        onVary={() => setVarying(!isVarying)}
      />
      <LayerTree screen={screen} />
      <div class="middle">
        {work.image && (
          <div class="row pane-switch">
            <Button
              label="Original"
              pressed={narrowPane === "original"}
              onClick={() => setNarrowPane("original")}
            />
            <Button
              label="Prototype"
              pressed={narrowPane === "prototype"}
              onClick={() => setNarrowPane("prototype")}
            />
          </div>
        )}
        {Boolean(drawn.error) && (
          <div class="row banner" role="alert">
            <p class="problem">{messageOf(drawn.error)}</p>
            <Button label="Try again" onClick={() => setTries(tries + 1)} />
          </div>
        )}
        <div
          class="panes"
          data-shown={work.image ? narrowPane : "prototype"}
          data-wide={isWide}
          aria-busy={drawn.isStale}
        >
          {work.image && <Original work={work} image={work.image} screen={screen} />}
          <Prototype screen={screen} layer={layer} />
        </div>
        {isVarying && <Variations screen={screen} kind={kind} onClose={() => setVarying(false)} />}
      </div>
      <Inspector part={selected.value === screen ? undefined : selected.value} />
    </main>
  );
}
