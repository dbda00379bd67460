import { loadFromBlob } from "@excalidraw/excalidraw";

Object.assign(window, {
  load: (text: string) => loadFromBlob(new Blob([text], { type: "application/json" }), null, null),
});
