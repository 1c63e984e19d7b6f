import { flatten, shareOf } from "../../core/collections.ts";
import { boundsOf, holdsMiddle } from "../../core/geometry.ts";
import { findCode, isPrintout } from "../blocks/code.ts";
import type { Surroundings } from "../blocks/column.ts";
import { endsWithPageNumber, isContents } from "../blocks/contents.ts";
import { isCaption, isFigure, isTableCaption, type Line, lineOf, roughTextOf } from "../lines.ts";
import { type Rules, rulesWithin } from "../rules.ts";
import { SECTION_NUMBER } from "../text/patterns.ts";
import { countHeadLines, MAX_HEAD_LINES } from "./heads.ts";
import { isTable } from "./is-table.ts";
import { type Candidate, endsTable, findLastRow, isHeading, isLargeTitle } from "./last-row.ts";
import { cellsOf, hasAmount, partTerm, partTitles } from "./line-cells.ts";
import { findStructure, type Structure } from "./table.ts";

/** An entry of a contents page: its number, title and page. */
const MAX_ENTRY = { cells: 3, lines: 3 };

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
    const line = partTerm(partTitles(own, lines[at + 1]), lines, at);
    // The rules of two tables may take in the heading between them. With no number, it may label a section of one.
    const isTitle =
      isLargeTitle(line, Math.max(body.size, lines[at - 1]?.size ?? Infinity)) &&
      SECTION_NUMBER.test(roughTextOf(line));
    const tie = isTitle ? undefined : ties.find((area) => holdsMiddle(area, line));
    return { line, cells: code.has(own) && !tie ? [line] : cellsOf(line), tie };
  });
  for (const entry of findContentsEntries(rows)) Object.assign(entry, { cells: [entry.line], tie: undefined });
  const tables: FoundTable[] = [];
  for (let start = 0; start < rows.length;) {
    const { tie, cells, line } = rows[start]!;
    const isRow = cells.length > 1 && !isCaption(line) && !isHeading(rows[start]!, rows[start + 1]);
    const mayStart = tie !== undefined || isRow;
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
