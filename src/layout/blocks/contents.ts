import type { RichText } from "../../core/blocks.ts";
import { countOf, shareOf } from "../../core/collections.ts";
import type { Draft } from "../draft.ts";
import { type Line, roughTextOf } from "../lines.ts";
import { cellsOf } from "../tables/line-cells.ts";

const PAGE_NUMBER = /^(?:\d{1,4}|[ivxl]{1,7})$/i;
const MIN_ENTRIES = 3;
/** A leader fills its line to this length at most. */
const LINE_CHARS = 110;
const MIN_DOTS = 3;

/** Whether rows of cells are titles, perhaps numbered, each with a page number no lower than the one before. */
export function isContents(rows: Line[][]): boolean {
  const isTitled = (row: Line[]): boolean => row.length === 2 || (row.length === 3 && row[0]!.words.length <= 2);
  const pages = rows.map((row) => roughTextOf(row.at(-1)!)).filter((text) => PAGE_NUMBER.test(text));
  const numbers = pages.map(Number).filter(Number.isFinite);
  const rising = countOf(numbers.slice(1), (number, at) => number >= numbers[at]!);
  return (
    shareOf(rows, isTitled) > 0.9 &&
    pages.length >= Math.max(MIN_ENTRIES, 0.8 * rows.length) &&
    rising >= 0.9 * (numbers.length - 1) &&
    shareOf(rows, (row) => /\p{L}{3}|\p{Lo}{2}/u.test(roughTextOf(row.at(-2)!))) > 0.8
  );
}

export const endsWithPageNumber = ({ words }: Line): boolean =>
  words.length > 1 && words.at(-1)!.leader > 0 && PAGE_NUMBER.test(words.at(-1)!.text);

/** Outside a table, only its leader tells a page number or an amount from a number that ends its label. */
export function restoreLeader(entry: RichText, line: Line): RichText {
  const { text, leader } = line.words.at(-1)!;
  const isAfterNumber = leader > 0 && /\d$/.test(line.words.at(-2)?.text ?? "");
  if (!(isAfterNumber || endsWithPageNumber(line)) || !entry.text.endsWith(` ${text}`)) return entry;
  const dots = ".".repeat(Math.min(leader, Math.max(MIN_DOTS, LINE_CHARS - entry.text.length)));
  return { ...entry, text: `${entry.text.slice(0, -text.length)}${dots} ${text}` };
}

/** The parts of a contents page name headings elsewhere, and are none themselves. */
export function demoteContentsHeadings(drafts: Draft[]): Draft[] {
  const isEntry = (draft: Draft | undefined): boolean => {
    const line = draft && draft.block.kind !== "table" ? draft.lines.at(-1) : undefined;
    return (
      line !== undefined &&
      (endsWithPageNumber(line) || (cellsOf(line).length > 1 && PAGE_NUMBER.test(roughTextOf(cellsOf(line).at(-1)!))))
    );
  };
  return drafts.map((draft, at) => {
    const { kind, text, marks } = draft.block;
    const isPart = kind === "heading" && isEntry(drafts[at - 1]) && isEntry(drafts[at + 1]);
    return isPart ? { ...draft, block: { kind: "paragraph", text, marks } } : draft;
  });
}
