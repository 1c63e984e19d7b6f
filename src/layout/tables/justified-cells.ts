import { isPaintedNext } from "../lines.ts";
import { findSpaces } from "../text/spacing.ts";
import { type Piece, pieceOf } from "./pieces.ts";
import { startsInLowerCase, type TableLine } from "./table-line.ts";

/** In font sizes. */
const FLUSH = 0.1;

/**
 * The wide spaces of a justified cell look like gaps between columns. But its line is painted up to the cell's edge, and
 * its next line straight after that, from the same start. This makes each such line one piece.
 */
export function joinJustifiedCells(lines: TableLine[]): TableLine[] {
  let latest = -1;
  return lines.map((line, at) => {
    for (const { order } of line) latest = Math.max(latest, order);
    let joined = line;
    const below = lines[at + 1] ?? [];
    for (const rest of below) joined = joinOver(rest, joined, below, rest.order < latest);
    return joined;
  });
}

const isFlush = (a: Piece, b: Piece): boolean => Math.abs(a.left - b.left) < FLUSH * a.size;

const isWord = ({ words }: Piece): boolean => /^\D+$/.test(words[0]!.text) && !findSpaces(words).includes(true);

/** `isInRow` says that painting returns to a higher line after `rest`, which therefore starts no row. */
function joinOver(rest: Piece, line: TableLine, below: TableLine, isInRow: boolean): TableLine {
  const last = line.findLastIndex((piece) => isPaintedNext(rest, piece));
  const first = last > 0 ? line.findIndex((piece) => isFlush(piece, rest)) : -1;
  if (first < 0 || first >= last) return line;
  const parts = line.slice(first, last + 1);
  const goesOn = (part: Piece, at: number): boolean =>
    isPaintedNext(part, parts[at]!) && !below.some((piece) => isFlush(piece, part));
  const isText = parts.every(isWord) && parts.slice(1).every(goesOn);
  const isLastCell = first > 0 && startsInLowerCase(rest) && parts.slice(1).every(startsInLowerCase);
  if (!isText || !(isInRow || isLastCell)) return line;
  return line.toSpliced(first, parts.length, pieceOf(parts.flatMap(({ words }) => words)));
}
