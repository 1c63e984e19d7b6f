import { countOf } from "../../core/collections.ts";
import { linesUp, overlapX, type Rect } from "../../core/geometry.ts";
import { areBold, styleOf } from "../blocks/style.ts";
import { isCaption, type Line, roughTextOf, TITLE_SCALE } from "../lines.ts";
import { LOWER_CASE_START, SECTION_NUMBER } from "../text/patterns.ts";
import { cellsOf, hasAmount, isNumberedTitle } from "./line-cells.ts";
import { isRestOfLabel, isTitledCaption, paintedRowOf } from "./table-line.ts";

/** In font sizes. */
const MAX_ROW_GAP = 2.6;
const MAX_GAP_IN_TABLE = 1.2;
/** Lines of one cell, such as section labels and wrapped text, that may stand between two rows. */
const MAX_LONE_LINES = 5;

/** A line that may be a row, with its cells and the area that marks it out as part of a table. */
export interface Candidate {
  line: Line;
  cells: Line[];
  tie: Rect | undefined;
}

const sharesPaintedRow = ({ line }: Candidate, above: Candidate): boolean =>
  paintedRowOf([line]) > 0 && paintedRowOf([line]) === paintedRowOf([above.line]);

const gapAbove = ({ line }: Candidate, above: Candidate): number => (line.top - above.line.bottom) / line.size;

/** How many of the gaps between the cells of `row` the cells of `other` run across. */
const countCrossed = (row: Candidate, other: Candidate): number =>
  countOf(row.cells.slice(1), (cell, at) =>
    other.cells.some(({ left, right }) => left < row.cells[at]!.right && right > cell.left),
  );

/** Both have amounts, in cells that start and end alike. */
const isLike = ({ line, cells }: Candidate, other: Candidate): boolean =>
  cells.length === other.cells.length &&
  Math.abs(line.left - other.line.left) + Math.abs(line.right - other.line.right) < line.size &&
  hasAmount(line) &&
  hasAmount(other.line);

/** One cell, or a section's number and one more. It is larger than the text that it is compared with. */
export const isLargeTitle = (line: Line, size: number): boolean =>
  line.size > TITLE_SCALE * size &&
  (cellsOf(line).length === 1 || (cellsOf(line).length === 2 && SECTION_NUMBER.test(roughTextOf(line))));

export const isHeading = ({ line, cells }: Candidate, row: Candidate | undefined): boolean =>
  isNumberedTitle(cells) || isLargeTitle(line, row?.line.size ?? Infinity);

/** One of its cells lines up with none of the other row's. */
const hasOwnColumns = ({ cells }: Candidate, other: Candidate): boolean =>
  cells.length > 1 && cells.some((cell) => !other.cells.some((each) => linesUp(cell, each, cell.size)));

/** Bold titles, after a plain record, over other columns than those so far. */
const titlesNextTable = (row: Candidate, record: Candidate, fullest: Candidate): boolean =>
  areBold(row.cells) && !styleOf(record.line).isBold && !hasAmount(row.line) && hasOwnColumns(row, fullest);

/** Where the table that starts at this row ends, if no grid shows it. */
export function findLastRow(rows: Candidate[], start: number): number {
  let last = start;
  let record = start;
  let fullest = rows[start]!;
  let amounts = Number(hasAmount(fullest.line));
  for (let at = start + 1; at < rows.length; at++) {
    const [row, above] = [rows[at]!, rows[at - 1]!];
    const isTied = row.tie !== undefined && row.tie === above.tie;
    const gap = gapAbove(row, above);
    // Among rows of amounts, one with none after a gap may be the next table's header.
    const mayBeHead = amounts > 1 && (gap > MAX_GAP_IN_TABLE || at > last + 1) && !hasAmount(row.line);
    if (mayBeHead && (!isTied || gap > MAX_GAP_IN_TABLE) && hasOwnColumns(row, fullest)) break;
    if (record > start && (gap > MAX_GAP_IN_TABLE || at > record + 1) && titlesNextTable(row, rows[record]!, fullest))
      return record;
    if (!isTied) {
      if (gap > (isLike(row, above) ? 1.5 : 1) * MAX_ROW_GAP || at - last > MAX_LONE_LINES + 1 || isCaption(row.line))
        break;
      if (isHeading(row, fullest)) break;
      const crossed = countCrossed(fullest, row);
      // A title over several columns, or the description under an invoice's item.
      const isSpanning = (at - start < 4 || amounts > 0) && row.line.left > fullest.cells[0]!.right;
      if (row.cells.length === 1 ? crossed > 0 && !isSpanning : crossed > (fullest.cells.length - 1) / 2) break;
      const isNextHead = mayBeHead && row.line.right > fullest.cells.at(-1)!.left;
      if (isNextHead || (above.tie && gap > MAX_GAP_IN_TABLE && amounts < 2)) break;
    }
    if (hasAmount(row.line)) amounts++;
    if (isTied || row.cells.length > 1) last = at;
    if (row.cells.length > 1) record = at;
    if (row.cells.length >= fullest.cells.length) fullest = row;
  }
  return last;
}

/** A line close under the last row, inside one of its cells, is that cell's last. */
export function endsTable(row: Candidate, above: Candidate, core: Candidate[]): boolean {
  if (isTitledCaption(row.line)) return false;
  if (sharesPaintedRow(row, above)) return true;
  const last = core.at(-1)!;
  const under = last.cells.filter((cell) => overlapX(cell, row.line) > 0);
  if (row.cells.length > 1 || under.length !== 1) return false;
  const isLowerCase = LOWER_CASE_START.test(row.line.words[0]!.text);
  const isUnderValue = under[0] !== last.cells[0];
  const isClose = gapAbove(row, above) <= (isUnderValue && isLowerCase ? 0.8 : 0.4);
  const isRest =
    isRestOfLabel(row.line, last.cells) || (last.tie ? isUnderValue && isLowerCase : isUnderValue || isLowerCase);
  return isClose && isRest && Math.abs(row.line.size - above.line.size) < 0.05 * row.line.size;
}
