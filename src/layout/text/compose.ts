import type { Mark, RichText } from "../../core/blocks.ts";
import { shareOf } from "../../core/collections.ts";
import { hasRightToLeft } from "../../core/text.ts";
import type { Frame } from "../frame.ts";
import type { GlyphMark } from "../glyphs/marks.ts";
import { isFieldValue, type Word } from "../glyphs/words.ts";
import type { Line } from "../lines.ts";
import { toLogicalOrder } from "./bidi.ts";
import { findJoint } from "./line-ends.ts";
import { writeScripts } from "./scripts.ts";
import { findSpaces } from "./spacing.ts";

/** A stretch of a line's text: a space, a word, or one glyph of a word. */
export interface Token {
  text: string;
  word: Word | undefined;
  glyph: number | undefined;
}

/** Text with no spaces is one word, however long. */
const MAX_WORD_CHARS = 200;

const RIGHT_TO_LEFT_SHARE = { withPage: 0.15, againstPage: 0.6 };

const SPACE: Token = { text: " ", word: undefined, glyph: undefined };
const COLON: Token = { ...SPACE, text: ": " };

/** A paragraph runs as its page does, unless far more of its own words run the other way. */
export function runsRightToLeft(lines: Line[], { hasRightToLeft: isBidi, isMirrored }: Frame): boolean {
  if (!isBidi) return false;
  const words = lines.flatMap((line) => line.words).filter(({ text }) => /\p{L}/u.test(text));
  const share = shareOf(words, ({ text }) => hasRightToLeft(text));
  return share > (isMirrored ? RIGHT_TO_LEFT_SHARE.withPage : RIGHT_TO_LEFT_SHARE.againstPage);
}

/** A line in the order of reading. */
export function tokensOf(line: Line, frame: Frame, isRightToLeft: boolean): Token[] {
  const words = frame.isMirrored ? line.words.toReversed() : line.words;
  const spaces = findSpaces(words);
  const isBidi = frame.hasRightToLeft && words.some(({ text }) => hasRightToLeft(text));
  const texts = isBidi ? undefined : writeScripts(words);
  const tokens: Token[] = [];
  words.forEach((word, at) => {
    if (spaces[at]) tokens.push(word.isAnswer && /[^:：?]$/.test(words[at - 1]!.text) ? COLON : SPACE);
    if (texts || isFieldValue(word)) tokens.push({ text: texts?.[at] ?? word.text, word, glyph: undefined });
    else {
      for (let glyph = word.from; glyph < word.to; glyph++) {
        const text = frame.glyphs.texts[glyph]!;
        if (text) tokens.push({ text, word, glyph });
      }
    }
  });
  return isBidi ? toLogicalOrder(tokens, isRightToLeft) : tokens;
}

/** Joins lines into one text. */
export function composeText(lines: Line[], frame: Frame): RichText {
  const marks: Mark[] = [];
  const parts: string[] = [];
  let length = 0;
  let open: GlyphMark | undefined;
  const isRightToLeft = runsRightToLeft(lines, frame);
  for (const [at, line] of lines.entries()) {
    const tokens = tokensOf(line, frame, isRightToLeft);
    if (at > 0) {
      const joint = findJoint(lastWordOf(parts), tokens[0]!.text, lines, at, frame.vocabulary);
      const end = parts.pop()!;
      const joined = joint === "drop hyphen" ? end.slice(0, -1) : joint === "add space" ? `${end} ` : end;
      parts.push(joined);
      length += joined.length - end.length;
    }
    for (const { text, word } of tokens) {
      const mark = word ? word.mark : open;
      if (word && mark) {
        if (mark.kind !== open?.kind || mark.url !== open.url) marks.push({ start: length, end: length, ...mark });
        marks.at(-1)!.end = length + text.length;
      }
      open = mark;
      parts.push(text);
      length += text.length;
    }
  }
  const text = parts.join("");
  for (const mark of marks) mark.end = Math.min(mark.end, text.length);
  return marks.length > 0 ? { text, marks } : { text };
}

/** What stands after the last space. */
function lastWordOf(parts: string[]): string {
  let word = parts.at(-1)!;
  for (let at = parts.length - 2; at >= 0 && word.length < MAX_WORD_CHARS && !parts[at]!.endsWith(" "); at--)
    word = parts[at] + word;
  return word;
}
