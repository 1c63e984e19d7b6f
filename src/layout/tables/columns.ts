import { cluster, countOf, firstIndex, flatten, shareOf, sortedOf, splitBefore } from "../../core/collections.ts";
import { WORD_GAP } from "../../core/content.ts";
import { middleX, middleY, overlapY, type Rect } from "../../core/geometry.ts";
import { startsNextCell, type Word } from "../glyphs/words.ts";
import { isFigure, type Line, lineOf, roughTextOf, SPAN_GAP } from "../lines.ts";
import { RULE_SNAP } from "../rules.ts";
import { BULLET, CURRENCY, FIGURE } from "../text/patterns.ts";
import { MAX_HEAD_LINES } from "./heads.ts";
import { CROWDED_GAP, cellsOf } from "./line-cells.ts";
import { isBracketed, isTick, isYear, startsInLowerCase } from "./table-line.ts";

/** In font sizes. Two figures this far apart are in different cells; a thousands space is narrower. */
const FIGURE_GAP = 0.4;
/** In font sizes. */
const ALIGNED = 0.2;
/** A boundary needs this many lines with a gap there for each line that runs across it. */
const GAPS_A_CROSSING = 1.5;
/** Lines with a figure on each side that prove a boundary in any table. One in brackets may be a note's mark. */
const MIN_FIGURE_PAIRS = 4;

/** The first line of a date, a span of time or a telephone number. An amount may end in its minus sign. */
const BROKEN_NUMBER = /\d(?:[-/:]\d+ ?| )[-–]$/;

/** The part of one line that lies in one cell. */
export interface Piece extends Line {
  isFigure: boolean;
  /** The first and last column that it reaches into. */
  first: number;
  last: number;
}

/** Where two columns meet. */
export interface Boundary {
  x: number;
  /** The upright rules along it. None if it is only blank paper. */
  rules: Rect[];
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

/** Finds the columns, from rules and from blank paper, and tells each piece which it is in. */
export function findColumns(lines: Piece[][], upright: Rect[], bounds: Rect): Boundary[] {
  const ruled = cluster(
    upright.filter(({ left }) => left > bounds.left && left < bounds.right),
    ({ left }) => left,
    RULE_SNAP,
  ).map((rules) => ({ x: rules[0]!.left, rules }));
  const blank = findChannels(lines)
    .filter(({ left, right }) => !ruled.some(({ x }) => x > left - RULE_SNAP && x < right + RULE_SNAP))
    .map((channel): Boundary => ({ x: middleX(channel), rules: [] }));
  const boundaries = [...ruled, ...blank].sort((a, b) => a.x - b.x);
  place(lines, boundaries);
  // The doubtful ones go first, since a false one would take the cells from the true one beside it.
  for (const boundary of [...ruled, ...bySupport(boundaries, lines)].reverse()) {
    const at = boundaries.indexOf(boundary);
    if (partsColumns(lines, boundaries, at, ruled.length > 0)) continue;
    boundaries.splice(at, 1);
    place(lines, boundaries);
  }
  for (const [at, pieces] of lines.entries())
    lines[at] = flatten(pieces.map((piece) => partCrowded(piece, boundaries, lines)));
  place(lines, boundaries);
  return boundaries;
}

/** The blank ones. Those that alone part two pieces in most lines come first. */
function bySupport(boundaries: Boundary[], lines: Piece[][]): Boundary[] {
  const support = new Int32Array(boundaries.length);
  for (const pieces of lines) {
    for (let at = 1; at < pieces.length; at++) {
      const { last } = pieces[at - 1]!;
      if (pieces[at]!.first === last + 1) support[last]!++;
    }
  }
  const supportOf = (boundary: Boundary): number => support[boundaries.indexOf(boundary)]!;
  return boundaries.filter(({ rules }) => rules.length === 0).sort((a, b) => supportOf(b) - supportOf(a));
}

/** The titles of narrow columns may stand only a space apart. They show it by a wider gap, or by lining up with their columns. */
function partCrowded(piece: Piece, boundaries: Boundary[], lines: Piece[][]): Piece[] {
  if (piece.first === piece.last || piece.words.length === 1) return [piece];
  const crossed = boundaries.slice(piece.first, piece.last);
  const partAt = (gap: number): Piece[] =>
    splitBefore(
      piece.words,
      (word, previous) =>
        word.left - previous.right > gap * word.size &&
        crossed.some(({ x }) => x > middleX(previous) && x < middleX(word)),
    ).map(pieceOf);
  const parts = partAt(WORD_GAP);
  if (parts.length === 1) return [piece];
  const slack = ALIGNED * piece.size;
  const linesUp = (part: Piece, at: number): boolean =>
    lines
      .slice(0, 2 * MAX_HEAD_LINES)
      .some((pieces) =>
        pieces.some(
          (other) =>
            other.first === piece.first + at &&
            other.last === other.first &&
            (Math.abs(other.right - part.right) < slack || Math.abs(middleX(other) - middleX(part)) < slack),
        ),
      );
  const isPhrase = !startsInLowerCase(piece) && parts.some(startsInLowerCase);
  if (parts.length === crossed.length + 1 && !isPhrase && parts.every(linesUp)) return parts;
  return piece.words[0]!.run.font.monospace ? [piece] : partAt(CROWDED_GAP);
}

/** The stretches that fewer pieces cover than on either side, and that most lines leave blank. */
function findChannels(lines: Piece[][]): Rect[] {
  const pieces = flatten(lines);
  const lefts = sortedOf(pieces, ({ left }) => left);
  const rights = sortedOf(pieces, ({ right }) => right);
  const channels: Rect[] = [];
  let begun = 0;
  rights.forEach((left, at) => {
    while (begun < lefts.length && lefts[begun]! < left) begun++;
    const right = lefts[begun];
    if (right === undefined || right >= (rights[at + 1] ?? Infinity)) return;
    const covers = begun - at - 1;
    const across = countOf(lines, (line) => line[0]!.left < left && line.at(-1)!.right > left);
    if (across - covers > GAPS_A_CROSSING * covers) channels.push({ left, top: 0, right, bottom: 0 });
  });
  return channels;
}

function place(lines: Piece[][], boundaries: Boundary[]): void {
  for (const pieces of lines) {
    for (const piece of pieces) {
      const slack = Math.min(0.3 * piece.size, (piece.right - piece.left) / 2);
      piece.first = firstIndex(boundaries, ({ x }) => x > piece.left + slack);
      piece.last = Math.max(
        piece.first,
        firstIndex(boundaries, ({ x }) => x > piece.right - slack),
      );
    }
  }
}

/** Debits and credits never share a line. A title, or a dash for no amount, may stand beside its column's figures too. */
const holdsValues = (side: (Piece | undefined)[]): boolean =>
  countOf(
    side,
    (piece) => piece && (isTick(piece) || (piece.isFigure && !isYear(piece) && /\d/.test(roughTextOf(piece)))),
  ) > 1;

/** A boundary is real when cells stand on both sides of it. Among ruled columns, blank paper must prove more. */
function partsColumns(lines: Piece[][], boundaries: Boundary[], at: number, hasRules: boolean): boolean {
  const lefts = lines.map((pieces) => pieces.findLast(({ last }) => last === at));
  const rights = lines.map((pieces) => pieces.find(({ first }) => first === at + 1));
  const isOwn = (piece: Piece | undefined): boolean => piece !== undefined && piece.first === piece.last;
  if (boundaries[at]!.rules.length > 0) {
    const isLast = at === boundaries.length - 1;
    return lefts.some(Boolean) && (!isLast || rights.some(Boolean));
  }
  if (!lefts.some(isOwn) || !rights.some(isOwn)) return false;
  const pairs = rights.filter((right, line) => right && lefts[line]) as Piece[];
  // A cell centred beside a wrapped one shares no line with it.
  const isStaggered = (right: Piece | undefined, line: number): boolean =>
    [lefts[line - 1], lefts[line + 1]].some((left) => left && right && overlapY(left, right) > 0.2 * right.size);
  if (!hasRules) return pairs.length > 0 || rights.some(isStaggered) || (at > 0 && [lefts, rights].every(holdsValues));
  const isPairOfFigures = (right: Piece | undefined, line: number): unknown =>
    right?.isFigure && !isBracketed(right) && lefts[line]?.isFigure;
  if (countOf(rights, isPairOfFigures) >= MIN_FIGURE_PAIRS) return true;
  return (
    pairs.length >= Math.max(2, 0.3 * lines.length) &&
    (shareOf(pairs, ({ isFigure }) => isFigure) > 0.5 || pairs.length > 0.7 * lines.length)
  );
}
