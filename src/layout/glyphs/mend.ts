import { type Glyphs, type PageContent, type TextRun, UNKNOWN_GLYPH } from "../../core/content.ts";

const COMBINING_ACCENTS = new Map(
  [..."`´ˆ^˜~¯˘˙¨˚˝ˇ¸˛\u20d7"].map((accent, index) => [
    accent,
    "\u0300\u0301\u0302\u0302\u0303\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0327\u0328\u20d7"[index]!,
  ]),
);
/** TeX draws these signs as two, and strikes one out by drawing a slash before it. */
const OVERSTRUCK = new Map(Object.entries({ "c©": "©", "©c": "©", "↦→": "↦", "↪→": "↪" }));
const NEGATION = "\u0338";

/** What a dot of a leader becomes: a space that is still counted. */
export const LEADER_DOT = "\t";
/** Fewer dots than this are an ellipsis. */
const MIN_LEADER_DOTS = 5;
/** In font sizes: the widest glyph that may be a dot, and the longest step from one dot to the next. */
const DOT = { width: 0.35, step: 1.6 };
/** A glyph drawn again within this share of its width is there for boldness. */
const RESTRIKE = 0.25;
/** In font sizes. */
const MAX_KERNING = 0.14;

/** Undoes typesetters' tricks, in place: accents drawn apart, glyphs struck twice, and dot leaders. */
export function mendGlyphs({ glyphs, runs }: PageContent): void {
  const mender = new Mender(glyphs);
  for (const run of runs) mender.mend(run);
  mender.endDots();
}

class Mender {
  private readonly glyphs: Glyphs;
  private dots: number[] = [];
  private dotCount = 0;
  /** The last inked glyph on this baseline, or -1. */
  private previous = -1;
  private baseline = NaN;

  constructor(glyphs: Glyphs) {
    this.glyphs = glyphs;
  }

  mend({ from, to, size, baseline }: TextRun): void {
    const { texts, starts, ends } = this.glyphs;
    if (Math.abs(baseline - this.baseline) > 0.1 * size) {
      this.previous = -1;
      this.endDots();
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
      if (!isPlain) this.mendSign(at, step / size, width / size);
      else if (this.dotCount > 0) this.endDots();
      this.previous = at;
    }
  }

  endDots(): void {
    if (this.dotCount === 0) return;
    if (this.dotCount >= MIN_LEADER_DOTS) for (const at of this.dots) this.glyphs.texts[at] = LEADER_DOT;
    this.dots = [];
    this.dotCount = 0;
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

  /** `step` and `width` are in font sizes. */
  private mendSign(at: number, step: number, width: number): void {
    const text = this.glyphs.texts[at]!;
    const count = countDots(text, width);
    if (count === 0 || step > DOT.step) this.endDots();
    if (count > 0) this.dots.push(at);
    else if (COMBINING_ACCENTS.has(text)) composeAccent(this.glyphs, at);
    this.dotCount += count;
  }
}

function countDots(text: string, width: number): number {
  if (text === "…") return 2;
  return text === "." || text === "·" || (text === UNKNOWN_GLYPH && width < DOT.width) ? 1 : 0;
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
