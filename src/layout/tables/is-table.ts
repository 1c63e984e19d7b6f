import { flatten, shareOf, sumOf } from "../../core/collections.ts";
import { middleX, type Rect } from "../../core/geometry.ts";
import { isContents } from "../blocks/contents.ts";
import { areBold, styleOf } from "../blocks/style.ts";
import { isPrice, roughTextOf } from "../lines.ts";
import { LOWER_CASE_START } from "../text/patterns.ts";
import type { GridCell } from "./cells.ts";
import { isTypeset, MAX_TERM_WORDS, opensItem } from "./line-cells.ts";
import type { Piece } from "./pieces.ts";
import { filledCells, type Structure } from "./table.ts";
import { isTick } from "./table-line.ts";

const EQUATION_NUMBER = /^\((\d+\.)?(\d+)[a-z]?\)$/;
const OPERATOR = /[=∑∏∫⎛-⎭]/;
const WORD = /\p{L}\p{Ll}{3}|\p{Lu}{4}|\p{Lo}{2}/u;
/** Shares of the rows, and of the cells. */
const FORMULA = { operators: 0.3, words: 0.25, figures: 0.4 };

/** Whether lines that have rows and columns, but no grid, are a table. */
export function isTable({ rows, columnCount, isHeadRuled }: Structure, isTied: boolean, isCaptioned: boolean): boolean {
  const filled = rows.map(filledCells);
  const records = filled.filter(({ length }) => length > 1);
  const isBlankForm = isTied && isCaptioned && rows.length > 2 && records[0] === filled[0];
  if (records.length < 2) return isBlankForm || (isTied && rows.length === 1 && isPrice(filled[0]!.at(-1)!.pieces[0]!));
  const entries = records.map((row) => row.map(({ pieces }) => pieces.at(-1)!));
  // Amounts may rise as page numbers do, but have a longer title than "Page no.".
  if (!isCaptioned && entries[0]!.at(-1)!.words.length <= 2 && isContents(entries)) return false;
  if (!isCaptioned && isFormula(filled)) return false;
  if (isTied) return true;
  const values = records.flatMap((row) => row.slice(1));
  const figures = shareOf(values, ({ pieces }) => pieces.every((piece) => piece.isFigure || isTick(piece)));
  const rowTexts = records.map((row) => row.map(({ pieces }) => roughTextOf(pieces[0]!)));
  const isEquation = (texts: string[]): boolean =>
    EQUATION_NUMBER.test(texts.at(-1)!) && texts.some((text) => /[=≤≥≈]/.test(text));
  const isEquations = (rowTexts.some(isEquation) && figures < 0.9) || areNumbered(rowTexts);
  // Justified prose in a narrow column has wide gaps, and reads on across them.
  const isProse =
    figures === 0 && shareOf(flatten(rowTexts), (text) => LOWER_CASE_START.test(text)) > 0.7 && !isCaptioned;
  const fill = sumOf(records, ({ length }) => length) / (records.length * columnCount);
  const spanning = shareOf(records.slice(1).flat(), ({ first, last }) => last > first);
  const isGlossary = isTermList(records, columnCount);
  const hasTitles = isHeadRuled || (isBold(records[0]!) && !isBold(records[1]!));
  const isTitledPair =
    hasTitles &&
    records.length >= 3 &&
    records[0] === filled[0] &&
    (isHeadRuled || !records.slice(1).some(isBold)) &&
    !opensItem(records[0]![0]!.pieces[0]!);
  if (
    isEquations ||
    (isProse && !isGlossary && !isTitledPair) ||
    fill < 0.45 ||
    spanning > 0.25 ||
    records.length < 0.4 * rows.length
  )
    return false;
  if (isCaptioned) return true;
  if (columnCount === 2) return isGlossary || isTitledPair || (records.length >= 3 && figures > 0.6);
  if (records.length >= 3) return figures > 0.3 || fill > 0.75;
  return fill > 0.8 && (figures > 0.4 || hasTitles);
}

/** Each ends in the next equation's number of one section. Losses stand in brackets too, but do not count up. */
function areNumbered(rows: string[][]): boolean {
  const numbers = rows.map((texts) => EQUATION_NUMBER.exec(texts.at(-1)!) ?? []);
  const [, section, first] = numbers[0]!;
  return (
    rows.length > 2 && numbers.every(([, own, number], at) => own === section && Number(number) === Number(first) + at)
  );
}

const isBold = (row: GridCell[]): boolean => areBold(row.map(({ pieces }) => pieces[0]!));

/** The parts of a formula line up too. They have operators between them, and hardly a word. */
function isFormula(rows: GridCell[][]): boolean {
  const hasAny = (row: GridCell[], pattern: RegExp): boolean =>
    row.some(({ pieces }) => pieces.some((piece) => pattern.test(roughTextOf(piece))));
  const isWordy = (row: GridCell[]): boolean => row.length > 1 && row.every((cell) => hasAny([cell], WORD));
  return (
    shareOf(rows, (row) => hasAny(row, OPERATOR)) > FORMULA.operators &&
    !isWordy(rows[0]!) &&
    shareOf(flatten(rows), ({ pieces }) => pieces.every(({ isFigure }) => isFigure)) < FORMULA.figures &&
    shareOf(flatten(rows), (cell) => hasAny([cell], WORD)) < FORMULA.words
  );
}

/** Short terms, each with a text beside it that starts where the others do. A form's labels and a list's markers are none. */
function isTermList(records: GridCell[][], columnCount: number): boolean {
  if (columnCount !== 2 || records.length < 3) return false;
  const [terms, texts] = [0, 1].map((column) => records.map((row) => row[column]!.pieces[0]!)) as [Piece[], Piece[]];
  const isTerm = (term: Piece): boolean => term.words.length <= MAX_TERM_WORDS && !opensItem(term);
  const isText = (piece: Piece): boolean => !/^[:：]/.test(piece.words[0]!.text) && isTypeset(piece);
  const isInLine = (pieces: Piece[]): boolean =>
    [({ left }: Rect): number => left, middleX].some((edge) =>
      pieces.every((piece) => Math.abs(edge(piece) - edge(pieces[0]!)) < 0.1 * piece.size),
    );
  const hasHeader = styleOf(texts[0]!).isBold && !styleOf(texts[1]!).isBold;
  const isWordy = hasHeader || shareOf(texts, ({ words, isFigure }) => words.length > 1 || isFigure) > 0.5;
  return shareOf(terms, isTerm) > 0.8 && isWordy && texts.every(isText) && isInLine(texts);
}
