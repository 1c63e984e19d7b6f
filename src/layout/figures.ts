import { clamp, countOf, Groups, sumOf } from "../core/collections.ts";
import { looksAlike, WHITE } from "../core/color.ts";
import type { Shape } from "../core/content.ts";
import { areaOf, boundsOf, heightOf, holdsMiddle, type Rect, widthOf } from "../core/geometry.ts";
import type { RectIndex } from "../core/rect-index.ts";
import { hasBars } from "./bars.ts";
import { isOnlyMarkers, isProse, type Line } from "./lines.ts";

/** Shapes are gathered on a grid of this many cells a side, so the cost is linear in their number. */
const CELLS = 72;
/** Shares of the page. A smaller picture is an icon, and a larger shape with text on it is a background. */
const AREA = { least: 0.006, background: 0.6, page: 0.9 };
/** Text over more than this share of a shape makes it a panel, not a figure. */
const MAX_TEXT_COVER = 0.2;
const MAX_PROSE_COVER = 0.06;
/** Fewer drawn parts than this are an ornament. */
const MIN_PARTS = 3;
/** Past this many shapes, asking what text lies on each would cost more than it tells. */
const MAX_EXAMINED_SHAPES = 20_000;

export interface Figure extends Rect {
  /** Drawn with paths, so that the text in it is its labels. */
  isDrawn: boolean;
}

export function findFigures(shapes: Shape[], text: RectIndex<Line>, page: Rect): Figure[] {
  const coverOf = (rect: Rect, test: (span: Line) => boolean): number =>
    sumOf(text.near(rect), (span) => (holdsMiddle(rect, span) && test(span) ? areaOf(span) : 0)) / (areaOf(rect) || 1);
  const isVisible = (span: Line): boolean => !span.words[0]!.run.unseen && !isOnlyMarkers(span);
  const isPanel = (rect: Rect): boolean =>
    coverOf(rect, isVisible) > MAX_TEXT_COVER ||
    coverOf(rect, (span) => isVisible(span) && isProse(span)) > MAX_PROSE_COVER;
  const isBackground = (shape: Shape): boolean => {
    if (shape.kind === "rule") return false;
    if (shape.kind === "box" && looksAlike(shape.fill!, WHITE)) return true;
    if (areaOf(shape) > AREA.background * areaOf(page))
      return shape.kind !== "picture" || coverOf(shape, () => true) > 0.03;
    return (
      shapes.length < MAX_EXAMINED_SHAPES && (shape.kind === "box" ? coverOf(shape, isVisible) > 0.04 : isPanel(shape))
    );
  };
  if (shapes.every(({ kind }) => kind === "rule")) return [];
  const parts = shapes.filter((shape) => !isBackground(shape));
  const figuresOf = (group: Shape[]): Figure[] => {
    const bounds = boundsOf(group);
    const side = Math.min(widthOf(bounds), heightOf(bounds));
    if (areaOf(bounds) < AREA.least * areaOf(page) || side < 0.03 * Math.min(widthOf(page), heightOf(page))) return [];
    // That is the page itself, as a scan.
    if (areaOf(bounds) > AREA.page * areaOf(page) && group.every(({ kind }) => kind === "picture")) return [];
    const solids = group.filter(({ kind }) => kind !== "rule");
    const pictured = sumOf(solids, (shape) => (shape.kind === "picture" ? areaOf(shape) : 0));
    const isDrawn = pictured < 0.5 * areaOf(bounds);
    const drawings = countOf(solids, ({ kind }) => kind === "drawing");
    const isOrnament = drawings === 0 ? !hasBars(bounds, solids) : 1.5 * drawings + solids.length / 2 < MIN_PARTS;
    if (!pictured && isOrnament) return [];
    const isFramed = solids.length < group.length && areaOf(bounds) > AREA.background * areaOf(page);
    if (!isPanel(bounds) && !isFramed) return [{ ...bounds, isDrawn }];
    // A frame or a page rule may have tied a figure to the text beside it.
    return solids.length < group.length ? gather(solids, page).flatMap(figuresOf) : [];
  };
  return gather(parts, page).flatMap(figuresOf);
}

/** Groups the shapes that touch or nearly do. */
function gather(shapes: Shape[], page: Rect): Shape[][] {
  if (shapes.length < 2) return shapes.map((shape) => [shape]);
  const column = (x: number): number => clamp(Math.floor(((x - page.left) / widthOf(page)) * CELLS), 0, CELLS - 1);
  const row = (y: number): number => clamp(Math.floor(((y - page.top) / heightOf(page)) * CELLS), 0, CELLS - 1);
  // Each shape marks its four corners; a running sum then gives the number of shapes over each cell.
  const stride = CELLS + 2;
  const cover = new Int32Array(stride * stride);
  const cellAt = (x: number, y: number): number => (y + 1) * stride + x + 1;
  for (const shape of shapes) {
    const [left, top, right, bottom] = [
      column(shape.left),
      row(shape.top),
      column(shape.right) + 1,
      row(shape.bottom) + 1,
    ];
    cover[cellAt(left, top)]!++;
    cover[cellAt(right, top)]!--;
    cover[cellAt(left, bottom)]!--;
    cover[cellAt(right, bottom)]!++;
  }
  const groups = new Groups(cover.length);
  for (let y = 0; y < CELLS; y++) {
    for (let cell = cellAt(0, y), end = cell + CELLS; cell < end; cell++) {
      cover[cell]! += cover[cell - 1]! + cover[cell - stride]! - cover[cell - stride - 1]!;
      if (cover[cell] && cover[cell - 1]) groups.join(cell, cell - 1);
      if (cover[cell] && cover[cell - stride]) groups.join(cell, cell - stride);
    }
  }
  return [...Map.groupBy(shapes, ({ left, top }) => groups.rootOf(cellAt(column(left), row(top)))).values()];
}
