import { boundsOf, middleX } from "../../core/geometry.ts";
import { endsSentence, isCaption, isProse, type Line } from "../lines.ts";
import { ALIGNED, cellsOf, hasAmount, isNumberedTitle } from "./line-cells.ts";

export const MAX_HEAD_LINES = 10;
/** Section labels, such as "Assets", that may stand between a header and the first row. */
const MAX_LABEL_LINES = 3;
/** In font sizes. */
const MAX_GAP = 1.3;

/** How many of the lines over a table, counting up from the last, title its columns. */
export function countHeadLines(above: Line[], table: Line[]): number {
  const records = table.map(cellsOf).filter(({ length }) => length > 1);
  if (records.length === 0) return 0;
  const bounds = boundsOf(table);
  const labelsEnd = Math.min(...records.slice(0, 12).map(([label]) => label!.right));
  const valuesStart = Math.min(...records.slice(0, 12).map(([, value]) => value!.left));
  let isHeadless = records[0] !== cellsOf(table[0]!) || hasAmount(table[0]!);
  let below = table[0]!;
  let count = 0;
  for (const [at, line] of above.slice(-MAX_HEAD_LINES).reverse().entries()) {
    const { size } = line;
    const cells = cellsOf(line);
    const isNear = below.top - line.bottom < (isHeadless ? MAX_GAP : 1) * size && line.right < bounds.right + 2 * size;
    if (!isNear || isCaption(line) || isNumberedTitle(cells) || size > 1.15 * Math.max(below.size, table[0]!.size))
      break;
    const isTitle = cells.length === 1 && Math.abs(middleX(line) - middleX(bounds)) < size;
    const runsAcross =
      cells[0]!.left < labelsEnd && cells[0]!.right > valuesStart + (isProse(cells[0]!) ? 0 : 4 * size);
    const isItemText =
      cells.length === 1 &&
      records[0]!.length < 4 &&
      Math.abs(line.left - valuesStart) < ALIGNED * size &&
      (isProse(line) || endsSentence(line));
    if ((isTitle && !isHeadless) || runsAcross || isItemText || (hasAmount(line) && cells[0]!.left < labelsEnd)) break;
    if (!isTitle && cells.at(-1)!.left > labelsEnd && line.right > valuesStart) {
      count = at + 1;
      isHeadless = false;
    } else if (!isHeadless || at >= MAX_LABEL_LINES) break;
    below = line;
  }
  return count;
}
