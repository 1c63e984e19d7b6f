import { sumOf } from "../../core/collections.ts";
import { range } from "../../core/ranges.ts";
import type { Engine } from "../engine.ts";
import { inkOfCode, isType3Font, unicodeOfCode, widthOfCode } from "../internals.ts";
import { decodeCompanion, decodeTexBitmap, type GlyphShape } from "./tex-bitmaps.ts";
import { findMathCharacters, isMathFont } from "./tex-math.ts";

/** The Advent 3B2 typesetter's copies of TeX's fonts, in the papers of many large publishers. */
export const COPIED_FONT = /^(?:Adv|TeX_CM_)/;

const OUTLINE_FONT = /^(?:CM|LM|SF|MS[AB]M)[A-Za-z]*\d/;

/** dvips names a bitmap by its code in base 36. Converters then take "CR" for a carriage return. */
export const isDvipsName = (name: string, code: number): boolean =>
  name === (Number.parseInt("A0", 36) + code).toString(36).toUpperCase();

/** The names in TeX's outline fonts are right. macOS and Ghostscript write wrong maps beside them, as ↵ for ff. */
export const mayBeMisdeclared = (fontName: string, declared: string): boolean =>
  OUTLINE_FONT.test(fontName) && (declared > "~" || isMathFont(fontName));

const repeatsCode = (name: string, code: number): boolean =>
  [`a${code}`, `${code}`, String.fromCharCode(code)].includes(name) || isDvipsName(name, code);

/** A font that may be one of TeX's, as a bitmap or as a copy. */
export class TexFont {
  private readonly engine: Engine;
  private readonly font: number;
  /** From the font's codes to TeX's, for the glyphs whose names show those. */
  private readonly texCodes = new Map<number, number>();
  /** The font's size in its own units. Negative for bitmaps that are stored upside down. */
  private readonly em: number;
  private readonly math: Map<number | undefined, string>;
  private readonly isCompanion: boolean;

  constructor(engine: Engine, font: number, nameOf: (code: number) => string, em: number) {
    this.engine = engine;
    this.font = font;
    const isBitmap = isType3Font(engine, font);
    const codes = range(0, 255).filter((code) => widthOfCode(engine, font, code) > 0);
    for (const code of codes) {
      const name = nameOf(code);
      // A copy names a glyph as the Latin-1 character with TeX's code, or else as C and that code.
      if (!isBitmap)
        this.texCodes.set(code, Number(/^C(\d+)$/.exec(name)?.[1] ?? unicodeOfCode(engine, font, code).charCodeAt(0)));
      else if (repeatsCode(name, code)) this.texCodes.set(code, code);
    }
    this.isCompanion =
      isBitmap && codes.every((code) => this.texCodes.has(code) && !/[a-z]/i.test(String.fromCharCode(code)));
    const inks = isBitmap ? codes.map((code) => inkOfCode(engine, font, code)) : [];
    this.em = sumOf(inks, ({ top, bottom }) => top + bottom) < 0 ? -em : em;
    this.math = findMathCharacters((texCode) =>
      codes.filter((code) => this.texCodes.get(code) === texCode).flatMap((code) => this.shapeOf(code) ?? []),
    );
  }

  /** The sign or Greek letter that a code stands for, if this is a font of those. */
  signOf(code: number): string | undefined {
    const shape = this.math.size > 0 || this.isCompanion ? this.shapeOf(code) : undefined;
    if (!shape) return undefined;
    return this.math.size > 0 ? this.math.get(this.texCodes.get(code)) : decodeCompanion(code, shape);
  }

  /** What a code outside ASCII stands for in a bitmap font of text, or "". */
  textOf(code: number): string {
    const shape = this.shapeOf(code);
    return shape ? decodeTexBitmap(code, shape) : "";
  }

  private shapeOf(code: number): GlyphShape | undefined {
    const { engine, font, em } = this;
    const { width, top, bottom } = inkOfCode(engine, font, code);
    const advance = widthOfCode(engine, font, code) / Math.abs(em);
    const heights = [top / em, bottom / em];
    return width > 0 ? { advance, top: Math.max(...heights), bottom: Math.min(...heights) } : undefined;
  }
}
