import type { Glyphs, PageContent, TextRun } from "../../core/content.ts";
import { Leaders } from "./leaders.ts";

const COMBINING_ACCENTS = new Map(
  [..."`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛\u20d7"].map((accent, index) => [
    accent,
    "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u20d7"[index]!,
  ]),
);
/** TeX draws these signs as two, and strikes one out by drawing a slash before it. */
const OVERSTRUCK = new Map(Object.entries({ "c©": "©", "©c": "©", "↦→": "↦", "↪→": "↪" }));
const NEGATION = "\u0338";

/** A glyph drawn again within this share of its width is there for boldness. */
const RESTRIKE = 0.25;
/** In font sizes. */
const MAX_KERNING = 0.14;

/** Undoes typesetters' tricks, in place: accents drawn apart, glyphs struck twice, and dot leaders. */
export function mendGlyphs({ glyphs, runs }: PageContent): void {
  const mender = new Mender(glyphs);
  for (const run of runs) mender.mend(run);
  mender.leaders.finish();
}

class Mender {
  readonly leaders: Leaders;
  private readonly glyphs: Glyphs;
  /** The last inked glyph on this baseline, or -1. */
  private previous = -1;
  private baseline = NaN;

  constructor(glyphs: Glyphs) {
    this.glyphs = glyphs;
    this.leaders = new Leaders(glyphs);
  }

  mend({ from, to, size, baseline }: TextRun): void {
    const { texts, starts, ends } = this.glyphs;
    if (Math.abs(baseline - this.baseline) > 0.1 * size) {
      this.previous = -1;
      this.leaders.end();
    }
    this.baseline = baseline;
    for (let at = from; at < to; at++) {
      const text = texts[at]!;
      const code = text.length > 0 ? text.charCodeAt(0) : 0;
      if (code <= 0x20) continue;
      const { previous } = this;
      const width = ends[at]! - starts[at]!;
      const step = previous < 0 ? Infinity : Math.abs(starts[at]! - starts[previous]!);
      const isInPlace = step < RESTRIKE * width;
      const overlaps = isInPlace || (step < width && ends[previous]! - starts[at]! > MAX_KERNING * size);
      if (overlaps && this.dropOverstrike(at, isInPlace)) continue;
      const isPlain = code < 0x7e && code !== 0x2e && code !== 0x5e && code !== 0x60;
      if (isPlain) this.leaders.end();
      else if (!this.leaders.add(at, previous, size) && COMBINING_ACCENTS.has(text)) composeAccent(this.glyphs, at);
      this.previous = at;
    }
  }

  /** For a glyph that overlaps the one before it. Says whether it is gone. */
  private dropOverstrike(at: number, isInPlace: boolean): boolean {
    const { texts } = this.glyphs;
    const [under, over] = [texts[this.previous], texts[at]];
    const joined =
      OVERSTRUCK.get(`${under}${over}`) ?? (under === NEGATION ? `${over}${under}`.normalize() : undefined);
    if (joined) {
      texts[this.previous] = "";
      texts[at] = joined;
    }
    const isDropped = isInPlace && under === over;
    if (isDropped) texts[at] = "";
    return isDropped;
  }
}

function composeAccent({ texts, starts, ends }: Glyphs, at: number): void {
  const middle = (starts[at]! + ends[at]!) / 2;
  const base = [at + 1, at - 1].find(
    (near) => /^\p{L}/u.test(texts[near] ?? "") && middle > starts[near]! && middle < ends[near]!,
  );
  if (base === undefined) return;
  texts[base] = (texts[base]!.replace("ı", "i") + COMBINING_ACCENTS.get(texts[at]!)).normalize();
  texts[at] = "";
}
