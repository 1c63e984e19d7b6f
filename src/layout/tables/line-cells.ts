import { countOf, shareOf, splitBefore } from "../../core/collections.ts";
import { styleOf } from "../blocks/style.ts";
import { isFieldValue, type Word } from "../glyphs/words.ts";
import { isFigure, isProse, type Line, lineOf, roughTextOf, SPAN_GAP, splitAtGaps } from "../lines.ts";
import {
  CURRENCY,
  FIGURE,
  isOnlySectionNumber,
  LIST_MARKER,
  LOWER_CASE_START,
  SUBSECTION,
  SUBSECTION_NUMBER,
  YEAR,
} from "../text/patterns.ts";

/** In font sizes. */
const CELL_GAP = 0.9;
export const MAX_JUSTIFIED_GAP = 2.5;
/** TeX stretches the space after a sentence to this many times the others. */
const SENTENCE_SPACE = 3;
export const ALIGNED = 0.05;
/** Wider than any space in a line that is not justified. */
export const CROWDED_GAP = 0.42;
export const MAX_TERM_WORDS = 4;
const NEAR_LINES = 6;
/** Fewer may line up by chance. */
const MIN_ALIGNED_CELLS = 3;
/** With more lines, a cell is a column of the page. */
export const MAX_CELL_LINES = 24;

/** A line's cells. The wide spaces of justified text, and the space after a bullet, part none. */
export function cellsOf(line: Line): Line[] {
  line.cells ??= findCells(line);
  return line.cells;
}

function findCells(line: Line): Line[] {
  const { words, size } = line;
  let widest = 0;
  let narrowest = Infinity;
  const hasMarker = words.length > 1 && words[0]!.text.length < 8 && LIST_MARKER.test(words[0]!.text);
  for (let at = hasMarker && (words.length > 2 || !FIGURE.test(words[1]!.text)) ? 2 : 1; at < words.length; at++) {
    const gap = (words[at]!.left - words[at - 1]!.right) / size;
    widest = Math.max(widest, gap);
    if (gap > 0.15) narrowest = Math.min(narrowest, gap);
  }
  if (widest <= CELL_GAP || (widest < SENTENCE_SPACE * narrowest && partsOnlySentences(line))) return [line];
  const isEven = words.length > 2 && widest < MAX_JUSTIFIED_GAP && widest < 2.1 * narrowest;
  const isJustified = isEven && shareOf(words, ({ text }) => LOWER_CASE_START.test(text)) > 0.5;
  return isJustified ? [line] : splitAtGaps(line, CELL_GAP);
}

function partsOnlySentences(line: Line): boolean {
  if (!isProse(line)) return false;
  const parts = splitAtGaps(line, CELL_GAP).slice(0, -1);
  return parts.length < line.words.length / 2 && parts.every(({ words }) => /[.?!,]$/.test(words.at(-1)!.text));
}

/** Titles that fill their columns stand close. They show by their number, or by starting where each cell below does. */
export function partTitles(line: Line, below: Line | undefined): Line {
  const under = below && below.top - line.bottom < line.size ? cellsOf(below) : [];
  if (under.length < MIN_ALIGNED_CELLS || cellsOf(line).length >= under.length) return line;
  const spans = hasAmount(below!) ? splitAtGaps(line, SPAN_GAP) : [];
  if (spans.length >= under.length) return { ...line, cells: spans };
  const startsCell = ({ left }: Word): boolean =>
    under.some((cell) => Math.abs(cell.left - left) < ALIGNED * line.size);
  if (countOf(line.words, startsCell) !== under.length) return line;
  return { ...line, cells: splitBefore(line.words, startsCell).map(lineOf) };
}

/** A term that fills its column stands close to its text, which starts where that of the lines near it does. */
export function partTerm(line: Line, column: Line[], index: number): Line {
  const { words, size } = line;
  const at = words.slice(1, MAX_TERM_WORDS + 1).findIndex((word, before) => standsOff(word, words[before]!)) + 1;
  if (at === 0 || cellsOf(line).length > 1) return line;
  const isTab = (other: Line): boolean =>
    Math.abs(other.left - line.left) < ALIGNED * size &&
    cellsOf(other).length === 2 &&
    Math.abs(cellsOf(other)[1]!.left - words[at]!.left) < ALIGNED * size;
  const near = column.slice(Math.max(0, index - NEAR_LINES), index + NEAR_LINES);
  return countOf(near, isTab) > 1 ? { ...line, cells: [words.slice(0, at), words.slice(at)].map(lineOf) } : line;
}

/** The gap may part two cells. The marker of an item, the sign of an amount and its tolerance stand apart too. */
export const standsOff = (word: Word, previous: Word): boolean =>
  word.left - previous.right > CROWDED_GAP * word.size &&
  !word.run.font.monospace &&
  !word.run.unseen &&
  !LIST_MARKER.test(previous.text) &&
  !CURRENCY.test(previous.text) &&
  !word.text.startsWith("±");

/** Whether a line has a figure beyond its first cell. A year is taken for a column's title. */
export const hasAmount = (line: Line): boolean =>
  cellsOf(line).some((cell, at) => at > 0 && isFigure(cell) && !YEAR.test(cell.words[0]!.text));

/** A bold title after its section's number is no row, though a tab parts them. */
export function isNumberedTitle(cells: Line[]): boolean {
  if (cells.length > 2 || !styleOf(cells.at(-1)!).isBold) return false;
  const text = cells.map(roughTextOf).join(" ");
  // A name in lower case may be a title, but "1.5 million" with a value beside it is none.
  const isAlone = cells.length === 1 || cells[0]!.words.length === 1;
  return SUBSECTION.test(text) || (isAlone && SUBSECTION_NUMBER.test(text) && /^\S+ \p{Ll}{3}/u.test(text));
}

/** The order and places of an OCR layer and of a form's values tell nothing. */
export const isPrinted = ({ words }: Line): boolean => !words[0]!.run.unseen && !words.some(isFieldValue);

/** Code has columns of its own. */
export const isTypeset = (line: Line): boolean => !line.words[0]!.run.font.monospace && isPrinted(line);

/** A form's label, or the marker of a list's item, a section or a footnote. With its text, it is no row of a table. */
export function opensItem(cell: Line): boolean {
  const text = roughTextOf(cell);
  return /[:：]$|^[^a-zA-Z]$|^\d{1,3}$/u.test(text) || LIST_MARKER.test(text) || isOnlySectionNumber(text);
}
