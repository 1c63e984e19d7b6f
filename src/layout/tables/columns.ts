import { cluster, countOf, firstIndex, flatten, shareOf, sortedOf, splitBefore } from "../../core/collections.ts";
import { WORD_GAP } from "../../core/content.ts";
import { boundsOf, middleX, overlapY, type Rect } from "../../core/geometry.ts";
import { roughTextOf, SPAN_GAP } from "../lines.ts";
import { RULE_SNAP } from "../rules.ts";
import { MAX_HEAD_LINES } from "./heads.ts";
import { CROWDED_GAP, MAX_TERM_WORDS } from "./line-cells.ts";
import { type Piece, pieceOf } from "./pieces.ts";
import { isBracketed, isTick, isYear, startsInLowerCase } from "./table-line.ts";

/** In font sizes. */
const ALIGNED = 0.2;
/** A boundary needs this many lines with a gap there for each line that runs across it. */
const GAPS_A_CROSSING = 1.5;
/** Lines with a figure on each side that prove a boundary in any table. One in brackets may be a note's mark. */
const MIN_FIGURE_PAIRS = 4;

const MONEY = /^[A-Z]{3} -?[\d.,]+$|^-?[\d.,]+ [A-Z]{2,3}$/;

/** Where two columns meet. */
export interface Boundary {
  x: number;
  /** The upright rules along it. None if it is only blank paper. */
  rules: Rect[];
}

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
  const partAt = (gap: number): Piece[] => {
    const parts = splitBefore(
      piece.words,
      (word, previous) =>
        word.left - previous.right > gap * word.size &&
        crossed.some(({ x }) => x > middleX(previous) && x < middleX(word)),
    ).map(pieceOf);
    // One short part for each column has that column, even if it juts over the next.
    if (parts.length <= crossed.length || parts.some(({ words }) => words.length >= MAX_TERM_WORDS))
      place([parts], boundaries);
    else for (const [at, part] of parts.entries()) part.first = part.last = piece.first + at;
    return parts;
  };
  // Not by its left edge, which any long text shares with its column.
  const isInLine = (part: Piece): boolean =>
    flatten(lines.slice(0, 2 * MAX_HEAD_LINES)).some(
      (other) =>
        other.first === part.first &&
        other.last === part.first &&
        Math.min(Math.abs(other.right - part.right), Math.abs(middleX(other) - middleX(part))) < ALIGNED * piece.size,
    );
  const parts = partAt(WORD_GAP);
  if (parts.length === 1) return [piece];
  const isPhrase = !startsInLowerCase(piece) && parts.some((part) => startsInLowerCase(part) || isBracketed(part));
  if (parts.length > crossed.length && !isPhrase && parts.every(isInLine)) return parts;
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
function holdOwnValues(leftSide: (Piece | undefined)[], rightSide: (Piece | undefined)[]): boolean {
  const [lefts, rights] = [leftSide.filter(isValue), rightSide.filter(isValue)];
  return (
    lefts.length > 1 && rights.length > 1 && boundsOf(rights).left - boundsOf(lefts).right > SPAN_GAP * lefts[0]!.size
  );
}

function isValue(piece: Piece | undefined): piece is Piece {
  if (!piece) return false;
  const text = roughTextOf(piece);
  return isTick(piece) || (piece.isFigure ? !isYear(piece) && /\d/.test(text) : MONEY.test(text));
}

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
  if (!hasRules) return pairs.length > 0 || rights.some(isStaggered) || (at > 0 && holdOwnValues(lefts, rights));
  const isPairOfFigures = (right: Piece | undefined, line: number): unknown =>
    right?.isFigure && !isBracketed(right) && lefts[line]?.isFigure;
  if (countOf(rights, isPairOfFigures) >= MIN_FIGURE_PAIRS) return true;
  return (
    pairs.length >= Math.max(2, 0.3 * lines.length) &&
    (shareOf(pairs, ({ isFigure }) => isFigure) > 0.5 || pairs.length > 0.7 * lines.length)
  );
}
