export const FORMATS = {
  html: "HTML prototype",
  react: "React and Tailwind",
  svg: "SVG, for Figma and Penpot",
  png: "PNG",
  excalidraw: "Excalidraw",
  drawio: "draw.io",
  design: "Design JSON",
  json: "Components JSON",
  coco: "COCO",
};

export const IMAGE_TYPES = "image/*,.heic,.heif,.tif,.tiff,.avif,.pdf";
export const OPENED_TYPES = `${IMAGE_TYPES},.json,.wirelift`;

export function save(content: BlobPart, name: string) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function chooseFiles(accept: string, onFiles: (files: File[]) => void) {
  const input = Object.assign(document.createElement("input"), { type: "file", accept });
  input.multiple = true;
  input.onchange = () => onFiles([...(input.files ?? [])]);
  input.click();
}

export async function copy(text: Promise<string>) {
  if (navigator.clipboard) {
    // Safari lets only the click itself write, so it is given the text as a promise.
    const blob = text.then((value) => new Blob([value], { type: "text/plain" }));
    await Promise.all([
      text,
      navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]),
    ]);
    return;
  }
  // A page that came over plain HTTP from another machine has only the old way.
  const field = document.body.appendChild(document.createElement("textarea"));
  field.value = await text;
  field.select();
  const isCopied = document.execCommand("copy");
  field.remove();
  if (!isCopied) throw new Error("This browser won't copy here.");
}
