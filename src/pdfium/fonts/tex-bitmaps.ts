/**
 * TeX's bitmap fonts name no characters. Its encodings give one code to several, such as a ligature, a Greek letter
 * and an accent, so the glyph's shape must agree.
 */

/** In font sizes, up from the baseline. */
export interface GlyphShape {
  advance: number;
  top: number;
  bottom: number;
}

type Test = (shape: GlyphShape) => boolean;

const isLigature =
  (letters: number): Test =>
  ({ advance, top }) =>
    top > 0.6 && advance > 0.24 * letters;
const isQuote: Test = ({ bottom }) => bottom > 0.3;
const isDash: Test = ({ top, bottom }) => bottom > 0.15 && top < 0.4;
const isBullet: Test = ({ top, bottom }) => bottom > 0 && top < 0.6;

const LIGATURES = ["ff", "fi", "fl", "ffi", "ffl"];

/** The old encoding's ligatures start at 11. They are taken on trust, as its oldest fonts have no usable scale. */
const CANDIDATES = new Map<number, [string, Test]>([
  ...LIGATURES.flatMap((text, at): [number, [string, Test]][] => [
    [11 + at, [text, () => true]],
    [27 + at, [text, isLigature(text.length)]],
  ]),
  [16, ["“", isQuote]],
  [17, ["”", isQuote]],
  [21, ["–", isDash]],
  [22, ["—", isDash]],
  [136, ["•", isBullet]],
]);

/** The Cork encoding's accented letters are those of Latin-1. */
const LATIN_LETTER = /[À-ÖØ-Þà-öø-þ]/;

/** What a code outside ASCII stands for, or "". */
export function decodeTexBitmap(code: number, shape: GlyphShape): string {
  const [text, fits] = CANDIDATES.get(code) ?? [];
  if (fits) return fits(shape) ? text! : "";
  return LATIN_LETTER.exec(String.fromCharCode(code))?.[0] ?? "";
}

/** LaTeX takes these from a font of their own, which has no letters. */
const COMPANIONS = new Map<number, [string, Test]>([
  [0, ["`", isQuote]],
  [36, ["$", ({ top, bottom }) => top > 0.6 && bottom < 0]],
  [39, ["'", isQuote]],
  [42, ["*", ({ bottom }) => bottom > 0]],
  [169, ["©", ({ top }) => top > 0.5]],
  [174, ["®", ({ top }) => top > 0.5]],
  [176, ["°", isQuote]],
]);

export function decodeCompanion(code: number, shape: GlyphShape): string | undefined {
  const [text, fits] = COMPANIONS.get(code) ?? [];
  return fits?.(shape) ? text : undefined;
}
