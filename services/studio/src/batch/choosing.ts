// Which of the files that were chosen or dropped make a batch, and what they are called.
import { counted } from "../model/names.ts";

export type Found = { path: string; file?: File };
export type Choice = {
  name: string;
  /** A file is absent if the browser wouldn't open it. */
  images: Found[];
  /** The paths of a folder's other files. */
  skipped: string[];
};

const IMAGE_NAME = /\.(png|jpe?g|jfif|webp|gif|hei[cf]|avif|bmp|tiff?|pdf)$/i;
const LONGEST_NAME = 200;
const LONGEST_PATH = 900;

const isHidden = (path: string) => /(^|\/)\./.test(path);

/** Numbers each path that it has given before, comparing them as macOS and Windows do. */
export function pathNumberer() {
  const taken = new Set<string>();
  return (wanted: string) => {
    let path = wanted;
    for (let number = 2; taken.has(path.normalize().toLowerCase()); number++) {
      path = wanted.replace(/(\.[^/]*)?$/, (suffix) => `-${number}${suffix}`);
    }
    taken.add(path.normalize().toLowerCase());
    return path;
  };
}

/** A file that was chosen by itself is always sent, so that the server says what is wrong with it. */
export function choiceOf(found: Found[]): Choice {
  const tops = new Set(found.map(({ path }) => path.split("/")[0]));
  const [top = ""] = tops;
  const isFolder = tops.size === 1 && found.every(({ path }) => path.includes("/"));
  const numbered = pathNumberer();
  const [images, skipped]: [Found[], string[]] = [[], []];
  const byPath = new Intl.Collator(undefined, { numeric: true }).compare;
  for (const { path, file } of found.toSorted((a, b) => byPath(a.path, b.path))) {
    const own = isFolder ? path.slice(top.length + 1) : path;
    if (path.includes("/") && isHidden(own)) continue;
    if (path.includes("/") && file && !IMAGE_NAME.test(own)) skipped.push(own);
    else images.push({ path: numbered(own.slice(-LONGEST_PATH)), file });
  }
  const name = isFolder || found.length === 1 ? top : counted(images.length, "image");
  return { name: [...name].slice(0, LONGEST_NAME).join(""), images, skipped };
}

export const picked = (files: File[]): Found[] =>
  files.map((file) => ({ path: file.webkitRelativePath || file.name, file }));

/** Call it within the event: after that, a browser no longer says what was dropped. */
export async function dropped(transfer: DataTransfer): Promise<Found[]> {
  const items = [...transfer.items].filter((item) => item.kind === "file");
  const found = items.map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? filesIn(entry) : picked(file ? [file] : []);
  });
  return (await Promise.all(found)).flat();
}

async function filesIn(entry: FileSystemEntry): Promise<Found[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((ok, no) => (entry as FileSystemFileEntry).file(ok, no));
      return [{ path, file }];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const found: Found[][] = [];
    // A browser gives a folder's entries a hundred at a time.
    for (;;) {
      const some = await new Promise<FileSystemEntry[]>((ok, no) => reader.readEntries(ok, no));
      if (!some.length) return found.flat();
      found.push(...(await Promise.all(some.filter(({ name }) => !isHidden(name)).map(filesIn))));
    }
  } catch {
    return [{ path }];
  }
}
