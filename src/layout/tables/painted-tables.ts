import { countOf, flatten, median, shareOf } from "../../core/collections.ts";
import { boundsOf, holds, overlapX, overlapY, type Rect } from "../../core/geometry.ts";
import { readsOn } from "../blocks/cues.ts";
import { BARE_NUMBER } from "../blocks/printed-number.ts";
import { areBold } from "../blocks/style.ts";
import { countWords, isFigure, isPrice, isProse, type Line, roughTextOf } from "../lines.ts";
import { isRunningText } from "../order/column-break.ts";
import { RULE_SNAP } from "../rules.ts";
import { YEAR } from "../text/patterns.ts";
import { isPrinted, isTypeset, MAX_CELL_LINES, opensItem } from "./line-cells.ts";
import { notePaintedRows } from "./note-rows.ts";
import { type Cell, isRecord, type Row, readRows, takeAlignedRows } from "./painted-rows.ts";
import { MAX_COLUMNS } from "./table.ts";
import { isBracketed } from "./table-line.ts";

const MIN_ROWS = 3;
const MIN_WRAPPED_WORDS = 3;
const MAX_TITLE_LINES = 4;
const MAX_CODE_LINES = 3;
/** How many rows, and lines of each cell, are searched for running text above a table. */
const LOOK_BACK = 4;
/** With more, the page is a map or a plot. */
const MAX_TABLES = 50;
/** In points. */
const MAX_TITLE_GAP = 12;
/** In font sizes. */
const MAX_GAP_DRIFT = 0.4;
/** Shares of the cells, or of the rows. */
const MAX_TEXT_LINES = 0.6;
const MAX_READING_ON = 0.2;
const MAX_AMOUNTS = 0.55;

export interface PaintedTable extends Rect {
  /** Its text wraps, so that nothing else may show it to be a table. */
  isWordy: boolean;
  /** Its first row titles three or more columns. */
  hasTitles: boolean;
  /** Each record ends in one. */
  hasAmounts: boolean;
  head: Rect;
  /** What of it is certainly no margin. */
  core: Rect;
}

/**
 * Wrapped cells with no rules between them look like columns of text, and cells on a drawing like its labels.
 * But a table is painted cell by cell, across each row, and that shows its rows. Wrapped rows are noted on their words.
 */
export function findPaintedTables(spans: Line[]): PaintedTable[] {
  const rows = readRows(spans.filter(isPrinted).sort((a, b) => a.order - b.order));
  if (rows.some(({ cells }) => cells.length > MAX_COLUMNS)) return [];
  const tables: PaintedTable[] = [];
  for (let start = 0; start < rows.length;) {
    const aligned = rows[start]!.cells.length > 1 && isRecord(rows[start]!) ? takeAlignedRows(rows, start) : [];
    if (isTable(aligned) && !endsColumnOfText(aligned[0]!, rows.slice(Math.max(0, start - LOOK_BACK), start)))
      tables.push(describe(aligned));
    start += Math.max(1, aligned.length);
  }
  return tables.length > MAX_TABLES ? [] : tables;
}

/** Titles may stand over a table's first rule. They were painted as its first row. */
export function takeInTitles<Area extends Rect>(ruled: Area, painted: PaintedTable[]): Area {
  const over = { ...ruled, top: -Infinity, bottom: ruled.top };
  const table = painted.find(
    ({ hasTitles, head, bottom }) =>
      hasTitles && bottom > ruled.top && holds(over, head, RULE_SNAP) && ruled.top - head.bottom < MAX_TITLE_GAP,
  );
  return table ? { ...ruled, top: table.top } : ruled;
}

function describe(rows: Row[]): PaintedTable {
  const [head, ...body] = rows.map(({ cells }) => cells) as [Cell[], ...Cell[][]];
  const values = body.some((cells) => mostLines(cells) > 1) ? body.flatMap((cells) => cells.slice(1)) : [];
  const isWordy =
    (rows.length < MIN_ROWS && isWrappedItem(head)) || (values.length > 0 && shareOf(values, isAmount) <= MAX_AMOUNTS);
  notePaintedRows(rows);
  return {
    ...boundsOf(rows),
    head: boundsOf(head),
    core: boundsOf(findCore(rows)),
    isWordy,
    hasAmounts: body.every((cells) => isAmount(cells.at(-1)!)),
    hasTitles:
      head.length > 2 &&
      body.every(({ length }) => length <= head.length) &&
      head.every((cell) => !isAmount(cell) || YEAR.test(roughTextOf(cell.spans[0]!))),
  };
}

/** Without a first or last row that may be a running header or footer: one that stands apart, or has the page's number. */
function findCore(rows: Row[]): Row[] {
  if (rows.length < MIN_ROWS) return [];
  const gaps = rows.slice(1).map((row, at) => -overlapY(row, rows[at]!));
  const mayBeMargin = ({ cells }: Row, gap: number, others: number[]): boolean => {
    const spans = cells.flatMap((cell) => cell.spans);
    const isNumbered = [spans[0]!, spans.at(-1)!].some((span) => BARE_NUMBER.test(roughTextOf(span)));
    return (
      gap > median(others) + MAX_GAP_DRIFT * spans[0]!.size ||
      (isNumbered && (spans.length < 3 || countOf(spans, isFigure) < 2))
    );
  };
  return rows.slice(
    mayBeMargin(rows[0]!, gaps[0]!, gaps.slice(1)) ? 1 : 0,
    mayBeMargin(rows.at(-1)!, gaps.at(-1)!, gaps.slice(0, -1)) ? -1 : undefined,
  );
}

const isAmount = ({ spans }: Cell): boolean => spans.length === 1 && isFigure(spans[0]!);

const mostLines = (cells: Cell[]): number => cells.reduce((most, { lineCount }) => Math.max(most, lineCount), 0);

/** Under these, one record makes a table. */
function hasBoldTitles([head = [], ...body]: Cell[][]): boolean {
  const isBold = ({ spans }: Cell): boolean => areBold(spans);
  return head.length > 2 && head.every(isBold) && !body.flat().every(isBold);
}

/** A wrapped text and its price make a row with no others, as where a statement's last is alone on a page. */
function isWrappedItem(cells: Cell[]): boolean {
  // In brackets, it may be the number of an equation.
  const holdsPrice = (cell: Cell): boolean => isAmount(cell) && isPrice(cell.spans[0]!) && !isBracketed(cell.spans[0]!);
  const wraps = ({ lineCount, spans }: Cell): boolean => lineCount > 1 && countWords(spans[0]!) >= MIN_WRAPPED_WORDS;
  return cells.length > 2 && holdsPrice(cells.at(-1)!) && cells.some(wraps);
}

function isTable(rows: Row[]): boolean {
  const records = rows.map(({ cells }) => cells).filter(({ length }) => length > 1);
  const fewest = isWrappedItem(records[0] ?? []) ? 1 : hasBoldTitles(records) ? 2 : MIN_ROWS;
  if (records.length < fewest || records.some((cells) => mostLines(cells) > MAX_CELL_LINES)) return false;
  if (isListing(records)) return false;
  const labels = records.map((cells) => cells[0]!);
  const isListed = ({ spans }: Cell): boolean => opensItem(spans.at(-1)!);
  if (shareOf(records, ({ length }) => length === 2) > 0.5 && shareOf(labels, isListed) > 0.5) return false;
  // Columns of text may be painted line by line, or start afresh under each picture.
  const isLineOfText = ({ spans, lineCount }: Cell): boolean => lineCount === 1 && isProse(spans.at(-1)!);
  const brokenCount = countOf(rows.slice(1), (row, at) => goesOnFrom(row, rows[at]!));
  if (brokenCount > MAX_READING_ON * rows.length || shareOf(flatten(records), isLineOfText) > MAX_TEXT_LINES)
    return false;
  return mostLines(records[0]!) <= MAX_TITLE_LINES || !isRunningText(labels.flatMap(({ spans }) => spans));
}

const isCode = ({ spans }: Cell): boolean => shareOf(spans, isTypeset) < 0.5;

/** Code has columns of its own. In a table it is short, and stands under titles or beside sentences that explain it. */
function isListing(records: Cell[][]): boolean {
  if (flatten(records).some((cell) => cell.lineCount > MAX_CODE_LINES && isCode(cell))) return true;
  const texts = records.map((cells) => cells.at(-1)!);
  const isExplained =
    texts.every(({ spans }) => isTypeset(spans[0]!)) &&
    !texts.some(isCode) &&
    texts.some(({ spans, lineCount }) => lineCount > 1 && isProse(spans[0]!));
  return records[0]!.some(isCode) && !isExplained;
}

/** A sentence runs from a cell of the row above into one of this. */
const goesOnFrom = ({ cells }: Row, above: Row): boolean =>
  cells.some(({ spans: [first] }) =>
    above.cells.some(({ spans }) => {
      const last = spans.at(-1)!;
      const isNextLine = overlapX(last, first!) > 0 && first!.top - last.bottom < 0.4 * last.size;
      return isNextLine && isProse(last) && readsOn(first!, last);
    }),
  );

/** A cell beyond the first stands flush under running text, so it is part of that column of the page. */
function endsColumnOfText({ cells }: Row, above: Row[]): boolean {
  const spans = above.flatMap((row) => row.cells.flatMap((cell) => cell.spans.slice(-LOOK_BACK)));
  return cells.slice(1).some(({ left, top }) => {
    const flush = spans.filter((span) => Math.abs(span.left - left) < span.size);
    return flush.some(isProse) && flush.some(({ bottom, size }) => Math.abs(top - bottom) < size);
  });
}
