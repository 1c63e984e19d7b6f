import type { Mark, RichText } from "../../core/blocks.ts";
import { hasRightToLeft, isUnspaced } from "../../core/text.ts";
import type { Frame } from "../frame.ts";
import type { GlyphMark } from "../glyphs/marks.ts";
import { isFieldValue, type Word } from "../glyphs/words.ts";
import type { Line } from "../lines.ts";
import { toLogicalOrder } from "./bidi.ts";
import { writeScripts } from "./scripts.ts";
import { findSpaces } from "./spacing.ts";

/** A stretch of a line's text: a space, a word, or one glyph of a word. */
export interface Token {
  text: string;
  word: Word | undefined;
  glyph: number | undefined;
}

const SPACE: Token = { text: " ", word: undefined, glyph: undefined };
const COLON: Token = { ...SPACE, text: ": " };

/** A line in the order of reading. */
export function tokensOf(line: Line, frame: Frame): Token[] {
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
  return isBidi ? toLogicalOrder(tokens, frame.isMirrored) : tokens;
}

/** Joins lines into one text. */
export function composeText(lines: Line[], frame: Frame): RichText {
  const marks: Mark[] = [];
  const parts: string[] = [];
  let length = 0;
  let open: GlyphMark | undefined;
  for (const line of lines) {
    const tokens = tokensOf(line, frame);
    if (parts.length > 0) {
      const end = parts.pop()!;
      const isMidWord = breaksMidWord(line, end, lines);
      const joined = isMidWord ? end : joinAtLineEnd(end, parts.at(-1) ?? "", tokens[0]!.text, frame);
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

const HANGUL = /[가-힣]/;

/** Korean wraps inside words too. Where a file types the space at some line ends, it means none at the others. */
const breaksMidWord = ({ words: [first] }: Line, end: string, lines: Line[]): boolean =>
  !first!.isAfterSpace &&
  HANGUL.test(first!.text[0]!) &&
  HANGUL.test(end.at(-1)!) &&
  lines.some(({ words }, at) => at > 0 && words[0]!.isAfterSpace);

/** The last token of a line, with what must follow it before the next line begins. */
function joinAtLineEnd(end: string, before: string, next: string, { vocabulary }: Frame): string {
  const last = end.at(-1)!;
  const word = before.endsWith(" ") ? end : before + end;
  if (last === "-" && word.length > 1) {
    const join = /[/@]/.test(word) ? "keep hyphen" : vocabulary.join(word, next);
    return join === "drop hyphen" ? end.slice(0, -1) : join === "add space" ? `${end} ` : end;
  }
  const isTight =
    (word.length > 1 && "–—/".includes(last)) ||
    (last === "_" && word.includes("/")) ||
    isUnspaced(last) ||
    isUnspaced(next);
  return isTight ? end : `${end} `;
}
