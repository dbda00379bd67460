// The image that a layer shows.
const LONGEST_SIDE = 8192; // pixels
const SAME_SHAPE = 0.005; // of the ratio of the sides

/** The uppermost. */
export function imagePaintOf(node: SceneNode) {
  const fills = "fills" in node && node.fills !== figma.mixed ? [...node.fills] : [];
  return fills
    .reverse()
    .find((fill): fill is ImagePaint => fill.type === "IMAGE" && fill.visible !== false);
}

/** The file itself, if all of it shows as it was saved. Otherwise what shows, pixel for pixel. */
export async function imageBytes(node: SceneNode) {
  const paint = imagePaintOf(node);
  const image = figma.getImageByHash(paint?.imageHash ?? "");
  if (!paint || !image) throw new Error("The image hasn't loaded. Try again in a moment.");
  const { width, height } = await image.getSizeAsync();
  const isOnItsSide = paint.scaleMode !== "CROP" && (paint.rotation ?? 0) % 180 !== 0;
  const across = (isOnItsSide ? height : width) / node.width;
  const down = (isOnItsSide ? width : height) / node.height;
  const [[a], [, d]] = node.absoluteTransform;
  const isUncropped =
    paint.scaleMode === "FIT" ||
    (paint.scaleMode === "FILL" && Math.abs(across / down - 1) < SAME_SHAPE);
  if (isUncropped && !paint.rotation && Math.min(a, d) > 0.9999) return image.getBytesAsync();

  const [[shareAcross], [shareDown]] = paint.imageTransform ?? [[1], [0]];
  const density = {
    FILL: Math.min(across, down),
    FIT: Math.max(across, down),
    CROP: Math.hypot(shareAcross * width, shareDown * height) / node.width,
    TILE: 1 / (paint.scalingFactor ?? 1),
  }[paint.scaleMode];
  const box = node.absoluteBoundingBox ?? node;
  const scale = Math.min(density, LONGEST_SIDE / Math.max(box.width, box.height));
  return node.exportAsync({
    format: "PNG",
    useAbsoluteBounds: true,
    constraint: { type: "WIDTH", value: Math.max(Math.round(box.width * scale), 1) },
  });
}
