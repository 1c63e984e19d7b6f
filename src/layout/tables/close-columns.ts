import { cluster, countOf, splitBefore } from "../../core/collections.ts";
import type { Word } from "../glyphs/words.ts";
import { CURRENCY, LIST_MARKER } from "../text/patterns.ts";
import { CROWDED_GAP, pieceOf } from "./columns.ts";
import type { TableLine } from "./table-line.ts";

/** In font sizes. */
const FLUSH = 0.05;
const MIN_LINES = 3;

/**
 * Columns may stand closer than most do. They show by a gap wider than a space: one that several lines have in one
 * place and none runs across, or one that is not typed, in a table whose spaces are.
 */
export function partCloseColumns(lines: TableLine[]): TableLine[] {
  const candidates: Word[] = [];
  for (const line of lines) {
    for (const { words } of line) {
      for (let at = 1; at < words.length; at++) if (standsOff(words[at]!, words[at - 1]!)) candidates.push(words[at]!);
    }
  }
  if (candidates.length === 0) return lines;
  const aligned = cluster(candidates, ({ left }) => left, FLUSH * candidates[0]!.size).filter((words) =>
    startsColumn(words, lines),
  );
  const hasTypedSpaces = lines.some((line) => line.some(({ words }) => words[1]?.isAfterSpace));
  const starts = new Set([
    ...aligned.flat(),
    ...candidates.filter(({ isAfterSpace }) => hasTypedSpaces && !isAfterSpace),
  ]);
  if (starts.size === 0) return lines;
  return lines.map((line) => line.flatMap(({ words }) => splitBefore(words, (word) => starts.has(word)).map(pieceOf)));
}

const standsOff = (word: Word, previous: Word): boolean =>
  word.left - previous.right > CROWDED_GAP * word.size &&
  !word.run.font.monospace &&
  !word.run.unseen &&
  !LIST_MARKER.test(previous.text) &&
  !CURRENCY.test(previous.text);

function startsColumn(words: Word[], lines: TableLine[]): boolean {
  const [{ left: x, size }] = words as [Word];
  const crossing = countOf(lines, (line) => line.some(({ left, right }) => left < x - FLUSH * size && right > x));
  const flush = countOf(lines, (line) => line.some(({ left }) => Math.abs(left - x) < FLUSH * size));
  // Lines that say the same have their spaces in the same places.
  return crossing === words.length && new Set(words.map(({ text }) => text)).size + flush >= MIN_LINES;
}
