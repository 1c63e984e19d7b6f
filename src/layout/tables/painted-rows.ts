import { boundsOf, grow, overlapX, overlapY, type Rect } from "../../core/geometry.ts";
import { styleOf } from "../blocks/style.ts";
import { isCaption, type Line, TITLE_SCALE } from "../lines.ts";
import { LIST_MARKER } from "../text/patterns.ts";
import { isNumberedTitle, MAX_CELL_LINES } from "./line-cells.ts";
import { isTitledCaption } from "./table-line.ts";

/** In font sizes: from a line to the next of its cell. Only a row's first cell could be mistaken for the text over it. */
const STEP = { least: 0.7, firstCell: 1.75, most: 3 };
/** In font sizes. */
const MAX_ROW_GAP = 3.5;
/** In font sizes. A large line with more room over it is a heading, and labels no section of a table. */
const MAX_SECTION_GAP = 0.8;

export interface Cell extends Rect {
  spans: Line[];
  lineCount: number;
}

export interface Row extends Rect {
  cells: Cell[];
}

/** Spans in their order of painting, as cells that run down and rows that run across. */
export function readRows(spans: Line[]): Row[] {
  const rows: Row[] = [];
  for (const span of spans) {
    const row = rows.at(-1);
    if (row && (addToCell(row, span) || addBeside(row, span))) grow(row, span);
    else rows.push(rowOf(span));
  }
  return rows;
}

function cellOf(span: Line): Cell {
  const { left, top, right, bottom } = span;
  return { left, top, right, bottom, spans: [span], lineCount: 1 };
}

function rowOf(span: Line): Row {
  const { left, top, right, bottom } = span;
  return { left, top, right, bottom, cells: [cellOf(span)] };
}

function addToCell({ cells }: Row, span: Line): boolean {
  const cell = cells.at(-1)!;
  const last = cell.spans.at(-1)!;
  const step = (span.baseline - last.baseline) / span.size;
  const isAfterMarker =
    span.left - last.right < 2.5 * span.size && last.words.length === 1 && LIST_MARKER.test(last.words[0]!.text);
  const isInLine = Math.abs(step) < STEP.least && span.left > last.left && (isAfterMarker || span.left < cell.right);
  const isUnder =
    step >= STEP.least &&
    step < (cells.length > 1 ? STEP.most : STEP.firstCell) &&
    overlapX(span, cell) > 0 &&
    span.left > (cells.at(-2)?.right ?? -Infinity) &&
    (cells.length > 1 ? !isTitledCaption(span) : isAlike(span, last) && !isCaption(cell.spans[0]!));
  if (!isInLine && !isUnder) return false;
  cell.spans.push(span);
  if (isUnder) cell.lineCount++;
  grow(cell, span);
  return true;
}

/** A title over a table is larger than the first cell, or bolder and further out. A bold name may start a cell. */
const isAlike = (span: Line, above: Line): boolean =>
  Math.abs(span.size - above.size) < 0.1 * span.size &&
  !(styleOf(above).isBold && !styleOf(span).isBold && span.left - above.left > 0.3 * span.size);

function addBeside(row: Row, span: Line): boolean {
  // A tall cell beside short ones that are centred starts well above them.
  const isBeside =
    span.left > row.right && span.top < row.bottom && row.top - span.top < (MAX_CELL_LINES / 2) * span.size;
  if (isBeside) row.cells.push(cellOf(span));
  return isBeside;
}

const sizeOf = ({ spans }: Cell): number => spans[0]!.size;

/** It has a title over its text, which is as small as that of the cell at the row's start. */
const isCard = (cell: Cell, first: Cell): boolean =>
  sizeOf(cell) > TITLE_SCALE * Math.max(sizeOf(first), cell.spans.at(-1)!.size);

export const isRecord = ({ cells }: Row): boolean =>
  !isNumberedTitle(cells.map(({ spans }) => spans[0]!)) && !cells.some((cell) => isCard(cell, cells[0]!));

/** The rows from `start` on that follow one another closely, with each cell in a column of its own. */
export function takeAlignedRows(rows: Row[], start: number): Row[] {
  const columns = rows[start]!.cells.map((cell) => boundsOf([cell]));
  let end = start + 1;
  for (let at = end; at < rows.length && at < end + 2; at++) {
    const { cells } = rows[at]!;
    const gap = -overlapY(rows[at]!, rows[at - 1]!) / cells[0]!.spans[0]!.size;
    const isNext = rows[at]!.top >= rows[at - 1]!.top && gap >= -0.3 && gap <= MAX_ROW_GAP;
    const isHeading =
      cells.length === 1 && gap > MAX_SECTION_GAP && sizeOf(cells[0]!) > TITLE_SCALE * sizeOf(rows[start]!.cells[0]!);
    if (!isNext || isHeading || !isRecord(rows[at]!) || !fitInto(columns, cells)) break;
    if (cells.length > 1) end = at + 1;
  }
  return rows.slice(start, end);
}

/** Widens the columns to take in the cells, unless one cell would join two of them or two cells share one. */
function fitInto(columns: Rect[], cells: Cell[]): boolean {
  const homes: number[] = [];
  for (const { left, right } of cells) {
    const overlaps = (column: Rect): boolean => column.left < right && column.right > left;
    const home = columns.findIndex(overlaps);
    if (home >= 0 && (home !== columns.findLastIndex(overlaps) || homes.includes(home))) return false;
    homes.push(home);
  }
  cells.forEach((cell, at) => {
    if (homes[at]! >= 0) grow(columns[homes[at]!]!, cell);
    else columns.push(boundsOf([cell]));
  });
  return true;
}
