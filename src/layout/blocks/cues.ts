/** What a line's own words and gaps say of where a paragraph starts or goes on. */
import { countOf } from "../../core/collections.ts";
import { isUnspaced } from "../../core/text.ts";
import { isFieldValue } from "../glyphs/words.ts";
import { countWords, isFigure, isProse, type Line, roughTextOf, splitAtGaps } from "../lines.ts";
import { cellsOf, isTypeset, MAX_JUSTIFIED_GAP } from "../tables/line-cells.ts";
import {
  BULLET,
  CASELESS_START,
  isOnlySectionNumber,
  LEADING_WORD,
  LIST_MARKER,
  LOWER_CASE_START,
  SENTENCE_END,
} from "../text/patterns.ts";
import { isSpaced } from "../text/spacing.ts";
import { endsWithPageNumber } from "./contents.ts";

/** Lines that start in lower case. */
const MIN_WRAPPED = { lines: 3, share: 0.3 };
const MAX_NOTE_MARK = 3;

/** Running text, even in a column so narrow that no single line shows it. */
export function isWrapped(lines: Line[]): boolean {
  const goesOn = (line: Line): boolean =>
    line.words.length > 1 && LOWER_CASE_START.test(line.words[0]!.text) && isTypeset(line);
  return countOf(lines, goesOn) >= Math.max(MIN_WRAPPED.lines, MIN_WRAPPED.share * lines.length);
}

/** A script without capitals shows that a line goes on only by the line above being full. */
export const startsMidSentence = (line: Line, above: Line): boolean =>
  LOWER_CASE_START.test(line.words[0]!.text) ||
  (CASELESS_START.test(line.words[0]!.text) &&
    isProse(above) &&
    above.right > line.right - line.size &&
    line.left < above.left + line.size / 2 &&
    !isRow(above));

/** The mark of a footnote is no second half of a word. */
const breaksWord = ({ words: [first], size }: Line, above: Line): boolean =>
  /\p{L}-$/u.test(above.words.at(-1)!.text) &&
  isProse(above) &&
  first!.size > 0.9 * size &&
  /^[\p{L}\d]/u.test(first!.text);

export const endsMidSentence = (line: Line): boolean => LEADING_WORD.test(line.words.at(-1)!.text) && isProse(line);

/** Before a word in lower case, "U.S." and "e.g." end no sentence. */
function endsBefore({ words: [next] }: Line, above: Line): boolean {
  const { text, run } = above.words.at(-1)!;
  return (
    SENTENCE_END.test(text) && !(/^\(?(?:\p{L}\.){2,}$/u.test(text) && run.font === next!.run.font && isProse(above))
  );
}

export const readsOn = (line: Line, above: Line): boolean =>
  (startsMidSentence(line, above) || breaksWord(line, above)) && !endsBefore(line, above) && !startsWithMarker(line);

export const startsWithBullet = ({ words: [first] }: Line): boolean => first!.hasBullet || BULLET.test(first!.text);

export const startsWithMarker = (line: Line): boolean => startsWithBullet(line) || startsWithNumber(line);

/** An "o" is a bullet only in a font of its own, and a dash that touches its word is a minus or an option's. */
const startsWithNumber = ({ words }: Line): boolean =>
  words.length > 1 &&
  LIST_MARKER.test(words[0]!.text) &&
  (words[0]!.text.length > 1 || isSpaced(words[0]!, words[1]!) || isUnspaced(words[1]!.text)) &&
  (words[0]!.text !== "o" || words[0]!.run.font !== words[1]!.run.font);

export const startsWithNoteMark = ({ words: [mark, text] }: Line): boolean =>
  text !== undefined &&
  mark!.text.length <= MAX_NOTE_MARK &&
  text.baseline - mark!.baseline > 0.2 * text.size &&
  mark!.size < text.size;

/** A row of a form or of a contents page keeps a line of its own. */
export const isRow = (line: Line): boolean =>
  line.words.some(isFieldValue) || endsWithPageNumber(line) || cellsOf(line).length > 1;

/** Its one wide gap is the tab after the number of a heading or a clause. */
export function isNumberedText(line: Line): boolean {
  const [number, text, more] = cellsOf(line) as [Line, Line?, Line?];
  const isPlain =
    text !== undefined &&
    !more &&
    countWords(text) > 2 &&
    !line.words.some(isFieldValue) &&
    !/ \d+$/.test(roughTextOf(text));
  return isPlain && isOnlySectionNumber(roughTextOf(number));
}

/** Its spaces are wide only to make it end where a line near it does. */
export const isJustified = (line: Line, near: Line[]): boolean =>
  near.some((other) => other !== line && Math.abs(other.right - line.right) < line.size / 4) &&
  isProse(line) &&
  !line.words.some((word) => isFieldValue(word) || word.leader > 0) &&
  !isFigure(cellsOf(line).at(-1)!) &&
  splitAtGaps(line, MAX_JUSTIFIED_GAP).length === 1;

/** Both have a second cell, in one place. The wide spaces of justified text do not line up so. */
export function sharesTab(line: Line, above: Line): boolean {
  const [cell, cellAbove] = [cellsOf(line)[1], cellsOf(above)[1]];
  return cell !== undefined && cellAbove !== undefined && Math.abs(cell.left - cellAbove.left) < 0.05 * line.size;
}
