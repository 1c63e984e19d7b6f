import type { Cell } from "../../core/blocks.ts";
import { countOf, flatten, splitBefore, sumOf } from "../../core/collections.ts";
import { boundsOf, type Rect, widthOf } from "../../core/geometry.ts";
import { type Draft, draftOf } from "../draft.ts";
import type { Frame } from "../frame.ts";
import { type Line, lineOf, roughTextOf } from "../lines.ts";
import { RULE_SNAP, type Rules } from "../rules.ts";
import { composeText } from "../text/compose.ts";
import { findCells, type GridCell } from "./cells.ts";
import { partCloseColumns } from "./close-columns.ts";
import { findColumns } from "./columns.ts";
import { joinJustifiedCells } from "./justified-cells.ts";
import { type Piece, toPieces } from "./pieces.ts";
import { findRows } from "./rows.ts";
import { countTitleRows } from "./title-rows.ts";

/** With more columns than this, the text is scattered, not tabulated. */
export const MAX_COLUMNS = 100;
const MIN_TICKS = 4;

export interface Structure {
  rows: GridCell[][];
  columnCount: number;
  headerRows: number;
  /** A rule across the table parts its first row from the rest. */
  isHeadRuled: boolean;
}

/** The rows and columns of lines that may be a table. Whether they are one is for the caller to judge. */
export function findStructure(lines: Line[], { level, upright }: Rules): Structure | undefined {
  const bounds = boundsOf(lines);
  const parts = lines.map((line) => toPieces(line, upright));
  if (parts.some(({ length }) => length > MAX_COLUMNS)) return undefined;
  const pieces = upright.length > 0 ? parts : joinJustifiedCells(partCloseColumns(parts));
  const boundaries = findColumns(pieces, upright, bounds);
  if (boundaries.length === 0 || isAxis(flatten(pieces))) return undefined;
  const rows = findRows(pieces, level, widthOf(bounds));
  const cells = findCells(rows, boundaries, bounds);
  const headRows = Math.max(
    1,
    countOf(rows, ({ isHeader }) => isHeader) - (rows.length - cells.length),
    ...cells[0]!.map(({ rowSpan }) => rowSpan),
  );
  const isHeadRuled = rows[1]?.rules.some((rule) => widthOf(rule) > widthOf(bounds) - RULE_SNAP) ?? false;
  const headerRows = countTitleRows(cells, Math.min(headRows, cells.length), isHeadRuled);
  return { rows: cells, columnCount: boundaries.length + 1, headerRows, isHeadRuled };
}

/** Most of the figures count down in even steps, as on the scale of a chart. */
function isAxis(pieces: Piece[]): boolean {
  const figures = pieces.filter(({ isFigure }) => isFigure);
  if (figures.length < MIN_TICKS || pieces.length >= 2 * figures.length) return false;
  const ticks = sumOf([...Map.groupBy(figures, ({ first }) => first).values()], (column) => {
    const values = column.map((piece) => Number(roughTextOf(piece).replace(/[^\d.-]/g, "")));
    const stepAt = (at: number): number => values[at - 1]! - values[at]!;
    const isTick = (value: number, at: number): boolean =>
      stepAt(at) > 1 && value % stepAt(at) === 0 && (stepAt(at) === stepAt(at - 1) || stepAt(at) === stepAt(at + 1));
    return countOf(values, isTick);
  });
  return ticks >= MIN_TICKS && ticks > 0.5 * figures.length;
}

export const filledCells = (row: GridCell[]): GridCell[] => row.filter(({ pieces }) => pieces.length > 0);

export function draftTable({ rows: grid, headerRows }: Structure, frame: Frame, rect?: Rect): Draft {
  const lines: Line[] = [];
  const toCell = ({ pieces, first, last, rowSpan }: GridCell): Cell => {
    const own = splitBefore<Line>(
      pieces,
      (piece, previous) => piece.left < previous.right || piece.top > previous.baseline,
    ).map((parts) => (parts.length === 1 ? parts[0]! : lineOf(parts.flatMap(({ words }) => words))));
    lines.push(...own);
    const cell: Cell = composeText(own, frame);
    if (rowSpan > 1) cell.rowSpan = rowSpan;
    if (last > first) cell.columnSpan = last - first + 1;
    return cell;
  };
  const rows = grid.map((row) => row.map(toCell));
  const text = rows.map((row) => row.map((cell) => cell.text).join("\t")).join("\n");
  return draftOf({ kind: "table", text, rows, headerRows }, lines, rect);
}
