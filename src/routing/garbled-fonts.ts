import { countOf, splitBefore, sumOf } from "../core/collections.ts";
import { type Font, type Glyphs, type PageContent, type TextRun, UNKNOWN_GLYPH, WORD_GAP } from "../core/content.ts";
import { range } from "../core/ranges.ts";
import { hasRealWords, isNonsense } from "./plausibility.ts";

/** Characters enough to judge a font by. */
const SAMPLE = 200;
const MAX_UNKNOWN_SHARE = 0.3;
/** Garble matters from this share of a page, or this many characters. Less is a few symbols. */
const NOTABLE = { share: 0.2, count: 120 };
/** In font sizes: an unknown glyph this narrow, and repeated, is a leader's dot. */
const DOT_WIDTH = 0.35;
const MAX_INLINE_GLYPHS = 8;
/** Characters in a row, on average. */
const MAX_SUPPLEMENT = 2.5;

interface Sample {
  chars: string[];
  guessed: number;
  /** How often the text turns to this font, or for italics starts afresh in it. */
  stretches: number;
}

/** Blanks the text of fonts whose characters are nonsense, and returns its runs. A little is only marked as unknown. */
export function withholdGarbledText({ glyphs, runs }: PageContent): TextRun[] {
  const textIn = (font: Font): string =>
    runs.flatMap((run) => (run.font === font ? spellRun(run, glyphs) : [])).join(" ");
  const fonts = new Set(
    [...sampleFonts(runs, glyphs)].flatMap(([font, sample]) => (isGarbled(sample, font, textIn) ? [font] : [])),
  );
  if (fonts.size === 0) return [];
  const garbled = runs.filter(({ font }) => fonts.has(font));
  const all = sumOf(runs, ({ from, to }) => to - from);
  const lost = sumOf(garbled, (run) => addChars(run, glyphs, []).length);
  const isNotable = lost >= NOTABLE.count || lost >= NOTABLE.share * all;
  for (const stretch of splitBefore(garbled, (run, previous) => run.from !== previous.to)) {
    const [from, to] = [stretch[0]!.from, stretch.at(-1)!.to];
    // A sentence must not close up over a symbol that it has lost.
    const isInline = to - from <= MAX_INLINE_GLYPHS && lost < all / 2;
    for (let at = from; at < to; at++) {
      if (glyphs.texts[at]!.trim()) glyphs.texts[at] = isInline || !isNotable ? UNKNOWN_GLYPH : "";
    }
  }
  return isNotable ? garbled : [];
}

/** TeX paints no spaces, so only their gaps part its words. */
function spellRun({ from, to, size }: TextRun, { texts, starts, ends }: Glyphs): string {
  const isApart = (at: number): boolean => at > from && starts[at]! - ends[at - 1]! > WORD_GAP * size;
  return range(from, to - 1)
    .map((at) => (isApart(at) ? ` ${texts[at]}` : texts[at]))
    .join("");
}

function sampleFonts(runs: TextRun[], glyphs: Glyphs): Map<Font, Sample> {
  const samples = new Map<Font, Sample>();
  runs.forEach((run, at) => {
    const sample = samples.getOrInsertComputed(run.font, () => ({ chars: [], guessed: 0, stretches: 0 }));
    if (sample.chars.length >= SAMPLE) return;
    addChars(run, glyphs, sample.chars);
    sample.guessed += run.guessed;
    if (run.font.italic || run.font !== runs[at - 1]?.font) sample.stretches++;
  });
  return samples;
}

function addChars({ from, to, size }: TextRun, { texts, starts, ends }: Glyphs, chars: string[]): string[] {
  const isDot = (at: number): boolean => texts[at] === UNKNOWN_GLYPH && ends[at]! - starts[at]! < DOT_WIDTH * size;
  for (let at = from; at < to; at++) {
    const text = texts[at]!;
    // A blank to fill in, or a typed rule, says nothing of its font.
    const isRepeat = text === texts[at - 1] && text === texts[at + 1] && text !== UNKNOWN_GLYPH;
    const isLeader = isDot(at) && (isDot(at - 1) || isDot(at + 1));
    if (text !== "" && text !== " " && !isRepeat && !isLeader) chars.push(text);
  }
  return chars;
}

function isGarbled({ chars, guessed, stretches }: Sample, font: Font, textIn: (font: Font) => string): boolean {
  // Variables, accented letters and the signs in code may come one by one in their own font, and fit no language.
  if (guessed === 0 && chars.length < MAX_SUPPLEMENT * stretches) return false;
  if (countOf(chars, (char) => char === UNKNOWN_GLYPH) > MAX_UNKNOWN_SHARE * chars.length) return true;
  const isUnlikely = (some: string[]): boolean =>
    isNonsense(some.slice(0, SAMPLE), guessed > chars.length / 2, font.monospace);
  if (!isUnlikely(chars)) return false;
  const text = textIn(font);
  const passesWithoutRepeats = (parts: string[]): boolean =>
    guessed === 0 && !isUnlikely([...[...new Set(parts)].join("")]);
  // The prefix of a library's names, said over and over, fits no language either.
  const isPrefixed = font.monospace && text.includes("_") && passesWithoutRepeats(text.toLowerCase().split(/[\s_]+/));
  // A few acronyms may fit a shifted code by chance, and saying them again adds nothing to that.
  const isRepeated = passesWithoutRepeats(text.split(/\s+/));
  return !isPrefixed && !isRepeated && !hasRealWords(text);
}
