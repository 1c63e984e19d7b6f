import { median } from "../../core/collections.ts";
import { type Font, UNKNOWN_GLYPH } from "../../core/content.ts";
import { range } from "../../core/ranges.ts";
import { cleanCharacters, raise, SOFT_HYPHEN } from "../../core/text.ts";
import type { Engine } from "../engine.ts";
import { inkOfCode, isCidFont, isType3Font, isVerticalFont, widthOfCode } from "../internals.ts";
import { Characters, MEANINGLESS } from "./characters.ts";
import { readFontStyle } from "./font-style.ts";
import { decodeSymbol, PICTORIAL_FONT } from "./symbol-fonts.ts";

const PLAIN = /^[ -~]$/;
const WHITE_SPACE_CODES = [0x09, 0x0a, 0x0c, 0x0d];
/** macOS gives a hyphen every character that shares its glyph. */
const HYPHEN_ALIASES = /^-\u00ad\u2010?$/;
/** A letter is about half as wide as its font is high. */
const USUAL_WIDTH = { least: 300, typical: 500, most: 800 };
/** In thousandths of the font size. */
const RAISED = { bottom: 200, height: 550 };
/** More than the digits, which have one width in any font. */
const MIN_EVEN_WIDTHS = 16;
/** In thousandths of the font size. */
const MAX_SPECK = 100;

export interface Glyph {
  text: string;
  /** In font sizes. */
  advance: number;
  isGuessed: boolean;
}

/** A font, with the text and advance of each of its glyphs. */
export class LoadedFont {
  readonly style: Font;
  readonly isVertical: boolean;
  /** The true height over the nominal one. A Type 3 font may draw at any scale. */
  readonly scale: number;
  private readonly engine: Engine;
  private readonly handle: number;
  private readonly name: string;
  private readonly isType3: boolean;
  private readonly isPictorial: boolean;
  private readonly characters: Characters;
  private readonly byteGlyphs: (Glyph | undefined)[] = new Array(256).fill(undefined);
  private readonly wideGlyphs = new Map<number, Glyph>();

  constructor(engine: Engine, handle: number) {
    const { api } = engine;
    this.engine = engine;
    this.handle = handle;
    const fullName = engine.readUtf8((buffer, length) => api.FPDFFont_GetBaseFontName(handle, buffer, length));
    this.name = fullName.replace(/^[A-Z]{6}\+/, "");
    this.isType3 = isType3Font(engine, handle);
    this.isPictorial = PICTORIAL_FONT.test(this.name);
    this.isVertical = isVerticalFont(engine, handle);
    // A Type 3 font has neither name nor flags, so its widths must tell.
    const widths = this.isType3
      ? range(0, 255)
          .map((code) => widthOfCode(engine, handle, code))
          .filter((width) => width > 0)
      : [];
    this.scale = scaleOf(median(widths));
    this.characters = new Characters(engine, handle, this.name, 1000 * this.scale);
    this.style = readFontStyle(engine, handle, this.name);
    this.style.monospace ||=
      widths.length >= MIN_EVEN_WIDTHS && new Set(widths).size === 1 && widths[0]! < USUAL_WIDTH.most * this.scale;
  }

  known(code: number): Glyph | undefined {
    return code >>> 8 === 0 ? this.byteGlyphs[code] : this.wideGlyphs.get(code);
  }

  learn(code: number): Glyph {
    const glyph = this.describe(code);
    if (code >>> 8 === 0) this.byteGlyphs[code] = glyph;
    else this.wideGlyphs.set(code, glyph);
    return glyph;
  }

  hasInk(code: number): boolean {
    return inkOfCode(this.engine, this.handle, code).width > 0;
  }

  private describe(code: number): Glyph {
    const advance = this.isVertical ? 1 : widthOfCode(this.engine, this.handle, code) / 1000;
    const mapped = this.characters.of(code);
    if (PLAIN.test(mapped) && !this.isPictorial) {
      if (advance === 0 && this.isSpeck(mapped, code)) return { text: "", advance, isGuessed: false };
      return { text: this.isRaisedDigit(mapped, code) ? raise(mapped) : mapped, advance, isGuessed: false };
    }
    if (mapped === SOFT_HYPHEN && !this.hasInk(code)) return { text: "", advance, isGuessed: false };
    const text = cleanCharacters(decodeSymbol(mapped.replace(HYPHEN_ALIASES, "-"), this.name));
    if (!MEANINGLESS.test(text)) return { text: text.trim() || " ", advance, isGuessed: false };
    if (!this.hasInk(code) && (mapped || this.engine.api.FPDFFont_GetIsEmbedded(this.handle))) {
      return { text: advance > 0 ? " " : "", advance, isGuessed: false };
    }
    if (this.isWhiteSpace(code)) return { text: " ", advance, isGuessed: false };
    return { text: mapped ? UNKNOWN_GLYPH : this.characters.guess(code), advance, isGuessed: true };
  }

  /** Simple programs leave tabs and line ends in their strings, for which a standard font has no glyph. */
  private isWhiteSpace(code: number): boolean {
    return WHITE_SPACE_CODES.includes(code) && !isCidFont(this.engine, this.handle) && !this.hasInk(code);
  }

  /** Acrobat marks a document's structure with letters that take no room and have next to no ink. */
  private isSpeck(char: string, code: number): boolean {
    const { width, top, bottom } = inkOfCode(this.engine, this.handle, code);
    return /[a-z\d]/i.test(char) && Math.max(width, top - bottom) < MAX_SPECK;
  }

  /** A font may have superior figures of its own, which stand on the baseline and are named as plain ones. */
  private isRaisedDigit(char: string, code: number): boolean {
    if (char < "0" || char > "9" || this.isType3 || this.isVertical) return false;
    const { bottom, top } = inkOfCode(this.engine, this.handle, code);
    return bottom > RAISED.bottom && top - bottom < RAISED.height;
  }
}

const scaleOf = (width: number): number =>
  width > 0 && (width < USUAL_WIDTH.least / 2 || width > USUAL_WIDTH.most * 2) ? width / USUAL_WIDTH.typical : 1;
