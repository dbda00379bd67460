// The file's shared colours and text styles, its fonts and its images. Each is made when first used.
import type { Color, Lettering, Plan } from "../../plan.ts";

const FOLDER = "Wirelift/";
const FALLBACK_FAMILY = "Inter";
/** Families spell the weight 600 differently, and some lack it. */
const BOLD_NAMES = ["SemiBold", "Semi Bold", "Bold"];

export function rgbaOf(hex: string): RGBA {
  const [r = 0, g = 0, b = 0, a = 1] = (hex.match(/\w\w/g) ?? []).map(
    (pair) => Number.parseInt(pair, 16) / 255,
  );
  return { r, g, b, a };
}

export function solid(hex: string): SolidPaint {
  const { a, ...color } = rgbaOf(hex);
  return { type: "SOLID", color, opacity: a };
}

export function isSolid(paints: readonly Paint[] | symbol, hex: string) {
  const [paint, ...others] = typeof paints === "symbol" ? [] : paints;
  if (paint?.type !== "SOLID" || others.length) return false;
  const [own, wanted] = [{ ...paint.color, a: paint.opacity ?? 1 }, rgbaOf(hex)];
  return (["r", "g", "b", "a"] as const).every((k) => Math.abs(own[k] - wanted[k]) < 0.5 / 255);
}

async function loaded(family: string, bold: boolean): Promise<FontName | undefined> {
  for (const style of bold ? BOLD_NAMES : ["Regular"]) {
    const isThere = await figma.loadFontAsync({ family, style }).then(
      () => true,
      () => false,
    );
    if (isThere) return { family, style };
  }
  return undefined;
}

export class Styles {
  /** Those that this computer's Figma lacks. */
  readonly missingFamilies = new Set<string>();
  private readonly made: BaseStyle[] = [];
  private readonly known = new Map<string, Promise<unknown>>();

  constructor(private readonly plan: Plan) {}

  private once<T>(key: string, make: () => Promise<T>) {
    if (!this.known.has(key)) this.known.set(key, make());
    return this.known.get(key) as Promise<T>;
  }

  /** An earlier import's is used again if it is still the same. None is ever changed. */
  private shared<T extends BaseStyle>(
    name: string,
    existing: T[],
    isSame: (style: T) => boolean,
    make: () => T,
  ) {
    for (let number = 1; ; number++) {
      const full = `${FOLDER}${name}${number > 1 ? ` ${number}` : ""}`;
      const taken = existing.find((style) => style.name === full);
      if (taken && isSame(taken)) return taken.id;
      if (taken) continue;
      const style = make();
      style.name = full;
      this.made.push(style);
      return style.id;
    }
  }

  hex(color: Color) {
    return color.startsWith("#") ? color : (this.plan.colors[color] ?? "");
  }

  paintStyle(name: string) {
    return this.once(`paint ${name}`, async () =>
      this.shared(
        name,
        await figma.getLocalPaintStylesAsync(),
        (style) => isSolid(style.paints, this.hex(name)),
        () => Object.assign(figma.createPaintStyle(), { paints: [solid(this.hex(name))] }),
      ),
    );
  }

  lettering(name: string) {
    return this.plan.textStyles[name] as Lettering;
  }

  /** It is loaded. */
  font(family: string, bold: boolean): Promise<FontName> {
    return this.once(`font ${family} ${bold}`, async () => {
      const font = await loaded(family, bold);
      if (font) return font;
      if (family === FALLBACK_FAMILY) throw new Error(`Figma can't load the font ${family}.`);
      this.missingFamilies.add(family);
      return this.font(FALLBACK_FAMILY, bold);
    });
  }

  textStyle(name: string) {
    return this.once(`text ${name}`, async () => {
      const { family, bold, size, lineHeight } = this.lettering(name);
      const fontName = await this.font(family, bold);
      return this.shared(
        name,
        await figma.getLocalTextStylesAsync(),
        (style) =>
          style.fontName.family === fontName.family &&
          style.fontName.style === fontName.style &&
          style.fontSize === size &&
          style.lineHeight.unit === "PIXELS" &&
          style.lineHeight.value === lineHeight,
        () =>
          Object.assign(figma.createTextStyle(), {
            fontName,
            fontSize: size,
            lineHeight: { unit: "PIXELS", value: lineHeight },
          }),
      );
    });
  }

  imageHash(picture: string) {
    return this.once(
      `picture ${picture}`,
      async () => figma.createImage(figma.base64Decode(this.plan.pictures[picture] ?? "")).hash,
    );
  }

  removeAll() {
    for (const style of this.made) style.remove();
  }
}
