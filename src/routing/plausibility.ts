import { countOf, shareOf, sumOf } from "../core/collections.ts";
import { isEnglishWord } from "../core/english.ts";

/** Percentages of a to z, averaged over European languages. Any of them fits this far better than a wrong code does. */
const LETTER_SHARES = [
  9, 1.4, 3.2, 4, 13, 1.4, 1.9, 2.3, 8, 0.7, 1.5, 4.6, 2.9, 7.3, 7, 2.4, 0.3, 6.5, 6.4, 6.8, 3.7, 1.5, 1, 0.3, 1.2, 1,
];
const LETTER_SCORES = LETTER_SHARES.map((share) => Math.log((share / 100) * 26));
/** What a sign that is rare in text counts against it. */
const ODD_SIGN_SCORE = -1.5;
const ODD_SIGN = /[!"#&*+;<=>?@[\\\]^_`{|}~]/;
/** Mean scores: language lies above the first, and a wrong code below the second. */
const FIT = { language: 0.15, nonsense: -0.2 };
const MIN_SAMPLE = 24;
/** For each letter: how many different pairs of letters, and how many syllables, text has at least. */
const SPELLING = { pairs: 0.2, syllables: 0.25 };
const MAX_DIGITS = 0.35;
const MIN_LATE_LETTERS = 0.1;
const MAX_SHIFT = 64;
/** By chance, about one string of four letters in a hundred is a word. */
const REAL_WORDS = { sample: 100, least: 2, share: 0.25 };

const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
/** By ASCII code. Digits and common punctuation say nothing, and score 0. */
const SCORES = Float32Array.from({ length: 0x7f }, (_, code) =>
  isLetter(code) ? LETTER_SCORES[(code | 0x20) - 0x61]! : ODD_SIGN.test(String.fromCharCode(code)) ? ODD_SIGN_SCORE : 0,
);

/** Whether the characters of one font, in order and without spaces, are what a wrong character map gives. */
export function isNonsense(chars: string[], isGuessed: boolean, isMonospace: boolean): boolean {
  if (chars.length < MIN_SAMPLE)
    return isGuessed && shareOf(chars, (char) => ODD_SIGN.test(char) || /[%$']/.test(char)) > 0.3;
  const ascii = chars.map((char) => char.charCodeAt(0)).filter((code) => code < 0x7f);
  if (ascii.length < chars.length / 2) return isMisdecoded(chars);
  const fit = fitOf(ascii);
  if (fit > FIT.nonsense) return false;
  // Code is full of signs too. But it has letters from all over the alphabet, which a subset's glyph numbers seldom reach.
  const shareFrom = (first: string): number => shareOf(ascii, (code) => isLetter(code) && code >= first.charCodeAt(0));
  const isCode = isMonospace && shareFrom(isGuessed ? "a" : "K") > MIN_LATE_LETTERS;
  return isShifted(ascii) || (!isCode && (isGuessed || (isScrambled(chars) && shareFrom("a") < 2 * MIN_LATE_LETTERS)));
}

/** Diagrams, codes and tickers fit no language either, but the words among them show that their font is sound. */
export function hasRealWords(text: string): boolean {
  const words = [...new Set(text.toLowerCase().match(/(?<![\p{L}\d])[a-z]{4,}(?![\p{L}\d])/gu))].slice(
    0,
    REAL_WORDS.sample,
  );
  return countOf(words, isEnglishWord) >= Math.max(REAL_WORDS.least, REAL_WORDS.share * words.length);
}

/** How much likelier the codes are as language than as chance. */
function fitOf(codes: number[]): number {
  const count = countOf(codes, (code) => SCORES[code] !== 0);
  return count < codes.length / 4 ? 0 : sumOf(codes, (code) => SCORES[code]!) / count;
}

/** Codes and tickers fit no language either, but only shifted text turns into one when it is shifted back. */
function isShifted(codes: number[]): boolean {
  if (shareOf(codes, (code) => code >= 0x30 && code <= 0x39) > MAX_DIGITS) return false;
  for (let shift = -MAX_SHIFT; shift <= MAX_SHIFT; shift++) {
    // A shift of 32 only changes the case.
    if (shift % 32 === 0 || countOf(codes, (code) => isLetter(code + shift)) <= 0.75 * codes.length) continue;
    const letters = codes.map((code) => code + shift).filter(isLetter);
    if (fitOf(letters) > FIT.language && isSpelled(String.fromCharCode(...letters))) return true;
  }
  return false;
}

/** Among so many shifts, one may give common letters by chance. Words also vary, and mix vowels with consonants. */
function isSpelled(letters: string): boolean {
  const pairs = new Set(Array.from(letters.slice(1), (letter, at) => letters[at] + letter));
  const syllables = letters.match(/[aeiouy]+/gi)?.length ?? 0;
  return (
    new Set(letters).size >= 12 &&
    pairs.size > SPELLING.pairs * letters.length &&
    syllables > SPELLING.syllables * letters.length
  );
}

/** A subset font numbers its glyphs as they come, which reads as a soup of many signs. */
function isScrambled(chars: string[]): boolean {
  const signs = chars.filter((char) => /[!-+/:-@[-`{-~]/.test(char));
  return signs.length > 0.45 * chars.length && new Set(signs).size >= 12;
}

/** Another script read as Latin-1 is nearly all accents; glyph numbers read as characters hop between scripts. */
function isMisdecoded(chars: string[]): boolean {
  if (shareOf(chars, (char) => /[\u00a1-\u024f]/.test(char)) > 0.6) return true;
  const isRare = (char: string): boolean => /[\u3400-\u4dbf\ua000-\ua4cf]/.test(char);
  const isByteSwapped = (char: string): boolean => char.charCodeAt(0) > 0x2000 && (char.charCodeAt(0) & 0xff) === 0;
  return shareOf(chars, isRare) > 0.2 || shareOf(chars, isByteSwapped) > 0.6;
}

const MIN_OCR_TOKENS = 8;
const WORD = /^\P{L}{0,2}(?:\p{Lu}?\p{Ll}{2,}|\p{Lu}\p{Ll}|\p{Lu}{3,})(?:[-'’/]\p{L}+)*\P{L}{0,3}$|\p{Lo}{2}/u;
const NUMBER = /^\W{0,2}\d[\d.,:/-]*\d\W{0,2}$/;

/** Whether OCR found mostly specks: stray letters and signs rather than words and numbers. */
export function isOcrNoise(text: string): boolean {
  const tokens = text.split(/\s+/).filter(Boolean);
  if (tokens.length < MIN_OCR_TOKENS) return false;
  return (
    countOf(tokens, (token) => WORD.test(token) || NUMBER.test(token) || /^\p{Lo}/u.test(token)) < 0.45 * tokens.length
  );
}
