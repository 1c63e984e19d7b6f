/** What glyph names mean that PDFium does not know. Without them, a paper's minus signs and units would be lost. */

/** Each string runs on from its code; a space is a gap. */
export const byCode = (rows: Record<number, string>): Map<number, string> =>
  new Map(
    Object.entries(rows).flatMap(([first, chars]) =>
      [...chars].map((char, at): [number, string] => [Number(first) + at, char.trim()]),
    ),
  );

/** Linotype's Mathematical Pi fonts number their glyphs. */
const MATHEMATICAL_PI = byCode({
  9003: "ΓΔ   Θ  Λ  Ξ Π Σ  Φ ΨΩ",
  9251: "αβγδεζηθικλμνξοπρσςτυφχψω  φ ε",
  11001: "+−×÷=±∓∝∞ ∼ ≡ ≈     <>",
  11032: "′″°",
  11270: "≪≫",
  11349: "≤≥",
  11545: "+−  =±",
  20849: "()[]{}⟨⟩ ∑",
});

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
  lessmuch: "≪",
  greatermuch: "≫",
  lessorequalslant: "≤",
  greaterorequalslant: "≥",
  nelement: "∉",
  vector: "\u20d7",
  latticetop: "⊤",
  mapsto: "↦",
  negationslash: "\u0338",
};
const TEX_SIZE = /(?:[bB]igg?|text|display|wide(?:r|st)?)$/;

const KNOWN = new Map([
  ...Object.entries(TEX_SYMBOLS),
  ...[...MATHEMATICAL_PI].map(([number, char]) => [`H${number}`, char] as const),
  ..."zero one two three four five six seven eight nine".split(" ").map((name, digit) => [name, `${digit}`] as const),
]);

/** The characters that a name stands for, or "". A ligature is named by its letters, and a variant has a suffix. */
export function decodeGlyphName(name: string): string {
  const [base] = name.split(".") as [string];
  return /^(?:[a-z](?:_[a-z])+|ff[il]?)$/i.test(base)
    ? base.replaceAll("_", "")
    : (KNOWN.get(base.replace(TEX_SIZE, "")) ?? "");
}
