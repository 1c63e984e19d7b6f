import { median } from "../../core/collections.ts";
import type { Glyphs, PageContent, TextRun } from "../../core/content.ts";
import { isUnspaced } from "../../core/text.ts";

/** In font sizes. Less parts no letters, and more parts them all, which `findSpaces` undoes. */
const TRACKING = { least: 0.05, most: 0.25 };
const MIN_PAIRS = 4;
/** Kerning closes a few pairs. */
const MAX_CLOSED_PAIRS = 2;
const SAMPLE_GLYPHS = 16;

/** Letters set slightly apart would break into words at random, as kerning has it. This widens them until they touch. */
export function widenTrackedGlyphs({ glyphs, runs }: PageContent): void {
  for (const run of runs) {
    const tracking = run.to - run.from > MIN_PAIRS && !run.unseen ? measureTracking(glyphs, run) : 0;
    if (tracking > 0) for (let at = run.from; at < run.to - 1; at++) glyphs.ends[at]! += tracking;
  }
}

/** In points; 0 for ordinary text. */
function measureTracking({ texts, starts, ends }: Glyphs, { from, to, size, font }: TextRun): number {
  const gaps: number[] = [];
  let closed = 0;
  for (let at = from + 1; at < Math.min(to, from + SAMPLE_GLYPHS); at++) {
    if (texts[at]! <= " " || texts[at - 1]! <= " ") continue;
    const gap = starts[at]! - ends[at - 1]!;
    if (gap < TRACKING.least * size && ++closed > MAX_CLOSED_PAIRS) return 0;
    gaps.push(gap);
  }
  if (gaps.length < MIN_PAIRS + closed) return 0;
  const usual = median(gaps);
  const isTracked = usual > TRACKING.least * size && usual < TRACKING.most * size;
  if (!isTracked || font.italic || isUnspaced(texts[from]!)) return 0;
  return /\p{L}{3}/u.test(texts.slice(from, from + SAMPLE_GLYPHS).join("")) ? usual : 0;
}
