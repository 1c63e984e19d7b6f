import { overlapX, widthOf } from "../../core/geometry.ts";
import { isWrapped, readsOn } from "../blocks/cues.ts";
import { isPaintedNext, isProse, type Line } from "../lines.ts";
import { type Item, isSpan } from "./item.ts";

/** In body font sizes. */
const DISPLAY_SCALE = 1.5;
/** In font sizes: from one line of a paragraph to the next. */
const MAX_LEADING = 1.6;

interface Region {
  items: Item[];
  spans: Line[];
  /** Its highest and lowest span. */
  start: Line | undefined;
  end: Line | undefined;
}

/** Cuts follow blank paper, and text flows around pictures and boxes. This mends the regions by the order of painting. */
export function followFlow(parts: Item[][], size: number): Item[][] {
  if (parts.length < 2) return parts;
  const regions = joinContinued(parts.map(toRegion), size);
  const texts = regions.filter(({ spans }) => isWrapped(spans));
  texts.forEach((rest, at) => {
    const source = texts.slice(at + 1).find((later) => runsOnInto(later, rest));
    if (source) regions.splice(regions.indexOf(source), 0, ...regions.splice(regions.indexOf(rest), 1));
  });
  return regions.map(({ items }) => items);
}

function toRegion(items: Item[]): Region {
  const spans = items.filter(isSpan);
  let [start, end] = [spans[0], spans[0]];
  for (const span of spans) {
    if (span.baseline < start!.baseline) start = span;
    if (span.baseline >= end!.baseline) end = span;
  }
  return { items, spans, start, end };
}

function joinContinued(regions: Region[], size: number): Region[] {
  const joined: Region[] = [];
  for (const region of regions) {
    const at = joined.findLastIndex((earlier) => flowsDownInto(earlier, region, size));
    if (at < 0) joined.push(region);
    else joined[at] = { ...toRegion([...joined[at]!.items, ...region.items]), end: region.end };
  }
  return joined;
}

function flowsDownInto(upper: Region, lower: Region, size: number): boolean {
  const [{ end }, { start }] = [upper, lower];
  if (!end || !start || !isPaintedNext(start, end)) return false;
  const step = (start.baseline - end.baseline) / end.size;
  const isFlush = Math.abs(start.left - end.left) < end.size / 2;
  const isUnder =
    step > 0.8 && step < (isFlush ? 3 : 2) && overlapX(end, start) > 0.5 * Math.min(widthOf(end), widthOf(start));
  if (!isUnder || isProse(end) || isProse(start)) return isUnder;
  const isNarrowText = isFlush && step < MAX_LEADING && isWrapped([...upper.spans, ...lower.spans]);
  return end.size === start.size && (end.size > DISPLAY_SCALE * size || isNarrowText);
}

/** A sentence of one column goes on at the top of the next. A page's last column may be painted first, and leads nowhere. */
function runsOnInto({ spans }: Region, { start }: Region): boolean {
  const last = spans.find((span) => isPaintedNext(start!, span));
  return last?.size === start!.size && last.top > start!.bottom && last.right < start!.left && readsOn(start!, last);
}
