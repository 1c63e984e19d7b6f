import { countOf, Groups, shareOf, sumOf } from "../../core/collections.ts";
import type { Shape } from "../../core/content.ts";
import { areaOf, boundsOf, heightOf, holds, holdsMiddle, middleY, type Rect, widthOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import { type Line, roughTextOf } from "../lines.ts";
import { isRunningText } from "../order/column-break.ts";
import { RULE_SNAP, type Rule, type Rules } from "../rules.ts";
import { CAPTION, SOURCE_NOTE } from "../text/patterns.ts";
import type { GridCell } from "./cells.ts";
import { MAX_CELL_LINES } from "./line-cells.ts";
import { filledCells, findStructure, type Structure } from "./table.ts";

const MAX_RULES = 2_000;
/** In points: a rule this near an edge is part of the frame. */
const EDGE = 6;
const MAX_MERGED_SHARE = { plain: 0.6, withArrows: 0.15 };
/** In font sizes. */
const MAX_FRAME_HEIGHT = 2;
const MIN_ARROWS = 3;
/** Shares of a grid's area. */
const PLOT = { text: 0.14, drawn: 0.15 };

export interface Grid extends Rect, Rules {}

/** Sets of rules that cross one another and divide their area both ways. The smallest comes first. */
export function findGrids({ level, upright }: Rules): Grid[] {
  const all = [...level, ...upright];
  if (upright.length === 0 || all.length > MAX_RULES) return [];
  const index = new RectIndex(level);
  const groups = new Groups(all.length);
  upright.forEach((rule, at) => {
    for (const other of index.indexesNear(rule, RULE_SNAP)) groups.join(level.length + at, other);
  });
  return groups
    .split(all)
    .filter(({ length }) => length > 1)
    .map((rules) => ({
      ...boundsOf(rules),
      level: rules.filter((rule) => heightOf(rule) === 0),
      upright: rules.filter((rule) => widthOf(rule) === 0),
    }))
    .filter((grid) => grid.upright.some((rule) => isWall(rule, grid)))
    .filter((grid) => grid.level.some(({ top }) => top > grid.top + EDGE && top < grid.bottom - EDGE))
    .sort((a, b) => areaOf(a) - areaOf(b));
}

const isInner = ({ left }: Rect, grid: Rect): boolean => left > grid.left + EDGE && left < grid.right - EDGE;

/** The end of one stripe is no wall; the edge of a shaded column is. */
const isWall = (rule: Rule, grid: Rect): boolean =>
  isInner(rule, grid) && (!rule.isEdge || heightOf(rule) > 0.7 * heightOf(grid));

/** A frame often takes in the table's title and notes. This leaves them out. */
export function trimTitleAndNotes(lines: Line[], grid: Grid): Line[] {
  const inner = boundsOf(grid.upright.filter((rule) => isInner(rule, grid)));
  const above = lines.filter((line) => middleY(line) < inner.top);
  const below = lines.filter((line) => middleY(line) > inner.bottom);
  const isTitle = above.length > 2 || above.some((line) => CAPTION.test(roughTextOf(line)));
  const isNote = below.some((line) => SOURCE_NOTE.test(roughTextOf(line))) || (isTitle && below.length > 0);
  return lines.slice(isTitle ? above.length : 0, lines.length - (isNote ? below.length : 0));
}

const isMostlyProse = (cells: GridCell[]): boolean => isRunningText(cells.flatMap(({ pieces }) => pieces));
const holdsFigure = ({ pieces }: GridCell): boolean => pieces.some(({ isFigure }) => isFigure);
const isSideways = ({ words }: Line): boolean => words[0]!.isSideways;

/** The table in a grid, unless the grid is a chart's or the page's own frame. */
export function readGrid(lines: Line[], grid: Grid, shapes: Shape[]): Structure | undefined {
  const structure = lines.length > 1 && !framesWords(grid, lines[0]!.size) ? findStructure(lines, grid) : undefined;
  if (!structure) return undefined;
  const { rows } = structure;
  const cells = rows.flatMap(filledCells);
  const records = rows.filter((row) => countOf(filledCells(row), ({ pieces }) => !isSideways(pieces[0]!)) > 1);
  // One record is enough where the first row is divided too, as in a form to be filled in.
  const isForm = rows[0]!.length > 1 && (!isMostlyProse(cells) || countOf(cells, holdsFigure) > 1);
  if (rows.length < 2 || records.length < (isForm ? 1 : 2)) return undefined;
  const holdsPageColumn = cells.some(({ pieces }) => pieces.length > MAX_CELL_LINES && isRunningText(pieces));
  const fill = cells.length / sumOf(rows, ({ length }) => length);
  return holdsPageColumn || isDiagram(grid, cells, shapes) || isPlot(grid, cells, fill, shapes) ? undefined : structure;
}

/** Frames around code or keys touch from line to line. They make no wall through two lines, and no even outline. */
const framesWords = (grid: Grid, size: number): boolean =>
  grid.upright.every((rule) => !isInner(rule, grid) || heightOf(rule) < MAX_FRAME_HEIGHT * size) &&
  [grid.top, grid.bottom].some((y) =>
    grid.level.some((rule) => Math.abs(rule.top - y) < RULE_SNAP && widthOf(rule) < widthOf(grid) - RULE_SNAP),
  );

/** The boxes of a diagram, or the panels of a page, line up with little. They hold no amounts, or arrows join them. */
function isDiagram(grid: Grid, cells: GridCell[], shapes: Shape[]): boolean {
  const merged = shareOf(cells, ({ first, last, rowSpan }) => last > first || rowSpan > 1);
  if (merged > MAX_MERGED_SHARE.plain && !cells.some(holdsFigure)) return true;
  if (merged <= MAX_MERGED_SHARE.withArrows) return false;
  // An icon in a cell keeps clear of the rules.
  const rules = new RectIndex([...grid.level, ...grid.upright]);
  const isArrow = (shape: Shape): boolean =>
    shape.kind === "drawing" && holds(grid, shape, EDGE) && rules.near(shape, 1).length > 0;
  return countOf(shapes, isArrow) >= MIN_ARROWS;
}

/** Little text, and either curves over the grid, or few filled cells between short uprights. */
function isPlot(grid: Grid, cells: GridCell[], fill: number, shapes: Shape[]): boolean {
  const pieces = cells.flatMap((cell) => cell.pieces);
  if (sumOf(pieces, areaOf) >= PLOT.text * areaOf(grid)) return false;
  const drawn = sumOf(shapes, (shape) => (shape.kind === "drawing" && holdsMiddle(grid, shape) ? areaOf(shape) : 0));
  const textHeight = heightOf(boundsOf(pieces));
  const walls = shareOf(grid.upright, (rule) => heightOf(rule) > textHeight / 2);
  return drawn > PLOT.drawn * areaOf(grid) || (fill < 0.5 && walls < 0.5);
}
