import { Artwork, inkDrawing } from "../../drawing/Artwork.tsx";
import { type Box, centre } from "../../model/geometry.ts";
import { boxInOriginal, frameOf } from "../../model/originals.ts";
import { type Part, pathTo } from "../../model/tree.ts";
import { tree } from "../../projects/editing.ts";
import { Problem } from "../../shared/controls.tsx";
import { loaded } from "../originals/loading.ts";
import { Photo } from "../originals/Photo.tsx";

const SHAPE = 2.2; // the view's width, divided by its height
const [ROOM_ACROSS, ROOM_DOWN] = [1.2, 1.7]; // times the part's own size
const LEAST_VIEW = 0.45; // of the screen's shorter side, since a small mark means little alone

/** The part, with a little of what is around it. */
function viewOf(box: Box, frame: Box): Box {
  const width = Math.max(
    box.width * ROOM_ACROSS,
    box.height * ROOM_DOWN * SHAPE,
    LEAST_VIEW * Math.min(frame.width, frame.height),
  );
  const { x, y } = centre(box);
  return { x: x - width / 2, y: y - width / SHAPE / 2, width, height: width / SHAPE };
}

const outlineOf = ({ x, y, width, height }: Box) => `M${x} ${y}h${width}v${height}h${-width}z`;

/** What was really there: the photo if the project has it, or else the traced strokes. */
export function Ink({ part, screen }: { part: Part; screen: Part }) {
  const { original, box: frame } = frameOf(tree.value, screen.id) ?? {};
  const { seen, url, error, retry, isLoading } = loaded(original);
  const holders = pathTo(tree.value, part.id).slice(1).reverse();
  const [box] = holders.flatMap(({ id }) => boxInOriginal(tree.value, seen, id) ?? []);
  const strokes = part.ink ?? seen.get(part.id)?.ink;
  const view = box && frame && viewOf(box, frame);
  return (
    <div class="ink" aria-busy={isLoading}>
      {original && url && box && view ? (
        <Photo original={original} view={view} label="As it was drawn">
          <path class="around" d={outlineOf(view) + outlineOf(box)} />
          <rect class="doubted" {...box} />
        </Photo>
      ) : strokes ? (
        <Artwork
          drawing={inkDrawing(strokes)}
          class="strokes"
          role="img"
          aria-label="As it was drawn"
        />
      ) : error ? (
        <Problem error={error} onRetry={retry} />
      ) : (
        !isLoading && <p class="muted">There is no picture of this part.</p>
      )}
    </div>
  );
}
