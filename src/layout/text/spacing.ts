import { WORD_GAP } from "../../core/content.ts";
import { overlapX } from "../../core/geometry.ts";
import { isUnspaced } from "../../core/text.ts";
import { isFieldValue, startsNextCell, type Word } from "../glyphs/words.ts";

/** In font sizes. Justified Chinese and Japanese spreads its characters this far, and pads Latin words a little. */
const UNSPACED_GAP = { both: 0.7, one: 0.35 };
/** A space character that leaves less room than this was kerned away. */
const VISIBLE_GAP = 0.04;
const MAX_PADDING = 0.6;
/** Punctuation, or the rest of a word that starts in code. */
const CLOSING = /^(?:[.,;:)\]]+$|['’-]\p{Ll})/u;
const MIN_TRACKED_LETTERS = 4;

const gapBetween = (a: Word, b: Word): number => -overlapX(a, b) / Math.max(a.size, b.size);

/** For words from left to right, whether a space stands before each. */
export function findSpaces(words: Word[]): boolean[] {
  const spaces = words.map((_, at) => at > 0 && hasSpaceBefore(words, at));
  for (let start = 0, end = 0; start < words.length; start = Math.max(end, start + 1)) {
    for (end = start; end < words.length && isLoneLetter(words[end]!, words[start]!);) end++;
    if (end - start >= MIN_TRACKED_LETTERS) closeTracking(words, spaces, start, end);
  }
  return spaces;
}

export const hasSpaceBefore = (words: Word[], at: number): boolean =>
  isSpaced(words[at - 1]!, words[at]!) && !isPadded(words, at);

export function isSpaced(left: Word, right: Word): boolean {
  if (isFieldValue(left) || isFieldValue(right) || left.run.turn !== right.run.turn) return true;
  if (startsNextCell(right.run, left)) return true;
  const gap = gapBetween(left, right);
  const unspaced = Number(isUnspaced(left.text.at(-1)!)) + Number(isUnspaced(right.text));
  if (unspaced === 2) return gap > UNSPACED_GAP.both || (right.isAfterSpace && !right.run.unseen && gap > 0.2);
  if (right.isAfterSpace) return gap > VISIBLE_GAP || right.run.unseen || gap < -0.3;
  return gap > (unspaced ? UNSPACED_GAP.one : WORD_GAP);
}

/** A box around code, a key or a link holds its punctuation off. Beside a bracket, only typed spaces can show that. */
function isPadded(words: Word[], at: number): boolean {
  const [left, right] = [words[at - 1]!, words[at]!];
  if (right.isAfterSpace || (left.run.font === right.run.font && left.run.color === right.run.color)) return false;
  if (gapBetween(left, right) > MAX_PADDING || isFieldValue(left) || isFieldValue(right)) return false;
  // A dot may also open a decimal or an ellipsis.
  const next = words[at + 1];
  if (right.text === "." && next && (!isSpaced(right, next) || next.text === ".")) return false;
  if (/^[.,]$/.test(right.text)) return /[^.·]$/.test(left.text);
  return (CLOSING.test(right.text) || /^[([]$/.test(left.text)) && words.some(({ isAfterSpace }) => isAfterSpace);
}

const isLoneLetter = ({ text, run }: Word, first: Word): boolean =>
  text.length === 1 && run.font === first.run.font && !run.font.italic && /[\p{Lu}\p{Ll}]/u.test(text);

/** In a title whose letters are set apart, only the wider gaps part words. */
function closeTracking(words: Word[], spaces: boolean[], start: number, end: number): void {
  const gaps = words.slice(start + 1, end).map((word, at) => gapBetween(words[start + at]!, word));
  const tracking = gaps.toSorted((a, b) => a - b)[gaps.length >> 1]!;
  if (tracking > 0.7) return;
  const isTyped = words.slice(start + 1, end).every(({ isAfterSpace }) => isAfterSpace);
  if (isTyped && gaps.every((gap) => gap < tracking + WORD_GAP)) return;
  gaps.forEach((gap, at) => {
    spaces[start + 1 + at] = gap > tracking + WORD_GAP;
  });
}
