/** Office programs move the codes of symbol fonts to this block of private-use characters. */
const SYMBOL_BLOCK = 0xf000;

/** The Symbol font's encoding, from codes 0x20 and 0xa1. */
const SYMBOL_LOW = " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH = "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈®©™∑";

export const PICTORIAL_FONT = /wingdings|webdings/i;

const ICON_FONT = /awesome|icon|symbol/i;

/** The pictures that carry a meaning, by the font's name. The rest serve as bullets. */
const PICTURES: [RegExp, Record<number, string>][] = [
  [/wingdings.?2/i, { 79: "✗", 80: "✓", 81: "☒", 82: "☑", 83: "☒", 84: "☒", 163: "☐" }],
  [/wingdings(?!.?3)/i, { 111: "☐", 120: "☒", 168: "☐", 223: "←", 224: "→", 251: "✗", 252: "✓", 253: "☒", 254: "☑" }],
  [/webdings/i, { 97: "✓", 99: "☐", 114: "✗" }],
];

const decodePicture = (code: number, fontName: string): string =>
  code === 0x20 ? " " : (PICTURES.find(([name]) => name.test(fontName))?.[1][code] ?? "•");

/** The usual character for one that a symbol font gives as a private-use or unrelated one. */
export function decodeSymbol(text: string, fontName: string): string {
  const point = text.charCodeAt(0);
  const code = point & 0xff;
  const isMoved = point - code === SYMBOL_BLOCK;
  if (PICTORIAL_FONT.test(fontName) && (isMoved || point === code)) return decodePicture(code, fontName);
  if (!isMoved) return ICON_FONT.test(fontName) ? text : (decodeExpert(point) ?? text);
  if (/symbol/i.test(fontName) || code > 0x7e) {
    return (code > 0x7e ? SYMBOL_HIGH[code - 0xa1] : SYMBOL_LOW[code - 0x20]) ?? text;
  }
  return code >= 0x20 ? String.fromCharCode(code) : text;
}

/** Adobe's private-use codes for the pieces of tall brackets, for figures of other shapes, and for small capitals, which stand for small letters. */
function decodeExpert(point: number): string | undefined {
  if (point >= 0xf643 && point <= 0xf64c) return String(point - 0xf643);
  if (point >= 0xf639 && point <= 0xf641) return "023456789"[point - 0xf639];
  if (point >= 0xf8eb && point <= 0xf8fe) return "⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪⎮⎞⎟⎠⎤⎥⎦⎫⎬⎭"[point - 0xf8eb];
  if (point === 0xf6dc) return "1";
  const plain = String.fromCharCode(point - 0xf700);
  return point >> 8 === 0xf7 && /[\da-zà-ÿ]/.test(plain) ? plain : undefined;
}
