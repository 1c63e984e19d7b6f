import { UNKNOWN_GLYPH } from "../../core/content.ts";
import { range } from "../../core/ranges.ts";
import type { Engine } from "../engine.ts";
import {
  glyphNamesOf,
  isCidFont,
  isMappedCode,
  isType3Font,
  namedCharacterOf,
  unicodeOfCode,
  widthOfCode,
} from "../internals.ts";
import { decodeGlyphName } from "./glyph-names.ts";
import { decodeSymbol } from "./symbol-fonts.ts";
import { COPIED_FONT, isDvipsName, mayBeMisdeclared, TexFont } from "./tex-font.ts";
import { decodeMathCode } from "./tex-math.ts";

export const MEANINGLESS = /^$|[\p{Co}\ufffd]/u;
/** Controls, which a map gives as themselves only as part of a range over all codes. */
const UNUSED_CODES = [0x81, 0x9d];
/** macOS gives these by its own codes, as private characters. In Symbol, those are wider arrows. */
const MAC_LIGATURES = new Map(Object.entries({ "\uf0de": "fi", "\uf0df": "fl" }));
/** By their places in Arial and its kin. Ghostscript maps them to their last letters alone. */
const TRUETYPE_LIGATURES = new Map([
  [191, "fi"],
  [192, "fl"],
]);
/** In thousandths of the font size. */
const LIGATURE_WIDTH = { least: 450, most: 700 };
/** A program that numbers glyphs as it meets them starts at 1 or, on macOS, at 33. */
const FIRST_CODES = [1, 2, 3, 33, 34, 35];
const ASCII_CODES = range(1, 0x7e);

/** What the codes of one font stand for: as the file declares, unless its glyphs' names or shapes know better. */
export class Characters {
  private readonly engine: Engine;
  private readonly font: number;
  private readonly fontName: string;
  private readonly em: number;
  private readonly kind: "cid" | "type 3" | "copy of TeX's" | "simple";
  private names: Map<number, string> | undefined;
  private tex: TexFont | undefined;
  private renumbered: boolean | undefined;

  /** `em` is the font's size in its own units. */
  constructor(engine: Engine, font: number, fontName: string, em: number) {
    this.engine = engine;
    this.font = font;
    this.fontName = fontName;
    this.em = em;
    if (isCidFont(engine, font)) this.kind = "cid";
    else if (isType3Font(engine, font)) this.kind = "type 3";
    else this.kind = COPIED_FONT.test(fontName) ? "copy of TeX's" : "simple";
  }

  /** "" or a private-use character where nothing says. */
  of(code: number): string {
    const { kind } = this;
    const declared = kind === "type 3" && isDvipsName(this.nameOf(code), code) ? "" : this.declaredFor(code);
    const ligature = this.ligatureFor(code, declared);
    if (ligature) return ligature;
    if (kind === "cid") return declared;
    if (kind === "simple" && this.isLeftOutOfMap(code, declared)) return "";
    const mayBeTex = kind === "copy of TeX's" || (kind === "type 3" && !declared);
    return (mayBeTex && this.asTex().signOf(code)) || this.correct(code, declared) || declared;
  }

  /** Fonts that name no characters often use ASCII codes all the same. Routing judges whether this one does. */
  guess(code: number): string {
    if (code >= 0x20 && code <= 0x7e && !this.isRenumbered())
      return decodeSymbol(String.fromCharCode(code), this.fontName);
    return (this.kind === "type 3" && this.asTex().textOf(code)) || UNKNOWN_GLYPH;
  }

  /** Its map gives letters to codes that are not theirs, so a code that it lacks says nothing of its glyph. */
  private isRenumbered(): boolean {
    this.renumbered ??= (this.kind === "cid" ? ASCII_CODES : FIRST_CODES).some((code) => {
      const declared = unicodeOfCode(this.engine, this.font, code);
      return /^[a-z]$/i.test(declared) && declared.charCodeAt(0) !== code;
    });
    return this.renumbered;
  }

  /** Such a glyph, most often a ligature, would be read as the ASCII character that has its number. */
  private isLeftOutOfMap(code: number, declared: string): boolean {
    const isOwnCode = code > 0x20 && declared === String.fromCharCode(code);
    return isOwnCode && this.isRenumbered() && !this.nameOf(code) && !isMappedCode(this.engine, this.font, code);
  }

  /** mPDF and its kin declare in one range that each code is its character. PDFium reads only its first 256. */
  private declaredFor(code: number): string {
    const read = (each: number): string => unicodeOfCode(this.engine, this.font, each);
    const isOwnCharacter = (each: number): boolean => read(each) === String.fromCharCode(each);
    return read(code) || (code > 0xff && UNUSED_CODES.every(isOwnCharacter) ? String.fromCharCode(code) : "");
  }

  /** What a glyph's name says, where the declared character is missing or in doubt. */
  private correct(code: number, declared: string): string | undefined {
    const byName = (): string => decodeGlyphName(this.nameOf(code));
    if (MEANINGLESS.test(declared)) return this.nameOf(code) ? byName() : decodeMathCode(code, this.fontName);
    // Ghostscript maps a ligature to its last letter alone.
    const isMoved = /^[a-z]$/.test(declared) && declared.charCodeAt(0) !== code;
    if (isMoved && this.nameOf(code).includes(`_${declared}`)) return byName();
    if (!mayBeMisdeclared(this.fontName, declared) || !this.nameOf(code)) return undefined;
    const named = namedCharacterOf(this.engine, this.font, code);
    return MEANINGLESS.test(named) ? byName() : named;
  }

  /** For the ligatures that have no name to go by. */
  private ligatureFor(code: number, declared: string): string | undefined {
    const byPlace = this.kind === "cid" ? TRUETYPE_LIGATURES.get(code) : undefined;
    const ligature = byPlace?.[1] === declared ? byPlace : MAC_LIGATURES.get(declared);
    const width = ligature ? widthOfCode(this.engine, this.font, code) : 0;
    return width > LIGATURE_WIDTH.least && width < LIGATURE_WIDTH.most ? ligature : undefined;
  }

  private nameOf(code: number): string {
    this.names ??= glyphNamesOf(this.engine, this.font);
    return this.names.get(code) ?? "";
  }

  private asTex(): TexFont {
    this.tex ??= new TexFont(this.engine, this.font, (code) => this.nameOf(code), this.em);
    return this.tex;
  }
}
