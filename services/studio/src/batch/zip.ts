// A zip that grows in blobs, which a browser may keep on disk.
import { Zip, ZipDeflate, ZipPassThrough } from "fflate";
import { pathNumberer } from "./choosing.ts";

const MOST_FILES = 65_000;
const MOST_BYTES = 4_000_000_000;
const COMPRESSED = /\.(png|jpe?g|zip)$/i;

/** A path comes from whoever submitted the job, and must stay inside the archive. */
const safePath = (path: string) =>
  path
    .split("/")
    .map((step) => step.replace(/[\\:*?"<>|\p{Cc}]|^\.*$/gu, "_"))
    .join("/");

export function zipFile() {
  const parts: Blob[] = [];
  const numbered = pathNumberer();
  let [files, bytes] = [0, 0];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    parts.push(new Blob([chunk as Uint8Array<ArrayBuffer>]));
    bytes += chunk.length;
  });
  return {
    /** Gives the path that it got. */
    add(wanted: string, content: Uint8Array | string) {
      if (++files > MOST_FILES || bytes + content.length > MOST_BYTES) {
        throw new Error("That is too much for one zip. Use wirelift jobs results --out FOLDER.");
      }
      const path = numbered(safePath(wanted));
      const file = COMPRESSED.test(path) ? new ZipPassThrough(path) : new ZipDeflate(path);
      zip.add(file);
      file.push(typeof content === "string" ? new TextEncoder().encode(content) : content, true);
      return path;
    },
    finish() {
      zip.end();
      return new Blob(parts);
    },
  };
}

export type ZipFile = ReturnType<typeof zipFile>;
