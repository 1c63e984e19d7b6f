import { countOf } from "../../core/collections.ts";
import { type Glyphs, UNKNOWN_GLYPH, WORD_GAP } from "../../core/content.ts";
import { isEnglishWord } from "../../core/english.ts";
import { range } from "../../core/ranges.ts";
import type { Frame } from "../frame.ts";
import type { Word } from "./words.ts";

/** Calibri and its kin join these, and many programs then give the glyph no characters. */
const LIGATURES = ["ti", "tt", "tti", "tf", "ft", "fi", "fl", "ff", "ffi", "ffl"];
/** In font sizes. A narrower glyph is one letter, as in "naïve". */
const MIN_WIDTH = 0.45;
/** Enough letters to tell a word by, around one unknown glyph. */
const GAPPED_WORD = /^(?=.{4})[a-z]*\ufffd[a-z]*$/;
const LETTERS = /^[\p{L}\ufffd]*$/u;
const MAX_WORD_CHARS = 200;
const MAX_LETTERS_BESIDE = 30;
const MAX_WORDS_TRIED = 20;
/** On a page in another language, one word may fit by chance: "über" is no "fiber". */
const MIN_WORDS_ELSEWHERE = 3;

/** Names an unknown glyph, in place, where one ligature and no other makes English of most of the words that have it. */
export function restoreLigatures(words: Word[], { glyphs, vocabulary }: Frame): void {
  const uses = words
    .filter(({ run, text }) => run.guessed > 0 && text.length < MAX_WORD_CHARS && text.includes(UNKNOWN_GLYPH))
    .flatMap((word) =>
      range(word.from, word.to - 1).flatMap((at) => (isCandidate(word, at, glyphs) ? { word, at } : [])),
    );
  if (uses.length === 0) return;
  const fewest = vocabulary.isEnglish() ? 1 : MIN_WORDS_ELSEWHERE;
  for (const inFont of Map.groupBy(uses, ({ word }) => word.run.font).values()) {
    // Within a font, its width tells one unknown glyph from another.
    for (const alike of Map.groupBy(inFont, ({ word, at }) => emsOf(word, at, glyphs).toFixed(3)).values()) {
      const ligature = findLigature(
        alike.map(({ word, at }) => spellAround(at, word.size, glyphs)),
        fewest,
      );
      if (ligature) for (const { at } of alike) glyphs.texts[at] = ligature;
    }
  }
  for (const { word } of uses) word.text = glyphs.texts.slice(word.from, word.to).join("");
}

const emsOf = ({ size }: Word, at: number, { starts, ends }: Glyphs): number => (ends[at]! - starts[at]!) / size;

const isCandidate = (word: Word, at: number, glyphs: Glyphs): boolean =>
  glyphs.texts[at] === UNKNOWN_GLYPH && emsOf(word, at, glyphs) > MIN_WIDTH;

/** The letters that touch a glyph. Its own word may be only the glyph, as some programs keep ligatures in another font. */
function spellAround(at: number, size: number, { texts, starts, ends }: Glyphs): string {
  const joins = (left: number, next: number): boolean =>
    Math.abs(next - at) < MAX_LETTERS_BESIDE &&
    Math.abs(starts[left + 1]! - ends[left]!) < WORD_GAP * size &&
    LETTERS.test(texts[next]!);
  let [from, to] = [at, at + 1];
  while (joins(from - 1, from - 1)) from--;
  while (joins(to - 1, to)) to++;
  return texts.slice(from, to).join("").toLowerCase();
}

const isKnown = (word: string): boolean => isEnglishWord(word) || /^https?$/.test(word);

function findLigature(texts: string[], fewest: number): string | undefined {
  const gapped = [...new Set(texts)].filter((part) => GAPPED_WORD.test(part)).slice(0, MAX_WORDS_TRIED);
  const votes = LIGATURES.map((ligature) => countOf(gapped, (word) => isKnown(word.replace(UNKNOWN_GLYPH, ligature))));
  const most = Math.max(...votes);
  const isClear = most >= fewest && most > gapped.length / 2 && votes.indexOf(most) === votes.lastIndexOf(most);
  return isClear ? LIGATURES[votes.indexOf(most)] : undefined;
}
