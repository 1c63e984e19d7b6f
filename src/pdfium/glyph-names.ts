/** What glyph names mean that PDFium does not know. Without them, a paper's minus signs and units would be lost. */

/** Linotype's Mathematical Pi fonts number their glyphs. Each string runs on from its number; a space is a gap. */
const MATHEMATICAL_PI: Record<number, string> = {
  9003: "ΓΔ   Θ  Λ  Ξ Π Σ  Φ ΨΩ",
  9251: "αβγδεζηθικλμνξοπρσςτυφχψω  φ ε",
  11001: "+−×÷=±∓∝∞ ∼ ≡ ≈     <>",
  11032: "′″°",
  11270: "≪≫",
  11349: "≤≥",
  11545: "+−  =±",
  20849: "()[]{}⟨⟩ ∑",
};

/** TeX's symbols, which come in several sizes, each with its own name. */
const TEX_SYMBOLS: Record<string, string> = {
  parenleft: "(",
  parenright: ")",
  bracketleft: "[",
  bracketright: "]",
  braceleft: "{",
  braceright: "}",
  angbracketleft: "⟨",
  angbracketright: "⟩",
  floorleft: "⌊",
  floorright: "⌋",
  ceilingleft: "⌈",
  ceilingright: "⌉",
  slash: "/",
  summation: "∑",
  product: "∏",
  integral: "∫",
  contintegral: "∮",
  union: "⋃",
  intersection: "⋂",
  radical: "√",
  hat: "ˆ",
  tilde: "˜",
  vextendsingle: "|",
  vextenddouble: "‖",
  bardbl: "‖",
  circlecopyrt: "©",
  circleR: "®",
  square: "□",
  prime: "′",
  lscript: "ℓ",
  epsilon1: "ε",
  mapsto: "↦",
  negationslash: "\u0338",
};
const TEX_SIZE = /(?:[bB]igg?|text|display|wide(?:r|st)?)$/;

const KNOWN = new Map([
  ...Object.entries(TEX_SYMBOLS),
  ...Object.entries(MATHEMATICAL_PI).flatMap(([first, chars]) =>
    [...chars].map((char, at): [string, string] => [`H${Number(first) + at}`, char.trim()]),
  ),
]);

/** The characters that a name stands for, or "". A ligature is named by its letters, as `f_f_i` is. */
export function decodeGlyphName(name: string): string {
  const ligature = /^[a-z](?:_[a-z])+(?=$|\.)/i.exec(name)?.[0];
  return ligature?.replaceAll("_", "") ?? KNOWN.get(name.replace(TEX_SIZE, "")) ?? "";
}
