import { countOf, flatten, splitBefore } from "../../core/collections.ts";
import { range } from "../../core/ranges.ts";
import { isFigure, isProse, type Line, TITLE_SCALE } from "../lines.ts";
import { findColumnBreak } from "./column-break.ts";
import { followFlow } from "./flow.ts";
import { findGutters, type Gutter, type Strip, toStrips } from "./gutters.ts";
import { type Item, isSpan } from "./item.ts";
import { partsTables } from "./side-tables.ts";

/** In body font sizes. */
const MIN_GUTTER = 0.6;
const MIN_SECTION_GAP = 0.7;
const TABLE_GAP = 1.5;
const MIN_FIGURES = 3;
/** These bound the cost on a page of scattered labels. */
const MAX_DEPTH = 24;
const MAX_TRIED_GUTTERS = 24;

/** Cuts a page into regions of one column each, in the order of reading. */
export function findRegions(items: Item[], size: number): Item[][] {
  return followFlow(cut(items, size, 0), size);
}

function cut(items: Item[], size: number, depth: number): Item[][] {
  if (items.length === 0) return [];
  const parts =
    items.length > 1 && depth <= MAX_DEPTH ? findParts(toStrips(items, size, MIN_GUTTER * size), size) : undefined;
  return parts?.flatMap((part) => cut(part, size, depth + 1)) ?? [items];
}

const itemsOf = (strips: Strip<Item>[], from: number, to?: number): Item[] =>
  flatten(strips.slice(from, to).map(({ items }) => items));

function sidesOf(strips: Strip<Item>[], { first, last, left }: Gutter): [Item[], Item[]] {
  const sides: [Item[], Item[]] = [[], []];
  for (const item of itemsOf(strips, first, last + 1)) sides[item.right <= left ? 0 : 1].push(item);
  return sides;
}

/** What lies above, left of, right of and below the tallest gutter that parts columns. */
function findParts(strips: Strip<Item>[], size: number): Item[][] | undefined {
  const heightOf = ({ first, last }: Gutter): number => strips[last]!.bottom - strips[first]!.top;
  const gutters = findGutters(strips, MIN_GUTTER * size).sort((a, b) => heightOf(b) - heightOf(a));
  const across: Gutter[] = [];
  for (const gutter of gutters.slice(0, MAX_TRIED_GUTTERS)) {
    const { first, last } = gutter;
    // Inside rows that are read across, a shorter channel is only an empty cell.
    const surrounds = (other: Gutter): boolean =>
      other.first <= first && other.last >= last && other.last - other.first > last - first + 1;
    if (across.some(surrounds)) continue;
    const [left, right] = sidesOf(strips, gutter);
    const rightSpans = right.filter(isSpan);
    const evidence = partsTables(left, right) ? "painted" : findColumnBreak(left.filter(isSpan), rightSpans);
    const proseEnd = countOf(rightSpans, isFigure) >= MIN_FIGURES ? findProseEnd(strips, gutter, size) : undefined;
    const section = proseEnd ?? (evidence === "painted" ? findSectionBreak(strips, gutter, size) : undefined);
    if (section) return [itemsOf(strips, 0, section), itemsOf(strips, section)];
    if (evidence) return [itemsOf(strips, 0, first), left, right, itemsOf(strips, last + 1)];
    across.push(gutter);
  }
  return undefined;
}

/** A gutter may run on by chance between the columns of a table. This finds the strip where the prose meets the table. */
function findProseEnd(strips: Strip<Item>[], gutter: Gutter, size: number): number | undefined {
  const isApart = (at: number): boolean => strips[at]!.top - strips[at - 1]!.bottom > TABLE_GAP * size;
  const stretches = splitBefore(range(gutter.first, gutter.last), isApart);
  if (stretches.length < 2) return undefined;
  const kinds = stretches.map((stretch) => {
    const sides = sidesOf(strips, { ...gutter, first: stretch[0]!, last: stretch.at(-1)! });
    const [left, right] = sides.map((side) => side.filter(isSpan)) as [Line[], Line[]];
    if (findColumnBreak(left, right))
      return left.some(isProse) && right.some(isProse) && Math.min(left.length, right.length) > 1 ? "prose" : "other";
    return countOf(right, isFigure) >= Math.max(MIN_FIGURES, right.length / 2) ? "figures" : "other";
  });
  const [prose, figures] = [kinds.indexOf("prose"), kinds.indexOf("figures")];
  return prose < 0 || figures < 0 ? undefined : stretches[prose < figures ? prose + 1 : prose]![0];
}

/** A figure's labels may be painted at any time, so only text and tables tell. */
function paintedAt(item: Item): number {
  if (isSpan(item)) return item.order;
  return ("drafts" in item ? item.drafts[0]!.lines[0]?.order : undefined) ?? Infinity;
}

/** The strip at which columns start afresh: all above it, on the far side too, was painted before all below. */
function findSectionBreak(strips: Strip<Item>[], { first, last, left }: Gutter, size: number): number | undefined {
  const earliestFrom: number[] = [];
  let earliest = Infinity;
  for (let at = last; at >= first; at--) {
    for (const item of strips[at]!.items) earliest = Math.min(earliest, paintedAt(item));
    earliestFrom[at - first] = earliest;
  }
  let latest = -Infinity;
  let hasCrossed = false;
  for (let at = first + 1; at <= last; at++) {
    const above = strips[at - 1]!;
    const spans = above.items.filter(isSpan);
    // Browsers paint floats, and slides their boxes, before the title that stands alone over them.
    if (above.items.length === 1 && spans[0] && spans[0].size > TITLE_SCALE * size && spans[0].right <= left) continue;
    for (const span of spans) {
      latest = Math.max(latest, span.order);
      hasCrossed ||= span.right > left;
    }
    const next = earliestFrom[at - first]!;
    if (hasCrossed && latest < next && next < Infinity && strips[at]!.top - above.bottom > MIN_SECTION_GAP * size)
      return at;
  }
  return undefined;
}
