import type { Cell, Heading, Table } from "../core/blocks.ts";
import { commonest, shareOf, sumOf } from "../core/collections.ts";
import type { Page } from "../core/page.ts";
import { formsOf, isContent, standsAmidText, takeRunningLines } from "./running-lines.ts";
import { FIGURE, SECTION_NUMBER, YEAR } from "./text/patterns.ts";

const MAX_LEVEL = 6;
/** As shares of the page's width: how far the edges of one table may differ from page to page. */
const EDGE_SLACK = 0.08;
/** This many pages on each side of one show where a document has its text. */
const PAGES_AROUND = 6;

interface HeadingStyle {
  size: number;
  /** The number of parts in its section number, as 2 for "3.1". */
  depth: number;
  level: number;
}

/** Settles what no page can know alone: heading levels, repeated margins, and the header of a table that runs on. */
export class PageSettler {
  private readonly styles: HeadingStyle[] = [];
  private readonly margins = new Set<string>();
  private previous: Page | undefined;

  /** Changes the pages in place. Later pages of the same result go through the same settler. */
  settle(pages: Page[]): Page[] {
    const around = (at: number): Page[] => pages.slice(Math.max(0, at - PAGES_AROUND), at + PAGES_AROUND + 1);
    for (const [at, page] of pages.entries()) {
      const earlier = [pages[at - 1] ?? this.previous, pages[at - 2]].filter((each) => each !== undefined);
      takeRunningLines(page, earlier, around(at));
    }
    this.rankHeadings(pages.flatMap(({ blocks }) => blocks.filter((block) => block.kind === "heading")));
    for (const [at, page] of pages.entries()) {
      this.markRepeatedMargins(page, around(at));
      if (this.previous?.number === page.number - 1) carryHeader(this.previous, page);
      this.previous = page;
    }
    return pages;
  }

  /** Headings that look alike get one level: the one that the file declares for them, or else their rank. */
  private rankHeadings(headings: Heading[]): void {
    const numberDepthOf = ({ text }: Heading): number =>
      SECTION_NUMBER.exec(text)?.[0].split(".").filter(Boolean).length ?? Infinity;
    const leastDepths = new Map(
      [...Map.groupBy(headings, ({ size }) => size)].map(([size, alike]) => [
        size,
        alike.reduce((least, heading) => Math.min(least, numberDepthOf(heading)), Infinity),
      ]),
    );
    // A heading with no number ranks with the numbered ones that look like it.
    const depthOf = (heading: Heading): number =>
      [numberDepthOf(heading), leastDepths.get(heading.size)!].find(Number.isFinite) ?? 1;
    const groups = [...Map.groupBy(headings, (heading) => `${heading.size} ${depthOf(heading)}`).values()];
    const byRank = (a: Omit<HeadingStyle, "level">, b: typeof a): number => b.size - a.size || a.depth - b.depth;
    const styled = groups.map((group) => ({ size: group[0]!.size, depth: depthOf(group[0]!), group })).sort(byRank);
    for (const { size, depth, group } of styled) {
      let style = this.styles.find((known) => known.size === size && known.depth === depth);
      if (!style) {
        const declared = commonest(
          group.filter(({ level }) => level),
          ({ level }) => level,
          () => 1,
        );
        const above = this.styles.findLast((known) => byRank(known, { size, depth }) < 0);
        style = { size, depth, level: declared ?? (above?.level ?? 0) + 1 };
        this.styles.push(style);
        this.styles.sort(byRank);
      }
      for (const heading of group) heading.level = Math.min(MAX_LEVEL, heading.level || style.level);
    }
  }

  private markRepeatedMargins(page: Page, around: Page[]): void {
    const margins = page.blocks.filter((block) => block.kind === "margin");
    const forms = margins.map((margin) => formsOf(margin, page));
    margins.forEach((margin, at) => {
      // On a page with nothing else, a line near the edge may be its whole content.
      const wasSaid = margins.length < page.blocks.length && forms[at]!.some((form) => this.margins.has(form));
      if (wasSaid && !standsAmidText(margin, page, around)) margin.repeated = true;
    });
    for (const form of forms.flat()) this.margins.add(form);
  }
}

const widthIn = (row: Cell[]): number => sumOf(row, ({ columnSpan = 1 }) => columnSpan);

function carryHeader(previous: Page, page: Page): void {
  const [above, table] = [previous.blocks.findLast(isContent), page.blocks.find(isContent)];
  if (above?.kind !== "table" || table?.kind !== "table") return;
  const header = above.carriedHeader ?? above.rows.slice(0, above.headerRows);
  if (header.length === 0) return;
  const isSameTable =
    widthIn(table.rows[0]!) === widthIn(header[0]!) && Math.abs(table.box[0] - above.box[0]) < EDGE_SLACK;
  if (!isSameTable || !startsWithRecord(table, above, header)) return;
  table.carriedHeader = header;
  table.headerRows = 0;
}

/** Its first row is like the last row before it, and repeats nothing of the header. */
function startsWithRecord({ rows }: Table, above: Table, header: Cell[][]): boolean {
  const titles = new Set(header.flat().map(({ text }) => text));
  const [first, last] = [rows[0]!, above.rows.at(-1)!];
  if (first.some(({ text }) => text && titles.has(text))) return false;
  const isFigure = (cell: Cell | undefined): boolean => FIGURE.test(cell?.text ?? "");
  const amounts = last.flatMap((cell, at) => (isFigure(cell) && first[at]?.text ? [first[at]] : []));
  return amounts.length === 0 || (shareOf(amounts, isFigure) > 0.5 && !amounts.every(({ text }) => YEAR.test(text)));
}
