import { lower, raise } from "../../core/text.ts";
import type { Word } from "../glyphs/words.ts";

/** In font sizes of the text beside it: how far smaller text must be moved, and how far text of the same size. */
const SHIFT = { smaller: 0.15, sameSize: 0.3, lowered: 0.08 };

/** A longer number that does not touch the text before it is no footnote mark. */
const MAX_LOOSE_MARK = 3;

/** The text of each word, with raised digits as superscripts, and lowered ones too where they follow a digit. */
export function writeScripts(words: Word[]): string[] {
  let base = words[0]!;
  const { baseline, run } = base;
  // The heights in an OCR layer are only guesses.
  if (run.unseen || words.every((word) => word.baseline === baseline)) return words.map(({ text }) => text);
  const next = words[1];
  if (next && next.size > base.size && next.left - base.right < next.size) base = next;
  return words.map((word, at) => {
    const { text } = word;
    const rise = (base.baseline - word.baseline) / base.size;
    const previous = words[at - 1];
    const gap = previous ? (word.left - previous.right) / base.size : 0;
    const isSmaller =
      word.size < 0.88 * base.size && gap < (text.length > MAX_LOOSE_MARK ? 0.3 : 1) && word.from < word.to;
    if (isSmaller ? rise > SHIFT.smaller : rise > SHIFT.sameSize && gap < 0.15 && word.size < 1.02 * base.size) {
      const isSign =
        /^[+\-−–]$/.test(text) && words[at + 1]?.baseline === word.baseline && /^\d/.test(words[at + 1]!.text);
      return (isSign || /\d/.test(text)) && !/\p{L}{2}/u.test(text) ? raise(text) : text;
    }
    if (!isSmaller || rise > -SHIFT.lowered) base = word;
    else if (gap < 0.15 && /\d$/.test(previous?.text ?? "")) return lower(text);
    return text;
  });
}
