import { ASCENT, DESCENT, type Glyphs, type TextRun, WORD_GAP } from "../../core/content.ts";
import type { Rect } from "../../core/geometry.ts";
import { LEADER_DOT } from "./leaders.ts";
import type { GlyphMark } from "./marks.ts";

/** In font sizes. */
const CELL_PADDING = 0.3;

/** Glyphs of one style that touch, as seen from the turn of their text. */
export interface Word extends Rect {
  text: string;
  baseline: number;
  size: number;
  /** The run that it starts in, for its font and its place in the order of painting. */
  run: TextRun;
  /** Its glyphs are those from this index up to `to`. A form field's value has none. */
  from: number;
  to: number;
  /** The file has a space character before it. */
  isAfterSpace: boolean;
  /** How many dots of a leader come before it. */
  leader: number;
  mark: GlyphMark | undefined;
  /** A bullet is drawn before it. */
  hasBullet: boolean;
  /** A field's value, moved to follow the label that stands over or under it. */
  isAnswer: boolean;
  /** The same for all words of one row of a table, where the order of painting shows its rows; else 0. */
  paintedRow: number;
  /** It stands in for a whole span of text that runs another way. */
  isSideways: boolean;
}

export const isFieldValue = ({ from, to }: Word): boolean => from === to;

/** A word of one glyph. All words are made here, since code that meets only one shape of object is faster. */
export const wordAt = (run: TextRun, at: number, text: string, left: number, right: number): Word => ({
  left,
  top: run.baseline - ASCENT * run.size,
  right,
  bottom: run.baseline + DESCENT * run.size,
  text,
  baseline: run.baseline,
  size: run.size,
  run,
  from: at,
  to: at + 1,
  isAfterSpace: false,
  leader: 0,
  mark: undefined,
  hasBullet: false,
  isAnswer: false,
  paintedRow: 0,
  isSideways: false,
});

/** Words in the order of painting. */
export function readWords(runs: TextRun[], { texts, starts, ends }: Glyphs, marks: Map<number, GlyphMark>): Word[] {
  const words: Word[] = [];
  const hasMarks = marks.size > 0;
  let word: Word | undefined;
  let isAfterSpace = false;
  let leader = 0;
  let lastStart = 0;
  let baseline = 0;
  for (const run of runs) {
    const { size } = run;
    if (word && !continues(run, word)) word = undefined;
    if (Math.abs(run.baseline - baseline) > size / 2) leader = 0;
    baseline = run.baseline;
    for (let at = run.from; at < run.to; at++) {
      const text = texts[at]!;
      if (text === "") continue;
      if (text === " " || text === LEADER_DOT) {
        if (text === LEADER_DOT) leader++;
        isAfterSpace = true;
        word = undefined;
        continue;
      }
      const left = starts[at]!;
      const right = ends[at]!;
      const mark = hasMarks ? marks.get(at) : undefined;
      // A vowel sign or accent has no width, and may be drawn back over its letter.
      const earliest = right > left ? lastStart : lastStart - size;
      if (word && left >= earliest && left - word.right < WORD_GAP * size && mark === word.mark) {
        word.text += text;
        word.to = at + 1;
        if (right > word.right) word.right = right;
      } else {
        word = wordAt(run, at, text, left, right);
        word.isAfterSpace = isAfterSpace;
        word.leader = leader;
        word.mark = mark;
        words.push(word);
        leader = 0;
        isAfterSpace = false;
      }
      if (right > left) lastStart = left;
    }
  }
  return words;
}

export const startsNextCell = (run: TextRun, { run: { cellEnd } }: Word): boolean =>
  run.left >= cellEnd && run.left < cellEnd + CELL_PADDING * run.size;

const continues = (run: TextRun, word: Word): boolean =>
  !startsNextCell(run, word) &&
  run.font === word.run.font &&
  Math.abs(run.size - word.size) < 0.02 * run.size &&
  Math.abs(run.baseline - word.baseline) < 0.1 * run.size;
