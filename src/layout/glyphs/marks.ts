import type { Mark } from "../../core/blocks.ts";
import { firstIndex, sumOf } from "../../core/collections.ts";
import { type PageContent, rectAlong, type Shape, type TextRun } from "../../core/content.ts";
import { heightOf, holdsMiddle, middleY, overlapX, type Rect, touches, widthOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";

export type GlyphMark = Pick<Mark, "kind" | "url">;

const STRUCK: GlyphMark = { kind: "struck" };
/** In font sizes: the heights above the baseline between which a line strikes text out, and its greatest thickness. */
const STRIKE = { low: 0.17, high: 0.45, thickness: 0.15 };
/** A line that strikes text out runs over little else. A chart's grid line does. */
const MIN_STRUCK_SHARE = 0.8;
const MAX_SHAPES = 5_000;
/** In points. */
const ADJOINING = 0.3;

/** The glyphs, by index, that are struck out or link somewhere. */
export function markGlyphs({ glyphs, runs, shapes, annotations }: PageContent): Map<number, GlyphMark> {
  const marks = new Map<number, GlyphMark>();
  const lines = shapes.length > MAX_SHAPES ? [] : shapes.filter(isLoneLine);
  if (lines.length === 0 && annotations.length === 0) return marks;
  const index = new RectIndex(runs);
  const mark = (run: TextRun, area: Rect, value: GlyphMark): void => {
    for (let at = run.from; at < run.to; at++) {
      if (holdsMiddle(area, rectAlong(run, glyphs.starts[at]!, glyphs.ends[at]!))) marks.set(at, value);
    }
  };
  for (const kind of ["link", "struck"] as const) {
    for (const { areas, text } of annotations.filter((annotation) => annotation.kind === kind)) {
      const value = kind === "link" ? { kind, url: text } : STRUCK;
      for (const area of areas) for (const run of index.near(area)) mark(run, area, value);
    }
  }
  for (const line of lines) {
    const struck = index.near(line).filter((run) => isStruckBy(run, line));
    if (widthOf(line) === 0 || sumOf(struck, (run) => overlapX(run, line)) < MIN_STRUCK_SHARE * widthOf(line)) continue;
    for (const run of struck) {
      if (!isBehindLabel(line, run, shapes)) mark(run, { ...line, top: run.top, bottom: run.bottom }, STRUCK);
    }
  }
  return marks;
}

function isStruckBy(run: TextRun, line: Rect): boolean {
  const height = (run.baseline - middleY(line)) / run.size;
  const isLevelText = run.turn === 0 && !run.slanted && !run.unseen;
  const isLine = heightOf(line) < STRIKE.thickness * run.size && widthOf(line) > 0.9 * run.size;
  return isLevelText && isLine && height > STRIKE.low && height < STRIKE.high;
}

/** A level line that is no side of a box, and no stripe of a gradient. */
function isLoneLine(line: Shape, at: number, shapes: Shape[]): boolean {
  if (line.kind !== "rule" || widthOf(line) <= 3 * heightOf(line)) return false;
  const isPartner = (other: Shape): boolean =>
    other.order === line.order
      ? heightOf(other) > 3 * heightOf(line)
      : other.kind === "rule" && other.top !== line.top && overlapX(other, line) > 0.8 * widthOf(line);
  return ![shapes[at - 1], shapes[at + 1]].some(
    (other) => other && touches(other, line, ADJOINING) && isPartner(other),
  );
}

/** A diagram's label stands on a patch of its own, which hides the line that runs behind it. */
function isBehindLabel(line: Shape, run: TextRun, shapes: Shape[]): boolean {
  const after = ({ order }: Shape | TextRun): number => firstIndex(shapes, (shape) => shape.order > order);
  return shapes.slice(after(line), after(run)).some((patch) => patch.kind === "box" && holdsMiddle(patch, run));
}
