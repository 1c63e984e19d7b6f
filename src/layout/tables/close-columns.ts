import { cluster, countOf, splitBefore } from "../../core/collections.ts";
import type { Word } from "../glyphs/words.ts";
import { LOWER_CASE_START } from "../text/patterns.ts";
import { ALIGNED, standsOff } from "./line-cells.ts";
import { pieceOf } from "./pieces.ts";
import type { TableLine } from "./table-line.ts";

const MIN_LINES = 3;

/** Wider than a space, and narrower than the usual gap between columns. */
interface Gap {
  before: Word;
  after: Word;
}

/** Columns may stand closer than most do. This cuts the pieces that run across such a gap. */
export function partCloseColumns(lines: TableLine[]): TableLine[] {
  const gaps: Gap[] = [];
  for (const line of lines) {
    for (const { words } of line) {
      for (let at = 1; at < words.length; at++)
        if (standsOff(words[at]!, words[at - 1]!)) gaps.push({ before: words[at - 1]!, after: words[at]! });
    }
  }
  if (gaps.length === 0) return lines;
  const stacks = cluster(gaps, ({ after }) => after.left, ALIGNED * gaps[0]!.after.size);
  const hasTypedSpaces = lines.some((line) => line.some(({ words }) => words[1]?.isAfterSpace));
  const cuts = [
    ...stacks.filter((stack) => isChannel(stack, lines)).flat(),
    ...(hasTypedSpaces ? gaps.filter(isUntyped) : []),
  ];
  if (cuts.length === 0) return lines;
  const starts = new Set(cuts.map(({ after }) => after));
  return lines.map((line) => line.flatMap(({ words }) => splitBefore(words, (word) => starts.has(word)).map(pieceOf)));
}

/** A change of font may take the place of a typed space. */
const isUntyped = ({ before, after }: Gap): boolean =>
  !after.isAfterSpace && after.run.font === before.run.font && !LOWER_CASE_START.test(after.text);

/** Several lines have a gap that ends in one place, and none has text there. */
function isChannel(stack: Gap[], lines: TableLine[]): boolean {
  const { left: x, size } = stack[0]!.after;
  // Lines that start alike have their spaces in the same places.
  const own = new Set(stack.map(({ before }) => before.text)).size;
  if (own === 1 && stack.length > 1) return false;
  const crossing = lines
    .values()
    .filter((line) => line.some(({ left, right }) => left < x - ALIGNED * size && right > x));
  if (!crossing.drop(stack.length).next().done) return false;
  return own + countOf(lines, (line) => line.some(({ left }) => Math.abs(left - x) < ALIGNED * size)) >= MIN_LINES;
}
