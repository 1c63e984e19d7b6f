import { countOf } from "../../core/collections.ts";
import { boundsOf, widthOf } from "../../core/geometry.ts";
import type { Piece } from "./pieces.ts";
import {
  hasLabel,
  hasLabelAndMore,
  isAmount,
  isBracketed,
  isLabelAndValue,
  overlaps,
  paintedRowOf,
  startsInLowerCase,
  type TableLine,
} from "./table-line.ts";

/** In font sizes: a space, and the padding of two cells. */
const MIN_ROOM = 2;

/** Whether the lines between two rules are several rows, so that the rules only part groups of them. */
export const holdsRecords = (band: TableLine[]): boolean =>
  countOf(band, isLabelAndValue) > 1 || holdsAmountRecords(band) || countFreshLabels(band) > 1;

/** Labels that are no rest of the one over them: painted after that one's row, though its line had room. */
function countFreshLabels(band: TableLine[]): number {
  const records = band.filter(hasLabelAndMore);
  const { right } = boundsOf(records.map((line) => line.at(-1)!));
  return countOf(records.slice(1), (line, at) => {
    const above = records[at]!;
    if (paintedRowOf(line) && paintedRowOf(above)) return paintedRowOf(line) !== paintedRowOf(above);
    const hadRoom = fits(line[0]!, above[0]!, above[1]!.left) || fits(line.at(-1)!, above.at(-1)!, right);
    return hadRoom && line[0]!.order > above[1]!.order;
  });
}

const fits = ({ words, size }: Piece, after: Piece, limit: number): boolean =>
  limit - after.right > widthOf(words[0]!) + MIN_ROOM * size;

/** Several lines each have a label and amounts. */
function holdsAmountRecords(band: TableLine[]): boolean {
  const amounts = band.filter((line) => line.some(isAmount));
  const isUnderAmount = (line: TableLine, at: number): boolean =>
    line.some((piece) => isAmount(piece) && amounts[at]!.some((upper) => upper.isFigure && overlaps(piece, upper)));
  const repeats = countOf(amounts.slice(1), isUnderAmount);
  if (repeats === 0 || repeats > 2) return repeats > 2;
  const records = amounts.filter(
    (line) => hasLabel(line) || !line.every(isAmount) || (line.length > 1 && !line.some(isBracketed)),
  );
  const isSecondLine = (line: TableLine): boolean =>
    isBracketed(line[0]!) ||
    (startsInLowerCase(line[0]!) && !startsInLowerCase(records[0]![0]!)) ||
    (line.some(isBracketed) && countOf(line, isAmount) < 2);
  return records.length > 2 || (records.length === 2 && !isSecondLine(records[1]!));
}
