import type { PageContent, Shape, TextRun } from "../../core/content.ts";
import { heightOf, middleY, overlapX, widthOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";

/** In font sizes. */
const UNDERSCORE = { narrowest: 0.2, widest: 0.6, thickness: 0.07, drift: 0.06, gap: 0.2 };
/** In points. */
const MAX_WIDTH = 12;
/** A page with more short strokes is a drawing. */
const MAX_STROKES = 2_000;

/** TeX draws an underscore as a rule. This adds it to the glyph before it, or else to the one after. */
export function readDrawnUnderscores({ glyphs: { texts, starts, ends }, runs, shapes }: PageContent): void {
  const strokes = shapes.filter(
    (shape) => shape.kind === "rule" && widthOf(shape) < MAX_WIDTH && widthOf(shape) > 3 * heightOf(shape),
  );
  if (strokes.length === 0 || strokes.length > MAX_STROKES) return;
  const index = new RectIndex(runs);
  for (const stroke of strokes.sort((a, b) => a.left - b.left)) {
    const near = index.near(stroke, MAX_WIDTH).filter((run) => mayUnderscore(stroke, run));
    const gap = UNDERSCORE.gap * (near[0]?.size ?? 0);
    const inked = near.flatMap(({ from, to }) => (texts[from]!.trim() ? [from, to - 1] : []));
    const isUnderText = near.some((run) => overlapX(run, stroke) > widthOf(stroke) / 4);
    const before = inked.find((at) => Math.abs(stroke.left - ends[at]!) < gap);
    const after = inked.find((at) => Math.abs(starts[at]! - stroke.right) < gap);
    if (isUnderText || (before ?? after) === undefined) continue;
    if (before === undefined) {
      texts[after!] = `_${texts[after!]}`;
      starts[after!] = stroke.left;
    } else {
      texts[before] += "_";
      ends[before] = stroke.right;
    }
  }
}

function mayUnderscore(stroke: Shape, { size, baseline, turn, slanted }: TextRun): boolean {
  const width = widthOf(stroke) / size;
  const isOnBaseline = turn === 0 && !slanted && Math.abs(middleY(stroke) - baseline) < UNDERSCORE.drift * size;
  return (
    isOnBaseline &&
    width > UNDERSCORE.narrowest &&
    width < UNDERSCORE.widest &&
    heightOf(stroke) < UNDERSCORE.thickness * size
  );
}
