// Ways to begin. Opening is a step in the history, so the work before it is one undo away.
import { MAX_IMAGE_BYTES, toBase64 } from "../api/client.ts";
import { call, exported } from "../api/server.ts";
import type { DocumentJson } from "../generated/wirelift/v1/component_pb.ts";
import { type Part, withUniqueIds } from "../model/tree.ts";
import { attempt, messageOf } from "../shared/notices.ts";
import { show } from "../shared/view.ts";
import { commit, selectedId } from "./work.ts";

export function openDocument(document: DocumentJson | undefined, name: string, image?: Blob) {
  if (!document?.screens?.length) throw new Error(`No components were found in ${name}.`);
  const doc = { ...document, screens: (document.screens as Part[]).map(withUniqueIds) };
  commit({ name: name.replace(/(.)\.[^.]*$/, "$1"), doc, shown: 0, image, inImage: doc.screens });
  selectedId.value = null;
  show("prototype");
}

export function openLayouts(screens: Part[], name: string) {
  const { width = 0, height = 0 } = screens[0]?.box ?? {};
  openDocument({ width: Math.round(width), height: Math.round(height), screens }, name);
}

export function openFile(file: File) {
  return attempt(`Reading ${file.name}`, async () => {
    try {
      if (file.size > MAX_IMAGE_BYTES) throw new Error("it is over the limit of 100 MB");
      if (/\.json$/i.test(file.name)) return await openSaved(file);
      // A copy, since a browser can't read a chosen file again once that has changed on disk.
      const image = new Blob([await file.arrayBuffer()], { type: file.type });
      const request = { image: await toBase64(image), imageName: file.name };
      openDocument((await call("ParsingService/Parse", request)).document, file.name, image);
    } catch (error) {
      const message = messageOf(error);
      throw new Error(message.includes(file.name) ? message : `${file.name}: ${message}`);
    }
  });
}

async function openSaved(file: File) {
  const saved = JSON.parse(await file.text());
  const request = saved.layouts ? { layouts: saved.layouts } : { document: saved };
  const checked = JSON.parse(new TextDecoder().decode((await exported(request, "json")).bytes));
  if (checked.layouts) openLayouts(checked.layouts, file.name);
  else openDocument(checked, file.name);
}

export async function openExample(url: string) {
  await openFile(new File([await (await fetch(url)).blob()], url.replace("./", "")));
}
