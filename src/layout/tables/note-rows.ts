import { shareOf } from "../../core/collections.ts";
import { boundsOf, middleY, widthOf } from "../../core/geometry.ts";
import { isFigure, type Line } from "../lines.ts";
import { LOWER_CASE_START } from "../text/patterns.ts";
import type { Row } from "./painted-rows.ts";

/**
 * Some programs paint a table line by line, so that their order says nothing of its rows. One cell that is painted
 * whole shows that it does. Then each row is noted on its words.
 */
export function notePaintedRows(table: Row[]): void {
  // Titles may be painted whole over records that are not.
  const rows = table.slice(1).some(hasWrappedCell) ? table : table.slice(0, 1).filter(hasWrappedCell);
  const labelsEnd = boundsOf(rows.map(({ cells }) => cells[0]!)).right;
  const hanging = rows.slice(1).filter(hasHangingLabel);
  const isCentred = shareOf(hanging, hasCentredLabel) > 0.5;
  for (const row of rows) {
    const spans = row.cells.flatMap((cell) => cell.spans);
    const count = hanging.length > 0 ? countLinesOverLabel(row, isCentred) : countSectionLines(row, labelsEnd);
    noteRow(spans.slice(0, count));
    noteRow(spans.slice(count));
  }
}

const hasWrappedCell = (row: Row): boolean =>
  hasHangingLabel(row) || row.cells.slice(1).some(({ lineCount, spans }) => lineCount > 1 && !spans.every(isFigure));

/** Lines over a row's values may be a section's label. Those under them were painted before them, so are its own. */
const hasHangingLabel = ({ cells: [label, ...values] }: Row): boolean =>
  label!.lineCount > 1 && values.length > 0 && label!.bottom > boundsOf(values).bottom + label!.spans[0]!.size / 4;

/** It hangs by half a line, or as far as it rises. */
function hasCentredLabel({ cells: [label, ...values] }: Row): boolean {
  const beside = boundsOf(values);
  const isLevel = (a: number, b: number): boolean => Math.abs(a - b) < label!.spans[0]!.size / 4;
  return isLevel(middleY(label!), middleY(beside)) || !label!.spans.some(({ top }) => isLevel(top, beside.top));
}

/** Hanging labels show how the table aligns its cells, and so where each label starts. A section's label stands over that. */
function countLinesOverLabel({ cells: [label, ...values] }: Row, isCentred: boolean): number {
  const { top, bottom } = boundsOf(values);
  const start = isCentred ? top + bottom - label!.bottom : top;
  const count = label!.spans.findIndex((span) => middleY(span) > start);
  return count > 0 && !LOWER_CASE_START.test(label!.spans[count]!.words[0]!.text) ? count : 0;
}

function noteRow(spans: Line[]): void {
  for (const { words } of spans) for (const word of words) word.paintedRow = spans[0]!.order + 1;
}

/** Lines over the row's other cells are no part of its label if they leave room, or if no alignment would put them there. */
function countSectionLines({ cells: [label, ...values] }: Row, labelsEnd: number): number {
  const { top, bottom } = boundsOf(values);
  const count = label!.spans.findIndex((span) => Math.abs(span.top - top) < 0.2 * span.size);
  if (count < 1) return 0;
  const [last, next] = [label!.spans[count - 1]!, label!.spans[count]!];
  const hasRoom = count === 1 && last.right + widthOf(next.words[0]!) + next.size < labelsEnd;
  const isRaised = bottom > label!.bottom + next.size / 2;
  return (hasRoom || isRaised) && last.baseline < next.top && !LOWER_CASE_START.test(next.words[0]!.text) ? count : 0;
}
