import { countOf, flatten, sumOf } from "../../core/collections.ts";
import { boundsOf, middleX, middleY, overlapX, type Rect } from "../../core/geometry.ts";
import { areBold } from "../blocks/style.ts";
import { roughTextOf } from "../lines.ts";
import type { Boundary } from "./columns.ts";
import type { Piece } from "./pieces.ts";
import type { Row } from "./rows.ts";

/** A rule over less of a cell's width than this belongs to its neighbour. */
const MIN_RULED_SHARE = 0.3;

export interface GridCell {
  first: number;
  last: number;
  rowSpan: number;
  /** From the top down. */
  pieces: Piece[];
}

/** The cells that start in each row. Cells merge where text runs across a boundary, or a rule is left out. */
export function findCells(rows: Row[], boundaries: Boundary[], bounds: Rect): GridCell[][] {
  const edges = [bounds.left, ...boundaries.map(({ x }) => x), bounds.right];
  const grid = rows.map((row, at) => mergeAcross(row, boundaries, edges, rows[at + 1]));
  const merged = new Set<GridCell>();
  for (const stack of findStacks(
    grid,
    rows,
    edges,
    boundaries.some(({ rules }) => rules.length > 0),
  )) {
    if (!isOneCell(stack)) continue;
    const [top, ...rest] = stack.map(({ cell }) => cell);
    Object.assign(top!, { rowSpan: stack.length, pieces: stack.flatMap(({ cell }) => cell.pieces) });
    for (const cell of rest) merged.add(cell);
  }
  return merged.size > 0 ? dropSpentRows(grid.map((cells) => cells.filter((cell) => !merged.has(cell)))) : grid;
}

type Stack = { cell: GridCell; row: Row }[];

/** Two or more cells of one width, one under another, with no rule between them where a rule would be expected. */
function findStacks(grid: GridCell[][], rows: Row[], edges: number[], isWalled: boolean): Stack[] {
  const stacks = new Map<GridCell, Stack>();
  rows.forEach((row, at) => {
    if (at === 0 || !(row.isHeader || (isWalled && row.rules.length > 0))) return;
    for (const cell of grid[at]!) {
      const [left, right] = [edges[cell.first]!, edges[cell.last + 1]!];
      const ruled = sumOf(row.rules, (rule) => Math.max(0, Math.min(right, rule.right) - Math.max(left, rule.left)));
      if (ruled > MIN_RULED_SHARE * (right - left)) continue;
      const above = grid[at - 1]!.find(({ first, last }) => first === cell.first && last === cell.last);
      if (!above) continue;
      const stack = stacks.get(above) ?? [{ cell: above, row: rows[at - 1]! }];
      stack.push({ cell, row });
      stacks.set(cell, stack);
    }
  });
  return [...new Set(stacks.values())];
}

/** Several values, or the labels of several records, stay apart even with no rule between them. */
function isOneCell(stack: Stack): boolean {
  const filled = stack.filter(({ cell }) => cell.pieces.length > 0);
  if (countOf(filled, ({ cell }) => cell.pieces.every(({ isFigure }) => isFigure)) > 1) return false;
  if (stack[0]!.row.isHeader) return true;
  const labels = countOf(filled, ({ cell, row }) => isLabelled(row, cell));
  const isUnderTitle = filled.length > 1 && areBold(filled[0]!.cell.pieces) && !areBold(filled[1]!.cell.pieces);
  if (labels > (isUnderTitle ? 0 : 1)) return false;
  return filled.length <= 2 || isOneText(filled.map(({ cell }) => cell));
}

/** A row whose text has all merged into the cells above it is no row. */
function dropSpentRows(grid: GridCell[][]): GridCell[][] {
  const isKept = grid.map((cells) => cells.some(({ pieces }) => pieces.length > 0));
  if (isKept.every(Boolean)) return grid;
  const keptIn = (from: number, count: number): number => countOf(isKept.slice(from, from + count), Boolean);
  const kept = grid.map((): GridCell[] => []);
  grid.forEach((cells, row) => {
    for (const cell of cells) {
      const rowSpan = keptIn(row, cell.rowSpan);
      if (rowSpan > 0) kept[isKept.indexOf(true, row)]!.push({ ...cell, rowSpan });
    }
  });
  return kept.filter((_, row) => isKept[row]).map((cells) => cells.sort((a, b) => a.first - b.first));
}

/** The cell's text stands on one baseline with an amount or a tick. */
const isLabelled = ({ lines }: Row, { pieces }: GridCell): boolean =>
  lines
    .flat()
    .some(
      (other) =>
        (other.isFigure || roughTextOf(other).length === 1) &&
        other.first > 0 &&
        pieces.some((piece) => Math.abs(piece.baseline - other.baseline) < 0.1 * piece.size),
    );

/** The lines follow one another as closely as a paragraph's do. */
function isOneText(cells: GridCell[]): boolean {
  const pieces = cells.flatMap((cell) => cell.pieces);
  return pieces.every((piece, at) => at === 0 || piece.baseline - pieces[at - 1]!.baseline < 1.35 * piece.size);
}

function mergeAcross(row: Row, boundaries: Boundary[], edges: number[], below: Row | undefined): GridCell[] {
  const pieces = flatten(row.lines);
  const y = middleY(boundsOf(pieces));
  const isWall = ({ rules }: Boundary): boolean => rules.some(({ top, bottom }) => top < y && bottom > y);
  const hasWalls = boundaries.some(isWall) || row.lines.every(({ length }) => length === 1);
  const reaches = pieces.map((piece) => (row.isHeader && below ? reachOf(piece, pieces, below, edges) : piece));

  const cells: GridCell[] = [];
  for (let column = 0; column < edges.length - 1; column++) {
    const own = pieces.filter(({ first }) => first === column);
    const boundary = boundaries[column - 1];
    const open = cells.at(-1);
    const isCrossed = reaches.some(({ first, last }) => first < column && last >= column);
    const lacksWall = boundary && hasWalls && boundary.rules.length > 0 && !isWall(boundary);
    const isAlone = own.length === 0 || open?.pieces.length === 0;
    const sides = [own, open?.pieces ?? []];
    const amounts = row.isHeader ? 0 : countOf(sides, (side) => side.some(({ isFigure }) => isFigure));
    // An amount may jut into the next column, but two amounts are two cells.
    const runsAcross = isCrossed && (isAlone || (!isWall(boundary!) && amounts < 2));
    if (open && (runsAcross || (lacksWall && isAlone && amounts === 0))) {
      open.last = column;
      open.pieces = pieces.filter((piece) => open.pieces.includes(piece) || own.includes(piece));
    } else cells.push({ first: column, last: column, rowSpan: 1, pieces: own });
  }
  return cells;
}

type Reach = Pick<Piece, "first" | "last">;

const reachOver = (pieces: Piece[]): Reach => ({
  first: Math.min(...pieces.map(({ first }) => first)),
  last: Math.max(...pieces.map(({ last }) => last)),
});

/** A title over a group of columns covers those that the rule under it does, or else those that it is centred on. */
function reachOf(piece: Piece, row: Piece[], below: Row, edges: number[]): Reach {
  if (!below.isHeader && piece.first === 0) return piece;
  const titles = flatten(below.lines);
  const others = row.filter((other) => overlapX(other, piece) < 0);
  const rule = below.rules.find((each) => overlapX(each, piece) > 0);
  const isOwnRule =
    rule &&
    others.every((other) => overlapX(other, rule) <= 0) &&
    (piece.first === 0 || rule.left > edges[0]! + piece.size);
  if (isOwnRule) {
    const under = titles.filter((title) => overlapX(title, rule) > 0);
    return under.length < 2 ? piece : reachOver([piece, ...under]);
  }
  if (!below.isHeader) return piece;
  const isNearest = (title: Piece): boolean =>
    others.every(
      (other) =>
        other.first === 0 || Math.abs(middleX(other) - middleX(title)) > Math.abs(middleX(piece) - middleX(title)),
    );
  const under = titles.filter((title) => title.first > 0 && isNearest(title));
  const isCentred = under.length > 1 && Math.abs(middleX(boundsOf(under)) - middleX(piece)) < 1.5 * piece.size;
  return isCentred && piece.first > 0 && rule === undefined ? reachOver([piece, ...under]) : piece;
}
