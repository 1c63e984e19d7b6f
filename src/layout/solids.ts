import type { Shape } from "../core/content.ts";
import { boundsOf, holds, holdsMiddle, type Rect, touches } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import { hasBars } from "./bars.ts";
import { styleOf } from "./blocks/style.ts";
import { type Draft, draftOf, type Solid } from "./draft.ts";
import { groupLabels } from "./figure-labels.ts";
import { type Figure, findFigures } from "./figures.ts";
import type { Frame } from "./frame.ts";
import { isCaption, isFigure, isOnlyMarkers, isProse, joinLines, type Line, roughTextOf } from "./lines.ts";
import { RULE_SNAP } from "./rules.ts";
import { type Grid, readGrid, trimTitleAndNotes } from "./tables/grids.ts";
import { draftTable } from "./tables/table.ts";
import { composeText } from "./text/compose.ts";
import { CAPTION } from "./text/patterns.ts";

/** In font sizes: how far outside a chart its axis labels stand. */
const LABEL_REACH = 1.5;
/** In font sizes: how far outside it a turned label stands, beyond the numbers of its axis. */
const TURNED_REACH = 5;

/** In font sizes: how far inside a frame its caption starts. */
const MAX_CAPTION_DEPTH = 4;

const solidOf = (drafts: Draft[]): Solid => ({ ...boundsOf(drafts), drafts });

/** The tables that have a grid. Their spans are taken out of `free`, and those of `sideways` text that they hold too. */
export function takeGridTables(
  free: Set<Line>,
  sideways: Set<Line>,
  found: Grid[],
  shapes: Shape[],
  frame: Frame,
): Solid[] {
  const grids = found.filter((grid) => !isTheme(grid, frame.page));
  if (grids.length === 0) return [];
  const index = new RectIndex([...free, ...sideways]);
  return grids.flatMap((grid) => {
    const inside = index.near(grid).filter((span) => holdsMiddle(grid, span) && (free.has(span) || sideways.has(span)));
    if (inside.filter((span) => free.has(span)).length < inside.length / 2) return [];
    const all = joinLines(inside);
    const lines = trimTitleAndNotes(all, grid);
    // Bars and grid lines cross as a table's rules do.
    const structure = hasBars(grid, shapes) ? undefined : readGrid(lines, grid, shapes);
    if (!structure) return [];
    const rect = lines.length < all.length ? boundsOf(lines) : grid;
    const left = new Set(all.filter((line) => !lines.includes(line)).flatMap(({ words }) => words));
    for (const span of inside) if (!left.has(span.words[0]!) && !free.delete(span)) sideways.delete(span);
    return [solidOf([draftTable(structure, frame, rect)])];
  });
}

/** A slide's title bar and side bar reach its edges, and no line parts them. */
const isTheme = (grid: Grid, page: Rect): boolean =>
  holds(grid, page, RULE_SNAP) && grid.upright.every(({ isEdge }) => isEdge);

/** The pictures and charts outside `tables`, each with its labels, which are taken out of `free`. */
export function takeFigures(
  free: Set<Line>,
  sideways: Set<Line>,
  shapes: Shape[],
  tables: Rect[],
  frame: Frame,
): Solid[] {
  if (shapes.every(({ kind }) => kind === "rule")) return [];
  const areas = tables.map(padded);
  const isInTable = (rect: Rect): boolean => areas.some((area) => holdsMiddle(area, rect));
  const isTableRule = (shape: Shape): boolean => shape.kind === "rule" && areas.some((area) => touches(area, shape, 6));
  const parts = shapes.filter((shape) => shape.kind === "picture" || !(isInTable(shape) || isTableRule(shape)));
  const index = new RectIndex([...free]);
  const figures = findFigures(parts, index, frame.page).filter(
    (figure) => !tables.some((table) => holds(figure, table)),
  );
  return figures.map((framed) => {
    const figure = cutAtCaption(framed, index.near(framed));
    const labels = index
      .near(figure, 20)
      .filter((span) => isLabelOf(figure, span) && !isInTable(span) && free.delete(span));
    const turned = [...sideways].filter(
      (span) => touches(figure, span, TURNED_REACH * span.size) && sideways.delete(span),
    );
    const groups = [...groupLabels(labels.filter((span) => !isOnlyMarkers(span))), ...turned.map((line) => [line])];
    const texts = groups.map(
      (lines): Draft => ({ ...draftOf({ kind: "paragraph", ...composeText(lines, frame) }, lines), isLabel: true }),
    );
    return solidOf([draftOf({ kind: "figure", text: "" }, [], figure), ...texts]);
  });
}

/** A frame often takes in the caption. The figure is what lies on its larger side. */
function cutAtCaption(figure: Figure, spans: Line[]): Figure {
  const caption = spans.find((span) => holdsMiddle(figure, span) && CAPTION.test(roughTextOf(span)));
  if (!caption) return figure;
  const [above, below] = [caption.top - figure.top, figure.bottom - caption.bottom];
  if (Math.min(above, below) > MAX_CAPTION_DEPTH * caption.size) return figure;
  return above > below ? { ...figure, bottom: caption.top - caption.size } : { ...figure, top: caption.bottom };
}

const padded = ({ left, top, right, bottom }: Rect): Rect => ({
  left: left - 3,
  top: top - 3,
  right: right + 3,
  bottom: bottom + 3,
});

const isSectionNumber = (span: Line): boolean => styleOf(span).isBold && /^\d{1,2}(?:\.\d)+$/.test(roughTextOf(span));

function isLabelOf(figure: Figure, span: Line): boolean {
  if (!figure.isDrawn || isCaption(span)) return false;
  if (holdsMiddle(figure, span)) return span.size < 14 || !isProse(span);
  return touches(figure, span, LABEL_REACH * span.size) && isFigure(span) && !isSectionNumber(span);
}
