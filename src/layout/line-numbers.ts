import { cluster, clusterIntervals, countOf, median, shareOf } from "../core/collections.ts";
import { boundsOf, middleX } from "../core/geometry.ts";
import { MAX_ROOM, roomAfter } from "./blocks/paragraph-start.ts";
import { styleOf } from "./blocks/style.ts";
import type { Word } from "./glyphs/words.ts";
import { chainSpans, joinLines, type Line, SPAN_GAP } from "./lines.ts";
import { cellsOf } from "./tables/line-cells.ts";
import { LOWER_CASE_START } from "./text/patterns.ts";

const STEP = 5;
/** Of every fifth line, and of every line. */
const MIN_NUMBERS = { fifth: 5, each: 12 };
/** In font sizes: the least height of five lines. The rows of a table are closer. */
const MIN_STRIDE = 4;
const MIN_WRAPPED_SHARE = 0.3;
/** With fewer, the numbers are those of paragraphs. */
const MIN_NUMBERED_SHARE = 0.9;
const MIN_WORDS_A_LINE = 5;

/** The numbers beside the lines of a patent, a bill or a manuscript. Left among the text, they would break it up. */
export function findLineNumbers(words: Word[]): Word[] {
  const numbers = words.filter(({ text }) => text.length <= 4 && text.charCodeAt(0) <= 0x39 && /^\d+$/.test(text));
  const ofEachLine = findNumbersOfEachLine(numbers, words);
  return ofEachLine.length > 0 ? ofEachLine : findFifths(numbers, words);
}

/**
 * They count up by one, at the left of everything else. Unlike a list's, they are painted apart from the text, or
 * sentences wrap past them.
 */
function findNumbersOfEachLine(numbers: Word[], words: Word[]): Word[] {
  if (numbers.length < MIN_NUMBERS.each) return [];
  const [column] = clusterIntervals(
    numbers,
    ({ left }) => left,
    ({ right }) => right,
  ) as [Word[]];
  column.sort((a, b) => a.baseline - b.baseline);
  const countsUp = column.every(({ text }, at) => Number(text) === Number(column[0]!.text) + at);
  if (!countsUp || column.length < MIN_NUMBERS.each) return [];
  const { top, right, bottom } = boundsOf(column);
  const own = new Set(column);
  const beside = words.filter((word) => word.baseline > top && word.baseline < bottom && !own.has(word));
  if (beside.some(({ left, size }) => left < right + SPAN_GAP * size)) return [];
  const lines = joinLines(chainSpans(beside));
  const area = boundsOf(lines);
  // A table's numbered messages may start in lower case too, but unless they are code, a short line is a whole one.
  const isWrapped = (line: Line, at: number): boolean =>
    at > 0 &&
    cellsOf(line).length === 1 &&
    LOWER_CASE_START.test(line.words[0]!.text) &&
    (styleOf(line).isMonospace || roomAfter(lines[at - 1]!, line, area) < MAX_ROOM / 2);
  if (column.length < MIN_NUMBERED_SHARE * lines.length) return [];
  const isPaintedApart = beside.every(({ from }) => from < column[0]!.from || from > column.at(-1)!.from);
  const isText = isPaintedApart
    ? shareOf(lines, (line) => cellsOf(line).length === 1) > MIN_NUMBERED_SHARE
    : shareOf(lines, isWrapped) > MIN_WRAPPED_SHARE;
  return isText && beside.length > MIN_WORDS_A_LINE * column.length ? column : [];
}

function findFifths(numbers: Word[], words: Word[]): Word[] {
  const fifths = numbers.filter(({ text }) => Number(text) % STEP === 0);
  if (fifths.length < MIN_NUMBERS.fifth) return [];
  return cluster(fifths, middleX, fifths[0]!.size / 2).flatMap((column) => {
    if (column.length < MIN_NUMBERS.fifth) return [];
    column.sort((a, b) => a.baseline - b.baseline);
    const strides = column
      .slice(1)
      .map(
        (word, at) => ((word.baseline - column[at]!.baseline) * STEP) / (Number(word.text) - Number(column[at]!.text)),
      );
    const stride = median(strides);
    const isEven = countOf(strides, (each) => Math.abs(each - stride) < 0.1 * stride) >= 0.75 * strides.length;
    const isTall = stride > MIN_STRIDE * column[0]!.size;
    return isEven && isTall && standsBesideText(column, words) ? column : [];
  });
}

/** The lines between the numbers leave that strip blank, unlike a column of values; and they are many, unlike on a chart. */
function standsBesideText(column: Word[], words: Word[]): boolean {
  const [top, bottom] = [column[0]!.baseline, column.at(-1)!.baseline];
  const x = median(column.map(middleX));
  const between = words.filter(({ baseline }) => baseline >= top && baseline <= bottom);
  const inStrip = countOf(between, ({ left, right }) => left < x && right > x);
  return between.length > 4 * STEP * column.length && inStrip < 1.5 * column.length;
}
