import { countOf, flatten, shareOf } from "../../core/collections.ts";
import { boundsOf, holdsMiddle, overlapX, type Rect } from "../../core/geometry.ts";
import { findCode, isPrintout } from "../blocks/code.ts";
import type { Surroundings } from "../blocks/column.ts";
import { endsWithPageNumber, isContents } from "../blocks/contents.ts";
import { isCaption, isFigure, isTableCaption, type Line, lineOf, roughTextOf } from "../lines.ts";
import { type Rules, rulesWithin } from "../rules.ts";
import { LOWER_CASE_START, SECTION_NUMBER } from "../text/patterns.ts";
import { countHeadLines, MAX_HEAD_LINES } from "./heads.ts";
import { isTable } from "./is-table.ts";
import { cellsOf, hasAmount, isNumberedTitle, partTitles } from "./line-cells.ts";
import { findStructure, type Structure } from "./table.ts";

/** In font sizes. */
const MAX_ROW_GAP = 2.6;
const MAX_GAP_IN_TABLE = 1.2;
const HEADING_SCALE = 1.18;
/** Lines of one cell, such as section labels and wrapped text, that may stand between two rows. */
const MAX_LONE_LINES = 5;
/** An entry of a contents page: its number, title and page. */
const MAX_ENTRY = { cells: 3, lines: 3 };

interface Candidate {
  line: Line;
  cells: Line[];
  tie: Rect | undefined;
}

export interface FoundTable {
  /** It takes the lines from this index up to `to`. */
  from: number;
  to: number;
  structure: Structure;
}

/** Finds the tables that have no grid, among the lines of one column. */
export function findAlignedTables(lines: Line[], { ties, rules, body }: Surroundings): FoundTable[] {
  const code = new Set(flatten(findCode(lines, body).filter(isListing)));
  const rows = lines.map((own, at): Candidate => {
    const line = partTitles(own, lines[at + 1]);
    const tie = ties.find((area) => holdsMiddle(area, line));
    return { line, cells: code.has(own) && !tie ? [line] : cellsOf(line), tie };
  });
  for (const entry of findContentsEntries(rows)) Object.assign(entry, { cells: [entry.line], tie: undefined });
  const tables: FoundTable[] = [];
  for (let start = 0; start < rows.length;) {
    const { tie, cells, line } = rows[start]!;
    const mayStart = tie !== undefined || (cells.length > 1 && !isCaption(line) && !isNumberedTitle(cells));
    const end = mayStart ? findLastRow(rows, start) + 1 : start + 1;
    const table = mayStart ? readTable(rows, start, end, tables.at(-1)?.to ?? 0, rules) : undefined;
    if (table) tables.push(table);
    start = table?.to ?? end;
  }
  return tables;
}

/** Code has columns of its own, and keeps them as it is. A typed table has amounts in most lines, well apart. */
const isListing = (code: Line[]): boolean => code.length > 1 && (shareOf(code, hasAmount) < 0.5 || isPrintout(code));

const mayBeEntry = ({ cells }: Candidate): boolean => cells.length <= MAX_ENTRY.cells;

/** Where leaders lead to rising page numbers, those lines are no rows, whatever stands beside them. */
function findContentsEntries(rows: Candidate[]): Candidate[] {
  const entries = rows.filter(({ line }) => endsWithPageNumber(line));
  const parted = entries.map(({ line: { words } }) => [lineOf(words.slice(0, -1)), lineOf(words.slice(-1))]);
  if (!isContents(parted) || !entries.every(mayBeEntry)) return [];
  // A chapter's entry often has no leader, and a long entry wraps.
  const { right } = entries[0]!.line;
  const endsEntry = (row: Candidate): boolean =>
    endsWithPageNumber(row.line) ||
    (mayBeEntry(row) && Math.abs(row.line.right - right) < row.line.size && isFigure(row.cells.at(-1)!));
  return rows.filter((row, at) => mayBeEntry(row) && rows.slice(at, at + MAX_ENTRY.lines).some(endsEntry));
}

/** The table around the rows from `start` up to `end`, with no line before `earliest`. */
function readTable(
  rows: Candidate[],
  start: number,
  end: number,
  earliest: number,
  rules: Rules,
): FoundTable | undefined {
  const linesIn = (from: number, to: number): Line[] => rows.slice(Math.max(0, from), to).map(({ line }) => line);
  const core = rows.slice(start, end);
  const from = start - countHeadLines(linesIn(Math.max(earliest, start - MAX_HEAD_LINES), start), linesIn(start, end));
  let to = end;
  while (to < rows.length && endsTable(rows[to]!, rows[to - 1]!, core)) to++;
  if (to - from < 2) return undefined;
  const lines = linesIn(from, to);
  const structure = findStructure(lines, rulesWithin(rules, boundsOf(lines)));
  const isTied = core.some(({ tie }) => tie);
  const isCaptioned = [...linesIn(from - 2, from), ...linesIn(to, to + 1)].some(isTableCaption);
  return structure && isTable(structure, isTied, isCaptioned) ? { from, to, structure } : undefined;
}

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

function findLastRow(rows: Candidate[], start: number): number {
  let last = start;
  let fullest = rows[start]!;
  let amounts = Number(hasAmount(fullest.line));
  for (let at = start + 1; at < rows.length; at++) {
    const [row, above] = [rows[at]!, rows[at - 1]!];
    const isTied = row.tie !== undefined && row.tie === above.tie;
    const gap = gapAbove(row, above);
    if (!isTied) {
      if (gap > (isLike(row, above) ? 1.5 : 1) * MAX_ROW_GAP || at - last > MAX_LONE_LINES + 1 || isCaption(row.line))
        break;
      const isTitle = row.cells.length === 1 || (row.cells.length === 2 && SECTION_NUMBER.test(roughTextOf(row.line)));
      if (isNumberedTitle(row.cells) || (isTitle && row.line.size > HEADING_SCALE * fullest.line.size)) break;
      const crossed = countCrossed(fullest, row);
      // A title over several columns, or the description under an invoice's item.
      const isSpanning = (at - start < 4 || amounts > 0) && row.line.left > fullest.cells[0]!.right;
      if (row.cells.length === 1 ? crossed > 0 && !isSpanning : crossed > (fullest.cells.length - 1) / 2) break;
      // Among rows of amounts, one with none after a gap is the next table's header.
      const isApart = gap > MAX_GAP_IN_TABLE || at > last + 1;
      const isNextHead = amounts > 1 && isApart && !hasAmount(row.line) && row.line.right > fullest.cells.at(-1)!.left;
      if (isNextHead || (above.tie && gap > MAX_GAP_IN_TABLE && amounts < 2)) break;
    }
    if (hasAmount(row.line)) amounts++;
    if (isTied || row.cells.length > 1) last = at;
    if (row.cells.length >= fullest.cells.length) fullest = row;
  }
  return last;
}

/** A line close under the last row, inside one of its cells, is that cell's last. */
function endsTable(row: Candidate, above: Candidate, core: Candidate[]): boolean {
  const last = core.at(-1)!;
  const under = last.cells.filter((cell) => overlapX(cell, row.line) > 0);
  if (last.tie || row.cells.length > 1 || under.length !== 1) return false;
  const isLowerCase = LOWER_CASE_START.test(row.line.words[0]!.text);
  const isUnderValue = under[0] !== last.cells[0];
  const isClose = gapAbove(row, above) <= (isUnderValue && isLowerCase ? 0.8 : 0.4);
  return isClose && (isUnderValue || isLowerCase) && Math.abs(row.line.size - above.line.size) < 0.05 * row.line.size;
}
