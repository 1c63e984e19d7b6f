import { shareOf } from "../../core/collections.ts";
import { boundsOf, grow, overlapX, overlapY, type Rect, widthOf } from "../../core/geometry.ts";
import { isFieldValue } from "../glyphs/words.ts";
import { isCaption, type Line, roughTextOf } from "../lines.ts";
import { isRunningText } from "../order/column-break.ts";
import { LIST_MARKER, LOWER_CASE_START } from "../text/patterns.ts";
import { opensItem } from "./line-cells.ts";

const MIN_ROWS = 3;
/** In font sizes: from a line to the next of its cell. Only a row's first cell could be mistaken for the text over it. */
const STEP = { least: 0.7, firstCell: 1.75, most: 3 };
/** In font sizes. */
const MAX_ROW_GAP = 3.5;
/** With more lines, it is a column of the page. */
const MAX_CELL_LINES = 24;
const MAX_HEAD_LINES = 4;
const MAX_AMOUNTS = 0.55;

interface Cell extends Rect {
  spans: Line[];
  lineCount: number;
}

interface Row extends Rect {
  cells: Cell[];
}

export interface PaintedTable extends Rect {
  /** None where only the labels wrap, since the order of painting cannot tell those from a section's label. */
  rows: Rect[];
}

/**
 * Wrapped cells with no rules between them look like columns of text. But a table is painted cell by cell,
 * across each row, and that shows its rows.
 */
export function findPaintedTables(spans: Line[]): PaintedTable[] {
  const rows = readRows(spans.filter(isTypeset).sort((a, b) => a.order - b.order));
  const tables: PaintedTable[] = [];
  for (let start = 0; start < rows.length; ) {
    const table = rows[start]!.cells.length > 1 ? takeAlignedRows(rows, start) : [];
    if (isWrappedTable(table)) {
      const values = table.slice(1).flatMap(({ cells }) => cells.slice(1));
      const labelsEnd = boundsOf(table.map(({ cells }) => cells[0]!)).right;
      const parted = mostLines(values) > 1 ? table.flatMap((row) => partSectionLabel(row, labelsEnd)) : [];
      tables.push({ ...boundsOf(table), rows: parted });
    }
    start += Math.max(1, table.length);
  }
  return tables;
}

/** The order of an OCR layer and of a form's values tells nothing, and code has columns of its own. */
const isTypeset = ({ words }: Line): boolean =>
  !words[0]!.run.unseen && !words[0]!.run.font.monospace && !words.some(isFieldValue);

const isAmount = ({ spans }: Cell): boolean => spans.length === 1 && /^[^\p{L}]*$/u.test(roughTextOf(spans[0]!));

const mostLines = (cells: Cell[]): number => cells.reduce((most, { lineCount }) => Math.max(most, lineCount), 0);

/** A line over the row's other cells, with room left for the next word, is no part of the row's own label. */
function partSectionLabel(row: Row, labelsEnd: number): Rect[] {
  const [first, next] = row.cells[0]!.spans as [Line, Line?];
  if (!next || row.cells.length < 2) return [row];
  const values = boundsOf(row.cells.slice(1));
  const isOver = Math.abs(next.top - values.top) < 0.2 * next.size && first.bottom < values.top + 0.2 * next.size;
  const hasRoom = first.right + widthOf(next.words[0]!) + next.size < labelsEnd;
  return isOver && hasRoom && !LOWER_CASE_START.test(next.words[0]!.text) ? [first, { ...row, top: next.top }] : [row];
}

function readRows(spans: Line[]): Row[] {
  const rows: Row[] = [];
  for (const span of spans) {
    const row = rows.at(-1);
    if (row && (addToCell(row, span) || addBeside(row, span))) grow(row, span);
    else rows.push({ ...boundsOf([span]), cells: [cellOf(span)] });
  }
  return rows;
}

const cellOf = (span: Line): Cell => ({ ...boundsOf([span]), spans: [span], lineCount: 1 });

function addToCell({ cells }: Row, span: Line): boolean {
  const cell = cells.at(-1)!;
  const last = cell.spans.at(-1)!;
  const step = (span.baseline - last.baseline) / span.size;
  const isAfterMarker =
    last.words.length === 1 && LIST_MARKER.test(last.words[0]!.text) && span.left - last.right < 2.5 * span.size;
  const isInLine = Math.abs(step) < STEP.least && span.left > last.left && (isAfterMarker || span.left < cell.right);
  const isUnder =
    step >= STEP.least &&
    step < (cells.length > 1 ? STEP.most : STEP.firstCell) &&
    overlapX(span, cell) > 0 &&
    span.left > (cells.at(-2)?.right ?? -Infinity) &&
    (cells.length > 1 || (Math.abs(span.size - last.size) < 0.1 * span.size && !isCaption(cell.spans[0]!)));
  if (!isInLine && !isUnder) return false;
  cell.spans.push(span);
  if (isUnder) cell.lineCount++;
  grow(cell, span);
  return true;
}

function addBeside(row: Row, span: Line): boolean {
  // A tall cell beside short ones that are centred starts well above them.
  const isBeside =
    span.left > row.right && span.top < row.bottom && row.top - span.top < (MAX_CELL_LINES / 2) * span.size;
  if (isBeside) row.cells.push(cellOf(span));
  return isBeside;
}

/** The rows from `start` on that follow one another closely, with each cell in a column of its own. */
function takeAlignedRows(rows: Row[], start: number): Row[] {
  const columns = rows[start]!.cells.map((cell) => boundsOf([cell]));
  let end = start + 1;
  for (let at = end; at < rows.length && at < end + 2; at++) {
    const { cells } = rows[at]!;
    const gap = -overlapY(rows[at]!, rows[at - 1]!) / cells[0]!.spans[0]!.size;
    if (rows[at]!.top < rows[at - 1]!.top || gap < -0.3 || gap > MAX_ROW_GAP || !fitInto(columns, cells)) break;
    if (cells.length > 1) end = at + 1;
  }
  return rows.slice(start, end);
}

/** Widens the columns to take in the cells, unless one cell would join two of them or two cells share one. */
function fitInto(columns: Rect[], cells: Cell[]): boolean {
  const homes = cells.map((cell) => columns.filter((column) => overlapX(column, cell) > 0));
  const taken = homes.flat();
  if (homes.some(({ length }) => length > 1) || new Set(taken).size < taken.length) return false;
  cells.forEach((cell, at) => {
    if (homes[at]![0]) grow(homes[at]![0], cell);
    else columns.push(boundsOf([cell]));
  });
  return true;
}

function isWrappedTable(rows: Row[]): boolean {
  const records = rows.filter(({ cells }) => cells.length > 1);
  if (records.length < MIN_ROWS) return false;
  const [head, ...body] = records.map(({ cells }) => cells) as [Cell[], ...Cell[][]];
  if (mostLines(body.flat()) < 2 || mostLines([...head, ...body.flat()]) > MAX_CELL_LINES) return false;
  // Rows of amounts show by themselves.
  if (
    shareOf(
      body.flatMap((cells) => cells.slice(1)),
      isAmount,
    ) > MAX_AMOUNTS
  )
    return false;
  const labels = records.map(({ cells }) => cells[0]!);
  const isListed = ({ spans }: Cell): boolean => opensItem(spans.at(-1)!);
  if (shareOf(labels, isListed) > 0.5 && shareOf(records, ({ cells }) => cells.length === 2) > 0.5) return false;
  // Columns of text that start afresh under each picture have neither titles nor labels.
  return mostLines(head) <= MAX_HEAD_LINES || !isRunningText(labels.flatMap(({ spans }) => spans));
}
