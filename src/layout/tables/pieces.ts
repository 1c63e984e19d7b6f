import { splitBefore } from "../../core/collections.ts";
import { middleY, type Rect } from "../../core/geometry.ts";
import { startsNextCell, type Word } from "../glyphs/words.ts";
import { isFigure, type Line, lineOf, roughTextOf, SPAN_GAP } from "../lines.ts";
import { BULLET, CURRENCY, FIGURE } from "../text/patterns.ts";
import { cellsOf } from "./line-cells.ts";

/** In font sizes. Two figures this far apart are in different cells; a thousands space is narrower. */
const FIGURE_GAP = 0.4;
/** The first line of a date, a span of time or a telephone number. An amount may end in its minus sign. */
const BROKEN_NUMBER = /\d(?:[-/:]\d+ ?| )[-–]$/;

/** The part of one line that lies in one cell. */
export interface Piece extends Line {
  isFigure: boolean;
  /** The first and last column that it reaches into. */
  first: number;
  last: number;
}

export function toPieces(line: Line, upright: Rect[]): Piece[] {
  const y = middleY(line);
  const walls = upright.filter(({ top, bottom }) => top < y && bottom > y).map(({ left }) => left);
  const startsPiece = (word: Word, previous: Word, piece: Word[]): boolean => {
    const gap = (word.left - previous.right) / Math.max(word.size, previous.size);
    const isWalled = walls.some((x) => x > previous.right - 0.3 * word.size && x < word.left + 0.3 * word.size);
    if ((isWalled && gap > 0.1) || (gap < FIGURE_GAP && cellsOf(line).some(({ words }) => words[0] === word)))
      return true;
    if (startsNextCell(word.run, previous) || (word !== line.words.at(-1) && startsNextAmount(word, piece)))
      return true;
    if (gap < FIGURE_GAP) return false;
    const isSign = CURRENCY.test(previous.text) && /^[^\p{L}\p{Sc}]/u.test(word.text);
    const isPrefix =
      piece.length === 1 && (isSign || (previous.text.length < 4 && BULLET.test(previous.text) && gap < 3));
    const isSuffix = /^[)%]+$/.test(word.text) && gap < 1.5 && /\d/.test(previous.text);
    if (isPrefix || isSuffix) return false;
    return gap > SPAN_GAP || (FIGURE.test(previous.text) && FIGURE.test(word.text) && /[\d)%]$/.test(previous.text));
  };
  return splitBefore(line.words, startsPiece).map(pieceOf);
}

export function pieceOf(words: Word[]): Piece {
  const piece = lineOf(words) as Piece;
  piece.isFigure = isFigure(piece) && !BROKEN_NUMBER.test(roughTextOf(piece));
  piece.first = 0;
  piece.last = 0;
  return piece;
}

/** In `$ 12 $ 34`, a sign may stand closer to the figure before it than to its own. */
const startsNextAmount = ({ text }: Word, piece: Word[]): boolean =>
  CURRENCY.test(text) &&
  FIGURE.test(piece.at(-1)!.text) &&
  (text === "$" || (piece.length > 1 && CURRENCY.test(piece[0]!.text)));
