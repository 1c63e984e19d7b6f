export const SOFT_HYPHEN = "\u00ad";

/** Scripts that are written without spaces between words. Korean is not one. */
const UNSPACED = /[\u2e80-\u30ff\u3190-\u9fff\uf900-\ufaff\ufe30-\ufe4f\uff00-\uff9f\u{20000}-\u{3ffff}]/u;
const RIGHT_TO_LEFT = /[\u05d0-\u05f4\u0620-\u064a\u066e-\u06d5\u06fa-\u07bf\ufb1d-\ufdff\ufe70-\ufefc]/;

// The code test spares Latin text a regular expression.
export const isUnspaced = (char: string): boolean => char.charCodeAt(0) >= 0x2e80 && UNSPACED.test(char);
export const hasRightToLeft = (text: string): boolean => RIGHT_TO_LEFT.test(text);

/** Controls, non-characters, and format characters that draw nothing but could hide or reorder text. */
const UNPRINTABLE =
  /[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff\u{e0000}-\u{e007f}]/gu;
/** Ligatures, Arabic and Hebrew shapes, and radicals that fonts give in place of the usual characters. */
const PRESENTATION_FORMS = /[\u2f00-\u2fd5\ufb00-\ufdff\ufe10-\ufe19\ufe30-\ufe48\ufe70-\ufefc]/g;

/** The characters that a reader would type, with every kind of white space as a plain space. */
export const cleanCharacters = (text: string): string =>
  text
    .replace(/[^\S\ufeff]/g, " ")
    .replace(UNPRINTABLE, "")
    .replace(/[\u00ad\u2010\u2011]/g, "-")
    .replace(PRESENTATION_FORMS, (form) => form.normalize("NFKC").replace(/^ /, ""));

export const toOneLine = (text: string): string => cleanCharacters(text).replace(/ {2,}/g, " ").trim();

/** At most `length` UTF-16 units, never half a character. */
export const cutText = (text: string, length: number): string =>
  text.slice(0, Math.max(0, length)).replace(/[\ud800-\udbff]$/, "");

const shiftTo =
  (forms: string) =>
  (text: string): string =>
    text.replace(/[\d+\-−–=()]/g, (char) => forms["0123456789+-−–=()".indexOf(char)]!);

/** Digits and signs as superscripts, and as subscripts. */
export const raise = shiftTo("⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾");
export const lower = shiftTo("₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎");
