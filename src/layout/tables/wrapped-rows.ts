import { flatten, median, shareOf } from "../../core/collections.ts";
import { widthOf } from "../../core/geometry.ts";
import { areBold } from "../blocks/style.ts";
import { isProse, roughTextOf } from "../lines.ts";
import type { Piece } from "./pieces.ts";
import {
  baselineOf,
  closesBracket,
  hasLabel,
  hasLabelAndMore,
  isAmount,
  isBracketed,
  isRestOfLabel,
  overlaps,
  standsBetween,
  startsInLowerCase,
  type TableLine,
} from "./table-line.ts";

/** In font sizes: more than any padding between two columns of text. */
const AMPLE_ROOM = 3;
/** In font sizes, from one baseline to another. */
export const BLANK_LINE = 1.9;

/** How a table sets its rows, against which a wrapped line stands out. */
interface Habits {
  /** How far each column's text reaches. */
  rights: number[];
  /** From a line down to a labelled record. */
  pitch: number;
  hasCapitalLabels: boolean;
}

export function findHabits(lines: TableLine[]): Habits {
  const rights: number[] = [];
  for (const { first, last, right } of flatten(lines))
    if (first === last) rights[first] = Math.max(rights[first] ?? right, right);
  const pitch = median(
    lines.slice(1).flatMap((line, at) => (hasLabelAndMore(line) ? baselineOf(line) - baselineOf(lines[at]!) : [])),
  );
  const labels = lines.filter(
    (line, at) => at > 0 && hasLabelAndMore(line) && hasLabelAndMore(lines[at - 1]!) && line.some(isAmount),
  );
  // With no amounts to show where rows start, only the first under the titles is sure to.
  const sample =
    labels.length > 0
      ? labels
      : lines.slice(1, 2).filter((line) => hasLabelAndMore(line) && !areBold(line) && areBold(lines[0]!));
  return {
    rights,
    pitch,
    hasCapitalLabels:
      shareOf(sample.length > 0 ? sample : lines.filter(hasLabelAndMore), ([label]) => startsInLowerCase(label!)) < 0.5,
  };
}

/** A formula starts in lower case or not, as it happens. */
const opensText = (piece: Piece): boolean => !startsInLowerCase(piece) && !/^[^<≤=]{0,9}[<≤=]/.test(roughTextOf(piece));

/** A column whose text had ended has some again, beside a cell that starts afresh. No wrapping does that. */
export function resumesColumn(line: TableLine, row: TableLine[]): boolean {
  const [last, above] = [line.at(-1)!, row.at(-1)!];
  if (line.length < 2 || !opensText(last) || isBracketed(last) || !above.some((upper) => overlaps(upper, last)))
    return false;
  return line.slice(0, -1).some((piece) => {
    const isOver = (other: Piece): boolean => overlaps(other, piece);
    const upper = row.findLast((pieces) => pieces.some(isOver))?.findLast(isOver);
    return upper !== undefined && !above.includes(upper) && piece.baseline - upper.baseline > BLANK_LINE * piece.size;
  });
}

/** Where no rule parts the rows: whether a line starts one, or is the rest of the row above. */
export function startsRow(line: TableLine, row: TableLine[], { rights, pitch, hasCapitalLabels }: Habits): boolean {
  const earlier = flatten(row);
  const step = baselineOf(line) - baselineOf(row.at(-1)!);
  const { size } = line[0]!;
  const pairs = line.flatMap((piece) => {
    const upper = earlier.findLast((other) => overlaps(other, piece));
    return upper ? [{ piece, upper }] : [];
  });
  if (pairs.some(({ piece, upper }) => piece.isFigure && upper.isFigure)) return true;
  const partsUpper = pairs.some(({ upper }, at) => upper === pairs[at - 1]?.upper);
  if (partsUpper && line.some(isAmount)) return true;
  if (standsBetween(line, row.at(-1)!) || (line.length === 1 && isRestOfLabel(line[0]!, row.at(-1)!))) return false;
  if ((step > 1.6 * size && step > 0.9 * pitch) || resumesColumn(line, row)) return true;
  if (pairs.length === 0) return !hasLabel(line) && step > 1.3 * size && row[0]!.length > 1;
  const wraps = ({ piece, upper }: (typeof pairs)[number]): boolean => {
    const word = piece.words[0]!;
    const lastWord = upper.words.at(-1)!;
    if (upper.isFigure || word.run.font.bold !== lastWord.run.font.bold || /:(?: \S)?$/.test(roughTextOf(upper)))
      return false;
    const beside = earlier.find((other) => other.first > upper.last && !other.isFigure);
    const hasRoom = beside !== undefined && beside.left - upper.right > widthOf(word) + AMPLE_ROOM * size;
    const wouldNotFit = !hasRoom && upper.right + widthOf(word) + size > (rights[upper.last] ?? upper.right);
    const isHalfEmpty = 2 * (upper.right + widthOf(word)) < upper.left + (rights[upper.last] ?? 0);
    const isTight = step < 0.87 * pitch && !isHalfEmpty;
    const readsOn =
      (hasCapitalLabels || piece.first > 0) &&
      startsInLowerCase(piece) &&
      opensText(earlier.find((other) => overlaps(other, piece))!);
    const isBare = piece.first > 0 && !hasLabel(line);
    const isAside = isBracketed(piece) && !isBracketed(upper);
    const isUnfinished = isBare || isAside || /[,-]$| \p{Ll}{1,4}$/u.test(roughTextOf(upper));
    return isTight || readsOn || closesBracket(piece, upper) || (wouldNotFit && isUnfinished);
  };
  // Under a label with no capitals, only the sentence beside it can show that both wrap.
  const goesOnBeside = ({ upper }: (typeof pairs)[number]): boolean =>
    upper.first > 0 &&
    isProse(upper) &&
    /^\p{Lu}/u.test(earlier.find((other) => overlaps(other, upper))!.words[0]!.text);
  return !wraps(pairs[0]!) && !(line.every(startsInLowerCase) && pairs.some(goesOnBeside));
}
