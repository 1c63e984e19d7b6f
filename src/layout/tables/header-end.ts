import { countOf, flatten } from "../../core/collections.ts";
import { range } from "../../core/ranges.ts";
import { readsOn } from "../blocks/cues.ts";
import { areBold, styleOf } from "../blocks/style.ts";
import { isProse } from "../lines.ts";
import type { Rule } from "../rules.ts";
import { MAX_HEAD_LINES } from "./heads.ts";
import type { Piece } from "./pieces.ts";
import {
  baselineOf,
  hasLabel,
  isAmount,
  isBracketed,
  isLabelAndValue,
  isYear,
  overlaps,
  paintedRowOf,
  stacksFigures,
  standsBetween,
  startsInLowerCase,
  type TableLine,
} from "./table-line.ts";

/** In font sizes. The lines of one title stand closer. */
const MIN_ROW_STEP = 1.5;

/** The header ends at the first rule across the table, or before the first line of amounts, whichever comes first. */
export function countHeaderLines(
  lines: TableLine[],
  bands: TableLine[][],
  rulesOver: Rule[][],
  isFullWidth: boolean[],
): number {
  if (isLabelAndValue(lines[0]!)) return 0;
  const firstRecord = lines.findIndex(
    (line) => hasLabel(line) && line.some((piece) => isAmount(piece) && !isYear(piece)),
  );
  // The rules under the titles of column groups may span most of the table too.
  const holdsSubtitles = ([line, more]: TableLine[]): boolean =>
    !more && !hasLabel(line!) && line!.length > 2 && !line!.some(isAmount);
  const ruled = bands.findIndex(
    (band, at) =>
      isFullWidth[at] &&
      bands.slice(0, at).some((above) => above.some((line) => line.length > 1)) &&
      !(holdsSubtitles(band) && bands[at + 1]),
  );
  const firstRuled = ruled < 0 ? -1 : lines.indexOf(bands[ruled]![0]!);
  const isAfterHeader = (at: number): boolean => at > 0 && at <= MAX_HEAD_LINES;
  const isBoldAt = (at: number): boolean => lines[at]![0]!.words[0]!.run.font.bold;
  const endsWithBold = firstRecord > 0 && isBoldAt(firstRecord - 1) && !isBoldAt(firstRecord);
  const endsAtRule =
    !(endsWithBold && firstRecord < firstRuled) &&
    isAfterHeader(firstRuled) &&
    firstRuled < 0.7 * lines.length &&
    countOf(lines.slice(0, firstRuled), (line) => hasLabel(line) && line.some(isAmount)) < 2;
  const secondPainted =
    paintedRowOf(lines[0]!) && lines.findIndex((line) => paintedRowOf(line) !== paintedRowOf(lines[0]!));
  if (secondPainted === -1) return 0;
  let end = endsAtRule ? firstRuled : ([secondPainted, firstRecord].find(isAfterHeader) ?? countFirstRowLines(bands));
  // Records that are numbered, and have no amounts.
  const stacked = lines.findIndex(
    (line, at) => at > 0 && hasLabel(line) && stacksFigures(line.slice(0, 1), lines[at - 1]!),
  );
  if (stacked > 0) end = Math.min(end, Math.max(1, stacked - 1));
  const valuesOf = (line: TableLine): TableLine =>
    line.filter((piece) => isAmount(piece) && !isYear(piece) && !isBracketed(piece));
  // Unless a rule says otherwise, figures that pile up in a column are records with no labels.
  const piled = lines.slice(1, end).findIndex((line, at) => stacksFigures(valuesOf(line), valuesOf(lines[at]!)));
  if (piled >= 0 && !endsAtRule) end = Math.max(1, piled);
  const isStripe = endsAtRule && rulesOver[ruled]!.every(({ isEdge }) => isEdge);
  if (!endsAtRule || isStripe) end = findFirstTextRecord(lines, end) ?? end;
  while (!endsAtRule && end < lines.length - 1 && endsFirstRow(lines[end]!, lines[end - 1]!)) end++;
  while (end > 1 && isSectionLabel(lines, end - 1)) end--;
  return end;
}

/**
 * A first record may have no amount and no stripe. It stands under a title for each column, and either is plain
 * under bold ones, or has as much room over it as the record at `end`.
 */
function findFirstTextRecord(lines: TableLine[], end: number): number | undefined {
  if (end < 2 || end >= lines.length) return undefined;
  const stepAt = (at: number): number => (baselineOf(lines[at]!) - baselineOf(lines[at - 1]!)) / lines[at]![0]!.size;
  const isPlain = (line: TableLine): boolean => !line.some((piece) => styleOf(piece).isBold);
  const first = range(1, end - 1).find(
    (at) => (areBold(lines[at - 1]!) && isPlain(lines[at]!)) || stepAt(at) > Math.max(MIN_ROW_STEP, 0.9 * stepAt(end)),
  );
  if (first === undefined) return undefined;
  const [titles, record] = [flatten(lines.slice(0, first)), flatten(lines.slice(first, end))];
  const isTitled = (piece: Piece): boolean =>
    piece.first === 0 || titles.some((title) => title.first === piece.first && title.last === piece.last);
  const label = record.find((piece) => piece.first === 0);
  const isRecord = label && !isBracketed(label) && record.some((piece) => piece.first > 0 && !isBracketed(piece));
  return isRecord && record.every(isTitled) && !areBold(record) ? first : undefined;
}

/** A list of terms has no titles, and its first text may wrap as any other. */
function endsFirstRow([piece, more]: TableLine, above: TableLine): boolean {
  const upper = above.at(-1)!;
  if (more || piece!.first === 0 || piece!.isFigure || !overlaps(piece!, upper) || !isProse(upper)) return false;
  return readsOn(piece!, upper) || piece!.baseline - upper.baseline < MIN_ROW_STEP * upper.size;
}

/** With nothing else to go by: one line, and those over the first rule that only go on with its cells. */
function countFirstRowLines([band, next]: TableLine[][]): number {
  const end = band!.findIndex(
    (line, at) =>
      at > 0 &&
      !standsBetween(line, band![at - 1]!) &&
      (line.some(isAmount) || (hasLabel(line) && !startsInLowerCase(line[0]!))),
  );
  return end < 0 && next ? band!.length : 1;
}

/** A label alone on its line, such as "Assets", that is not the rest of one above it. */
function isSectionLabel(lines: TableLine[], at: number): boolean {
  const isLone = (line: TableLine): boolean => line.length === 1 && hasLabel(line);
  const lastTitles = lines.findLastIndex((line, index) => index < at && !isLone(line));
  const titles = lines[lastTitles];
  if (!titles || !isLone(lines[at]!)) return false;
  const step = (baselineOf(lines[at]!) - baselineOf(titles)) / titles[0]!.size;
  const mayWrap = lines.slice(0, lastTitles + 1).some(hasLabel) && step < 1.3 * (at - lastTitles);
  return step > 0.8 && !mayWrap;
}
