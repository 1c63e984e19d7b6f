import { clusterIntervals, countOf, firstIndex, shareOf, sortedOf, sumOf } from "../../core/collections.ts";
import { boundsOf, widthOf } from "../../core/geometry.ts";
import { isFieldValue } from "../glyphs/words.ts";
import { endsWithColon, isFigure, isPrice, isProse, type Line, roughTextOf } from "../lines.ts";
import { CASELESS_START, CURRENCY, FIGURE, LIST_MARKER, LOWER_CASE_START } from "../text/patterns.ts";

/** With this many spans painted on each side before the painter crosses over, it was painting columns. */
const SPANS_A_VISIT = 2.5;
/** In font sizes. Labels that stand closer are those of a drawing. */
const MIN_TAG_GAP = 10;
const MIN_ALIGNED_SHARE = 0.75;
const MAX_RECORD_LINES = 4;
const MAX_CARD_LINES = 8;

/**
 * Whether the text on the two sides of a gutter is read one side after the other, and how that is known.
 * If not, it is read across, as the rows of a table or a form are.
 */
export function findColumnBreak(left: Line[], right: Line[]): "painted" | "seen" | undefined {
  if (left.length === 0 || right.length === 0) return "painted";
  if (isOneRecord(left, right) || leadsDownTo(right, left)) return undefined;
  if (isPaintedBySide(left, right)) {
    return holdsLabelsAndValues(left, right) && alignedShare(left, right) > MIN_ALIGNED_SHARE ? undefined : "painted";
  }
  if (isRunningText(left) && isRunningText(right)) return "seen";
  if (isCard(left) && isCard(right)) return "seen";
  return undefined;
}

/** Text at the right that ends over the left's start, and was painted before it, is only an indented line. */
function leadsDownTo(right: Line[], left: Line[]): boolean {
  const { top } = boundsOf(left);
  if (right.some(({ baseline }) => baseline > top)) return false;
  const first = left.reduce((earliest, { order }) => Math.min(earliest, order), Infinity);
  return right.every(({ order }) => order < first);
}

/** A row whose cells stand at different heights: a few lines on one side, and on the other its amounts, with no labels. */
const isOneRecord = (left: Line[], right: Line[]): boolean =>
  shareOf(right, (span) => FIGURE.test(span.words[0]!.text)) > 0.5 &&
  right.some(isPrice) &&
  Math.max(countRows(left), countRows(right)) <= MAX_RECORD_LINES;

/** A title over a few lines of another size, as on a slide. A table's header has the size of its rows, or figures under it. */
function isCard(spans: Line[]): boolean {
  if (spans.length > 4 * MAX_CARD_LINES) return false;
  const [title, ...text] = columnsOf(spans)[0]!.sort((a, b) => a.baseline - b.baseline);
  const differs = (line: Line): boolean => Math.abs(line.size - title!.size) > 0.15 * title!.size;
  return text.length > 0 && countRows(text) <= MAX_CARD_LINES && text.every((line) => differs(line) && !isFigure(line));
}

/** Writers of PDFs paint a table row by row, and a column of text to its end before the next. */
export function isPaintedBySide(left: Line[], right: Line[]): boolean {
  const painted = [...left, ...right].sort((a, b) => a.order - b.order);
  const rightSide = new Set(right);
  const hasText = left.some(isProse);
  let crossings = 0;
  let levelCrossings = 0;
  let hasAmountRow = false;
  painted.forEach((span, at) => {
    if (!rightSide.has(span)) return;
    const isLeft = (other: Line | undefined): other is Line => other !== undefined && !rightSide.has(other);
    const isBeside = (other: Line | undefined): boolean =>
      isLeft(other) && Math.abs(span.baseline - other.baseline) < 0.7 * span.size;
    const [previous, next] = [painted[at - 1], painted[at + 1]];
    // A tag at a line's end may be painted before the line.
    const isTag =
      isBeside(next) &&
      (!previous || isLeft(previous)) &&
      (hasText || span.left - next!.right > MIN_TAG_GAP * span.size);
    if (!isLeft(previous) && !isTag) return;
    crossings++;
    if (!isBeside(previous) && !isTag) return;
    levelCrossings++;
    hasAmountRow ||= isPrice(span);
  });
  if (hasAmountRow && !right.some(isProse)) return false;
  if (crossings <= 1 && levelCrossings === 0) return painted.length > 2 || alignedShare(left, right) === 0;
  if (crossings > 1 && levelCrossings > crossings / 2) return false;
  return Math.min(countRows(left), countRows(right)) / crossings >= SPANS_A_VISIT;
}

const countRows = (spans: Line[]): number => new Set(spans.map(({ baseline }) => Math.round(baseline / 3))).size;

/** The share of the shorter side that stands on a baseline of the other. */
function alignedShare(left: Line[], right: Line[]): number {
  const [fewer, more] = countRows(left) < countRows(right) ? [left, right] : [right, left];
  const baselines = sortedOf(more, ({ baseline }) => baseline);
  return shareOf(fewer, ({ baseline, size }) => {
    const nearest = baselines[firstIndex(baselines, (other) => other > baseline - 0.3 * size)];
    return nearest !== undefined && nearest < baseline + 0.3 * size;
  });
}

const columnsOf = (spans: Line[]): Line[][] =>
  clusterIntervals(
    spans,
    ({ left }) => left,
    ({ right }) => right,
  );

/** Some programs paint all the labels first and then all the values. */
function holdsLabelsAndValues(left: Line[], right: Line[]): boolean {
  if (shareOf(left, isProse) > 0.8 && shareOf(right, isProse) > 0.8) return false;
  const labels = columnsOf(left).at(-1)!;
  const values = columnsOf(right)[0]!;
  const isValue = (span: Line): boolean => {
    const text = span.words.length > 3 ? "" : roughTextOf(span);
    return span.words.some(isFieldValue) || CURRENCY.test(text) || (FIGURE.test(text) && !LIST_MARKER.test(text));
  };
  const isLabel = (span: Line): boolean =>
    endsWithColon(span) || (span.words.length === 1 && LIST_MARKER.test(span.words[0]!.text));
  if (shareOf(labels, isLabel) > 0.5 || (shareOf(values, isValue) > 0.5 && !isRunningText(labels))) return true;
  return !isRunningText(values) && left.length > 2 && shareOf(left, isValue) > 0.7;
}

/** Sentences that wrap from line to line, unlike a column of long labels. */
export function isRunningText(spans: Line[]): boolean {
  const prose = spans.filter(isProse);
  if (prose.length < 3 || sumOf(prose, widthOf) < 0.6 * sumOf(spans, widthOf)) return false;
  const isWrapped = ({ words }: Line): boolean =>
    LOWER_CASE_START.test(words[0]!.text) || CASELESS_START.test(words[0]!.text);
  return countOf(prose, isWrapped) > 0.3 * prose.length;
}
