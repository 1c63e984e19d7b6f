import { flatten, splitBefore } from "../core/collections.ts";
import { ASCENT, DESCENT } from "../core/content.ts";
import { heightOf, overlapX, overlapY, type Rect, widthOf } from "../core/geometry.ts";
import { isUnspaced } from "../core/text.ts";
import type { LineStyle } from "./blocks/style.ts";
import type { Word } from "./glyphs/words.ts";
import { FIGURE, readsAsCaption, SENTENCE_END, TABLE_CAPTION } from "./text/patterns.ts";

/** In font sizes. A wider gap may part columns or cells. A monospaced space is 0.6. */
export const SPAN_GAP = 0.75;
/** A line this much larger than the text around it is a title. */
export const TITLE_SCALE = 1.18;
const DROP_CAP_SCALE = 1.8;
const MAX_TEXT_OVER_CODE = 1.4;
/** Spaces may be painted between two lines. */
const MAX_SKIPPED_GLYPHS = 3;
const MAX_FIGURE_WORDS = 4;
const PRICE = /^\p{Sc}[^\p{L}]*$|^\(?\d+[.,]\d[^\p{L}]*$/u;

/** Words on one baseline: a whole line, or a span of one that has no wide gap. */
export interface Line extends Rect {
  words: Word[];
  /** The baseline and size of most of its text. */
  baseline: number;
  size: number;
  /** Its place in the order of painting. */
  order: number;
  /** Kept once they are found. */
  cells: Line[] | undefined;
  style: LineStyle | undefined;
  roughText: string | undefined;
  isFigure: boolean | undefined;
}

export function lineOf(words: Word[]): Line {
  let main = words[0]!;
  let { left, top, right, bottom } = main;
  // A running vote, weighted by width, finds the majority without counting.
  let lead = 0;
  for (const word of words) {
    left = Math.min(left, word.left);
    top = Math.min(top, word.top);
    right = Math.max(right, word.right);
    bottom = Math.max(bottom, word.bottom);
    lead += word.size === main.size ? word.right - word.left : word.left - word.right;
    if (lead < 0) {
      main = word;
      lead = -lead;
    }
  }
  const { baseline, size } = main.run.font.monospace ? (words.find((word) => surrounds(word, main)) ?? main) : main;
  const order = words[0]!.from;
  return {
    left,
    top,
    right,
    bottom,
    words,
    baseline,
    size,
    order,
    cells: undefined,
    style: undefined,
    roughText: undefined,
    isFigure: undefined,
  };
}

/** Code in a sentence is set a little smaller than its text, which gives the line its size however little there is of it. */
const surrounds = (text: Word, code: Word): boolean =>
  !text.run.font.monospace &&
  text.baseline === code.baseline &&
  text.size > code.size &&
  text.size < MAX_TEXT_OVER_CODE * code.size;

export const endsSentence = ({ words }: Line): boolean => SENTENCE_END.test(words.at(-1)!.text);

const isLevelWith = (a: Rect, b: Rect): boolean => overlapY(a, b) > 0.45 * Math.min(heightOf(a), heightOf(b));

/** Chains words that follow one another both on the page and in the order of painting. */
export function chainSpans(words: Word[]): Line[] {
  const spans: Line[] = [];
  for (let from = 0, to = 0; from < words.length; from = to) {
    let base = words[from]!;
    if (from + 1 < words.length) lowerDropCap(base, words[from + 1]!);
    let { left, right } = base;
    for (to = from + 1; to < words.length; to++) {
      const word = words[to]!;
      const gap = Math.max(left, word.left) - Math.min(right, word.right);
      const size = Math.min(word.size, base.size);
      if (gap > SPAN_GAP * size || gap < -2 * size || Math.max(word.size, base.size) > 2.5 * size) break;
      if (word.baseline !== base.baseline && !isLevelWith(base, word)) break;
      left = Math.min(left, word.left);
      right = Math.max(right, word.right);
      if (word.size > 0.9 * base.size) base = word;
    }
    spans.push(lineOf(words.slice(from, to)));
  }
  return spans;
}

/** Makes a large initial that hangs beside several lines a part of the first. */
function lowerDropCap(letter: Word, next: Word): void {
  if (letter.size < DROP_CAP_SCALE * next.size || !/^\p{Pi}?\p{Lu}$/u.test(letter.text)) return;
  const hangs = letter.baseline - next.baseline > 0.7 * next.size && next.baseline > letter.top;
  if (!hangs || Math.abs(next.left - letter.right) > 1.5 * next.size) return;
  const { size, baseline } = next;
  Object.assign(letter, { size, baseline, top: baseline - ASCENT * size, bottom: baseline + DESCENT * size });
  letter.right = next.left - (next.isAfterSpace && /[AI]/.test(letter.text) ? 0.3 * size : 0);
}

/** Joins the spans that stand level with one another, from the top down. */
export function joinLines(spans: Line[]): Line[] {
  let widest: Line | undefined;
  const startsLine = (span: Line, previous: Line, line: Line[]): boolean => {
    if (line.length === 1 || widthOf(previous) > widthOf(widest!)) widest = previous;
    if (span.baseline - line[0]!.baseline < 0.2 * span.size) return false;
    const isUnder = (other: Line): boolean =>
      overlapX(other, span) > span.size && span.baseline - other.baseline > 0.7 * Math.min(span.size, other.size);
    return !isLevelWith(bodyOf(widest!), bodyOf(span)) || line.some(isUnder);
  };
  return splitBefore(
    spans.toSorted((a, b) => a.baseline - b.baseline),
    startsLine,
  ).map(mergeSpans);
}

/** A line's box, without what its raised or outsize words add. */
export const bodyOf = ({ left, right, baseline, size }: Line): Rect => ({
  left,
  top: baseline - ASCENT * size,
  right,
  bottom: baseline + DESCENT * size,
});

function mergeSpans(spans: Line[]): Line {
  const [first] = spans as [Line];
  if (spans.length === 1 && first.words.every((word, at) => at === 0 || word.left > first.words[at - 1]!.right - 0.5)) {
    return first;
  }
  const words = flatten(spans.map((span) => span.words)).sort((a, b) => inkLeftOf(a) - inkLeftOf(b));
  return lineOf(words.filter((word, at) => at === 0 || !isRestrike(word, words[at - 1]!)));
}

/** A full-width bracket is blank on its left half, which tight setting lays over the sign before it. */
const inkLeftOf = ({ left, size, text }: Word): number => left + ("「『（【〈《〔".includes(text[0]!) ? size / 2 : 0);

/** Text drawn again, slightly moved, for boldness or a shadow. */
const isRestrike = (word: Word, previous: Word): boolean =>
  word.left - previous.left < Math.min(0.2 * word.size, widthOf(word) / 2) && word.text === previous.text;

/** Cuts a line at its gaps of more than `gap` font sizes. */
export const splitAtGaps = (line: Line, gap: number): Line[] =>
  splitBefore(line.words, (word, previous) => word.left - previous.right > gap * line.size).map(lineOf);

/** Words are told by spaces, or by pairs of characters where a script has none. */
export function countWords({ words }: Line): number {
  let count = 0;
  for (const { text } of words) count += isUnspaced(text) ? text.length / 2 : 1;
  return count;
}

/** Long enough to be running text rather than a label or a value. */
export const isProse = (span: Line): boolean => widthOf(span) > 9 * span.size && countWords(span) >= 4;

export function isPaintedNext(line: Line, previous: Line): boolean {
  const skipped = line.order - previous.words.at(-1)!.to;
  return skipped >= 0 && skipped <= MAX_SKIPPED_GLYPHS;
}

/** Plots are often drawn with rings and squares from a font. */
export const isOnlyMarkers = ({ words }: Line): boolean => words.every(({ text }) => /^[■-◿]+$/.test(text));

export const endsWithColon = ({ words }: Line): boolean => /[:：]$/.test(words.at(-1)!.text);

/** A line's words with a space between each two, for tests that need no more. */
export function roughTextOf(line: Line): string {
  const { words } = line;
  line.roughText ??= words.length === 1 ? words[0]!.text : words.map(({ text }) => text).join(" ");
  return line.roughText;
}

/** An amount, a share or a count, with its signs. */
export function isFigure(line: Line): boolean {
  line.isFigure ??= line.words.length <= MAX_FIGURE_WORDS && FIGURE.test(roughTextOf(line));
  return line.isFigure;
}

/** Money or a decimal. A bare number might be a page's or a list's. */
export const isPrice = (line: Line): boolean => isFigure(line) && PRICE.test(roughTextOf(line));

export const isTableCaption = (line: Line): boolean => TABLE_CAPTION.test(line.words[0]!.text) && isCaption(line);

/** Its first two words tell. */
export const isCaption = ({ words: [first, second] }: Line): boolean =>
  readsAsCaption(second ? `${first!.text} ${second.text}` : first!.text);
