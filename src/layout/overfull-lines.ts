import { cluster } from "../core/collections.ts";
import { isProse, type Line } from "./lines.ts";

/** In font sizes. */
const OVERHANG = { least: 0.3, most: 8 };
const FLUSH = 0.05;
const MAX_INDENT = 2.5;
/** Of the spans painted just before and after a line, those that must end in one place. */
const NEIGHBOURS = { eachWay: 6, flush: 4 };

/**
 * A line that the typesetter could not break juts out of justified text, and may bridge the gutter. This ends such
 * spans, in place, where their column does. They must be in the order of painting.
 */
export function trimOverfullLines(spans: Line[]): void {
  spans.forEach((span, at) => {
    const limit = span.right - OVERHANG.least * span.size;
    if ((spans[at - 1]?.right ?? 0) > limit || (spans[at + 1]?.right ?? 0) > limit || !isProse(span)) return;
    const column = spans
      .slice(Math.max(0, at - NEIGHBOURS.eachWay), at + NEIGHBOURS.eachWay + 1)
      .filter((other) => other !== span && Math.abs(other.left - span.left) < MAX_INDENT * span.size && isProse(other));
    const flush = cluster(column, ({ right }) => right, FLUSH * span.size).findLast(
      ({ length }) => length >= NEIGHBOURS.flush,
    );
    const edge = flush?.at(-1)?.right ?? Infinity;
    if (edge < limit && span.right - edge < OVERHANG.most * span.size) span.right = edge;
  });
}
