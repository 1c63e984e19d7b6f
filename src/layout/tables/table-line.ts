import { endsWithColon, isCaption, isPaintedNext, type Line, roughTextOf } from "../lines.ts";
import { LIST_MARKER, LOWER_CASE_START, YEAR } from "../text/patterns.ts";
import type { Piece } from "./pieces.ts";

/** The pieces of one line. */
export type TableLine = Piece[];

export const baselineOf = (line: TableLine): number => line[0]!.baseline;
export const overlaps = (a: Piece, b: Piece): boolean => a.first <= b.last && b.first <= a.last;
export const hasLabel = (line: TableLine): boolean => line[0]!.first === 0;
export const hasLabelAndMore = (line: TableLine): boolean => line.length > 1 && hasLabel(line);
export const isYear = ({ words }: Piece): boolean => YEAR.test(words[0]!.text);
export const isTick = (piece: Piece): boolean => /^(?:[X✓✔✗✘]|Yes|No)$/.test(roughTextOf(piece));
export const isAmount = (piece: Piece): boolean => piece.isFigure && piece.first > 0;
export const isLabelAndValue = (line: TableLine): boolean =>
  line.length > 1 && endsWithColon(line[0]!) && !endsWithColon(line[1]!);
export const startsInLowerCase = ({ words }: Piece): boolean =>
  LOWER_CASE_START.test(words[0]!.text) && !(words.length > 1 && LIST_MARKER.test(words[0]!.text));
export const isBracketed = ({ words }: Line): boolean => /^[([]/.test(words[0]!.text);
/** It closes the bracket that the label left open, or was painted between the label and its values. */
export const isRestOfLabel = (line: Line, [label, value]: Line[]): boolean =>
  closesBracket(line, label!) || (value !== undefined && isPaintedNext(line, label!) && isPaintedNext(value, line));
/** A cell's text may wrap before "Table 3" too, but then no title follows. */
export const isTitledCaption = (line: Line): boolean => isCaption(line) && /^\S+ \S+ \p{Lu}/u.test(roughTextOf(line));
export const closesBracket = (line: Line, above: Line): boolean =>
  /\([^()]*$/.test(roughTextOf(above)) && /^[^(]*\)/.test(roughTextOf(line));
/** One figure under another is another value, unless brackets make it a note on the first. */
export const stacksFigures = (line: TableLine, above: TableLine): boolean =>
  line.some(
    (piece) => piece.isFigure && !isBracketed(piece) && above.some((upper) => upper.isFigure && overlaps(piece, upper)),
  );
/** A cell centred beside a wrapped one stands between its lines. */
export const standsBetween = (line: TableLine, above: TableLine): boolean =>
  baselineOf(line) - baselineOf(above) < 0.85 * line[0]!.size;
export const paintedRowOf = (line: Line[]): number => line[0]!.words[0]!.paintedRow;
