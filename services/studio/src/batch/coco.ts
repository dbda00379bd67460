// Results' COCO files as one data set, with the images that their boxes lie on.
import { fromBase64 } from "../api/client.ts";
import { call } from "../api/server.ts";
import type { Task } from "../shared/notices.ts";
import { patiently } from "./jobs.ts";
import type { ZipFile } from "./zip.ts";

type Image = { id: number; file_name: string; width: number; height: number };
type Annotation = {
  id: number;
  image_id: number;
  category_id: number;
  bbox: number[];
  area: number;
};
type Coco = {
  images: Image[];
  annotations: Annotation[];
  categories: { id: number; name: string }[];
};

/** As base64 spells the first bytes of each. */
const SUFFIXES = { "/9j/": "jpg", iVBO: "png" } as Record<string, string | undefined>;

/** Trainers read JPEG and PNG. Any other file, and a PDF's page, is converted, and may shrink. */
async function pictureOf(file: string, page: number, size: Image, task: Task) {
  const suffix = SUFFIXES[file.slice(0, 4)];
  if (suffix) return { bytes: fromBase64(file), suffix, width: size.width, height: size.height };
  const request = { image: file, page };
  const preview = await patiently(task, () => call("ParsingService/Preview", request, task));
  const bytes = fromBase64(preview.file?.content);
  const { width, height } = await createImageBitmap(new Blob([bytes]));
  return { bytes, suffix: preview.file?.suffix, width, height };
}

export function cocoSet(zip: ZipFile, task: Task) {
  const whole: Coco = { images: [], annotations: [], categories: [] };
  let rest = {};

  function categoryId(name = "") {
    const known = whole.categories.find((category) => category.name === name);
    return known?.id ?? whole.categories.push({ id: whole.categories.length + 1, name });
  }

  return {
    /** `file` is the image or the PDF, in base64. */
    async add(json: Uint8Array, file: string, stem: string) {
      const own: Coco = JSON.parse(new TextDecoder().decode(json));
      rest = own;
      const categories = new Map(own.categories.map(({ id, name }) => [id, categoryId(name)]));
      for (const [page, image] of own.images.entries()) {
        const { bytes, suffix, width, height } = await pictureOf(file, page, image, task);
        const name = own.images.length > 1 ? `${stem}-${page + 1}` : stem;
        const path = zip.add(`images/${name}.${suffix}`, bytes).slice("images/".length);
        const id = whole.images.push({
          id: whole.images.length + 1,
          file_name: path,
          width,
          height,
        });
        const scale = width / image.width;
        for (const one of own.annotations.filter(({ image_id }) => image_id === image.id)) {
          whole.annotations.push({
            ...one,
            id: whole.annotations.length + 1,
            image_id: id,
            category_id: categories.get(one.category_id) ?? 0,
            bbox: one.bbox.map((number) => Math.round(10 * number * scale) / 10),
            area: Math.round(one.area * scale ** 2),
          });
        }
      }
    },
    finish: () => zip.add("annotations.json", JSON.stringify({ ...rest, ...whole })),
  };
}
