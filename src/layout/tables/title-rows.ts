import { countOf, sumOf } from "../../core/collections.ts";
import { areBold } from "../blocks/style.ts";
import { countWords, roughTextOf } from "../lines.ts";
import type { GridCell } from "./cells.ts";
import { isYear } from "./table-line.ts";

/** With more, a cell is a description. */
const MAX_TITLE_WORDS = 6;
/** Fewer numbers may rise by chance. */
const MIN_STEPS = 4;

const isFilled = ({ pieces }: GridCell): boolean => pieces.length > 0;
const holdsFigure = ({ pieces }: GridCell): boolean => pieces.length > 0 && pieces.every(({ isFigure }) => isFigure);
const holdsValue = (cell: GridCell): boolean => holdsFigure(cell) && !isYear(cell.pieces[0]!);

/**
 * How many of the first rows hold titles, given the `count` that come before the first record. A list of terms, or a
 * table's rest from the page before, has none: its first row must not be repeated as a header.
 */
export function countTitleRows(rows: GridCell[][], count: number, isHeadRuled: boolean): number {
  const [titles, below] = [rows[count - 1]!.filter(isFilled), rows.slice(count)];
  if (hasSubtitles(titles, below)) return count + 1;
  const under = ({ first }: GridCell): GridCell | undefined =>
    below
      .values()
      .map((row) => row.find((cell) => cell.first === first && isFilled(cell)))
      .find(Boolean);
  if (titles.every((title) => isSetOff(title, under(title))) || (isHeadRuled && isScale(titles))) return count;
  if (titles.some(isDescription) || (count === 1 && titles.some(holdsValue) && titles[0]!.first === 0)) return 0;
  const namesFigures = (title: GridCell): boolean => holdsFigure(under(title) ?? title);
  return count > 1 || isHeadRuled || titles.some(namesFigures) ? count : 0;
}

/** A title over several columns, each with a title of its own, and figures under those. */
function hasSubtitles(titles: GridCell[], [row, record]: GridCell[][]): boolean {
  if (!row || !record?.some(holdsValue) || row.some(holdsValue)) return false;
  const isUnder = (title: GridCell, cell: GridCell): boolean => cell.first >= title.first && cell.last <= title.last;
  return titles.some((title) => title.first > 0 && countOf(row, (cell) => isFilled(cell) && isUnder(title, cell)) > 1);
}

/** A name, and whole numbers that rise from 0 or 1. A record's amounts may rise too, but from anywhere. */
function isScale(titles: GridCell[]): boolean {
  const steps = titles.filter(holdsFigure).map(({ pieces }) => roughTextOf(pieces[0]!));
  const rises = (step: string, at: number): boolean =>
    /^\d+$/.test(step) && (at === 0 ? +step <= 1 : +step > +steps[at - 1]!);
  return !holdsFigure(titles[0]!) && steps.length >= MIN_STEPS && steps.every(rises);
}

/** It is bold, or has another font or colour than the cell under it. */
function isSetOff({ pieces }: GridCell, under: GridCell | undefined): boolean {
  if (!under || areBold(pieces)) return true;
  const [own, other] = [pieces[0]!.words[0]!.run, under.pieces[0]!.words[0]!.run];
  return own.font !== other.font || own.color !== other.color;
}

function isDescription({ pieces }: GridCell): boolean {
  const isSentence = /\p{L}{4}\.$/u.test(pieces.at(-1)!.words.at(-1)!.text);
  return sumOf(pieces, countWords) > (isSentence ? MAX_TITLE_WORDS / 2 : MAX_TITLE_WORDS);
}
