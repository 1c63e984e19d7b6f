import { shareOf } from "../../core/collections.ts";
import { byCode } from "./glyph-names.ts";
import type { GlyphShape } from "./tex-bitmaps.ts";

/**
 * TeX's bitmap fonts name no characters, and typesetters' copies of its mathematical fonts name wrong ones, so that
 * "p = 0.05" reads "p ¼ 0:05". Both keep TeX's codes, and a few glyphs' shapes tell which font they are from.
 */

/** In a font that numbers its glyphs as they come, one may fit by chance. */
const MIN_FITTING_SHARE = 0.7;

type Range = [least: number, most: number];

interface Encoding {
  /** Fonts that are known by name to have it. */
  names: RegExp;
  characters: Map<number, string>;
  /** Glyphs that other encodings lack. Heights are in advances, since a bitmap font has no scale to trust. */
  signs: { codes: number[]; top: Range; bottom: Range }[];
}

const SYMBOLS: Encoding = {
  names: /^(?:CMB?SY\d|[tp]xb?sy$|LMMathSymbols)/i,
  characters: byCode({
    0: "−·×∗÷⋄±∓⊕⊖⊗⊘⊙©∘•≍≡⊆⊇≤≥⪯⪰∼≈⊂⊃≪≫≺≻←→↑↓↔↗↘≃⇐⇒⇑⇓⇔↖↙∝′∞∈∋△▽\u0338↦∀∃¬∅ℜℑ⊤⊥ℵ",
    91: "∪∩⊎∧∨⊢⊣⌊⌋⌈⌉{}⟨⟩|‖↕⇕\\≀√⨿∇∫⊔⊓⊑⊒§†‡¶♣♢♡♠",
    138: "]",
    188: "=[",
    222: ")",
    240: "(",
    254: "+",
  }),
  signs: [
    { codes: [0], top: [0.25, 0.45], bottom: [0.2, 0.4] },
    { codes: [2, 188], top: [0.4, 0.7], bottom: [0, 0.32] },
    { codes: [15], top: [0.75, 1], bottom: [0.06, 0.2] },
    { codes: [20, 21], top: [0.65, 0.9], bottom: [-0.25, -0.08] },
    { codes: [254], top: [0.6, 0.9], bottom: [-0.25, 0.1] },
    { codes: [33], top: [0.35, 0.6], bottom: [-0.05, 0.2] },
    { codes: [103, 240], top: [1.35, 2.4], bottom: [-0.8, -0.42] },
  ],
};

const ITALICS: Encoding = {
  names: /^(?:CMMIB?\d|r?[tp]xb?mi$|LMMathItalic)/i,
  characters: byCode({
    0: "ΓΔΘΛΞΠΣΥΦΨΩαβγδεζηθικλμνξπρστυφχψωεϑϖϱςφ↼↽⇀⇁↪↩▷◁",
    58: ".,</>⋆∂",
    96: "ℓ",
    123: "ıȷ℘\u20d7",
  }),
  signs: [
    { codes: [11, 20, 23, 25, 33], top: [0.5, 0.95], bottom: [-0.05, 0.02] },
    { codes: [13, 17, 22, 26], top: [0.5, 1.05], bottom: [-0.55, -0.25] },
    { codes: [58, 59], top: [0.2, 0.6], bottom: [-0.8, 0.05] },
    { codes: [61], top: [1.2, 2.2], bottom: [-0.8, -0.3] },
  ],
};

/** Brackets and operators in several sizes. */
const EXTENSION: Encoding = {
  names: /^(?:CMEX\d|[tp]xb?ex$|LMMathExtension)/i,
  characters: byCode({
    0: "()[]⌊⌋⌈⌉{}⟨⟩|‖/\\()()[]⌊⌋⌈⌉{}⟨⟩/\\()[]⌊⌋⌈⌉{}⟨⟩/\\/\\",
    48: "⎛⎞⎡⎤⎣⎦⎢⎥⎧⎫⎩⎭⎨⎬⎪⏐⎝⎠⎜⎟⟨⟩⊔⊔∮∮⊙⊙⊕⊕⊗⊗∑∏∫⋃⋂⊎⋀⋁∑∏∫⋃⋂⊎⋀⋁∐∐ˆˆˆ˜˜˜[]⌊⌋⌈⌉{}√√√√√",
  }),
  signs: [{ codes: [0, 1, 16, 17, 18, 19, 26, 80, 82, 88, 90], top: [-0.1, 0.15], bottom: [-5, -0.8] }],
};

const ENCODINGS = [SYMBOLS, ITALICS, EXTENSION];

const isWithin = (value: number, [least, most]: Range): boolean => value >= least && value <= most;

/** The characters of a mathematical font by TeX's codes, or none for any other font. */
export function findMathCharacters(shapesAt: (code: number) => GlyphShape[]): Map<number, string> {
  const encoding = ENCODINGS.find(({ signs }) => {
    const fits = signs.flatMap(({ codes, top, bottom }) =>
      codes
        .flatMap(shapesAt)
        .map((glyph) => isWithin(glyph.top / glyph.advance, top) && isWithin(glyph.bottom / glyph.advance, bottom)),
    );
    return shareOf(fits, Boolean) > MIN_FITTING_SHARE;
  });
  return encoding?.characters ?? new Map();
}

const encodingNamed = (fontName: string): Encoding | undefined => ENCODINGS.find(({ names }) => names.test(fontName));

export const isMathFont = (fontName: string): boolean => encodingNamed(fontName) !== undefined;

/** For a font that keeps its built-in encoding, of which PDFium knows only the common names. */
export const decodeMathCode = (code: number, fontName: string): string | undefined =>
  encodingNamed(fontName)?.characters.get(code);
