import type { Block } from "../core/blocks.ts";
import { countOf } from "../core/collections.ts";
import type { Page } from "../core/page.ts";

/** `zone`, `line` and `drift` are shares of the page's height. Over `size` points, a line is the title of a slide. */
const RUNNING = { zone: 0.2, line: 0.015, drift: 0.003, lines: 2, cells: 3, size: 14, chars: 160 };

/** In this last share of a page's height, a footer needs no page number. */
const FOOT = 0.11;

/** A longer margin could have more forms than are worth making. */
const MAX_NUMBERED_CHARS = 500;

export const isContent = ({ kind }: Block): boolean => kind !== "margin" && kind !== "figure";

/** The text, and the same without its page's number. Only one number can be that: "1 of 1" keeps the other. */
export function formsOf({ text }: Block, { number, printedNumber = String(number) }: Page): string[] {
  if (text.length > MAX_NUMBERED_CHARS) return [text];
  const tokens = text.split(/([\p{L}\p{N}]+(?:[.,]\d+)*)/u);
  return [text, ...tokens.flatMap((token, at) => (token === printedNumber ? [tokens.with(at, "\0").join("")] : []))];
}

/** Two pages may open with the same "Example" by chance. It then stands where as many pages around have their own text. */
export function standsAmidText(block: Block, page: Page, around: Page[]): boolean {
  const holdsPageNumber = formsOf(block, page).length > 1;
  if (holdsPageNumber) return false;
  const y = (block.box[1] + block.box[3]) / 2;
  const countUses = (line: Block, own: Page): number => {
    const forms = formsOf(line, own);
    return countOf(around, (other) => recurs(line, forms, [other]));
  };
  const hasText = (other: Page): boolean =>
    other.height === page.height &&
    other.blocks.some(
      (each) => each.box[1] < y && each.box[3] > y && isContent(each) && (!isLine(each) || countUses(each, other) < 2),
    );
  const withText = countOf(around, hasText);
  return withText > 1 && withText >= countUses(block, page);
}

/** Lines that open or close the page as they did one just before, in the same place, are margins however they look. */
export function takeRunningLines(page: Page, earlier: Page[], around: Page[]): void {
  const content = page.blocks.filter(isContent);
  for (const block of [...findHeader(content, page, earlier), ...findFooter(content, page, earlier)]) {
    if (standsAmidText(block, page, around)) continue;
    const { id, box, text } = block;
    page.blocks[page.blocks.indexOf(block)] = { id, page: page.number, box, kind: "margin", text, repeated: true };
  }
}

/** Whether one of the pages has a line in the block's place, in one of these forms. */
const recurs = (block: Block, forms: string[], pages: Page[]): boolean =>
  pages.some((page) =>
    page.blocks.some(
      (each) =>
        Math.abs(each.box[1] - block.box[1]) < RUNNING.drift &&
        each.text.length <= RUNNING.chars &&
        formsOf(each, page).some((form) => forms.includes(form)),
    ),
  );

function findHeader(content: Block[], page: Page, earlier: Page[]): Block[] {
  const isHeader = (block: Block): boolean =>
    block.box[3] <= RUNNING.zone &&
    isLine(block) &&
    recurs(block, block.kind === "heading" ? [block.text] : formsOf(block, page), earlier);
  const opening = content.slice(0, RUNNING.lines + 1);
  const header = opening.slice(0, opening.findIndex((block, at) => standsClear(block, opening[at + 1])) + 1);
  return header.every(isHeader) ? header : [];
}

/** A total or a label may end two pages alike, so a footer must count them. What recurs under it is part of it. */
function findFooter(content: Block[], page: Page, earlier: Page[]): Block[] {
  const low = content
    .filter((block) => block.box[1] >= 1 - RUNNING.zone)
    .sort((a, b) => b.box[1] - a.box[1])
    .slice(0, RUNNING.cells);
  const numbered = low.filter((block) => isLine(block) && recurs(block, formsOf(block, page).slice(1), earlier));
  if (numbered.length === 0) return content.length > 1 && low[0] && endsThirdPage(low[0], earlier) ? [low[0]] : [];
  const [, top, , bottom] = numbered[0]!.box;
  const closing = content.filter(({ box }) => box[3] > top + RUNNING.drift);
  const under = closing.filter(({ box }) => box[1] > (top + bottom) / 2);
  const isLast =
    closing.length <= RUNNING.cells && under.every((block) => isLine(block) && recurs(block, [block.text], earlier));
  const footer = closing.filter((block) => numbered.includes(block) || under.includes(block));
  return isLast && closing.length < content.length ? footer : [];
}

/** Chance seldom ends three pages in a row alike, at their very foot. The same amount may be due on each. */
const endsThirdPage = (block: Block, earlier: Page[]): boolean =>
  block.box[1] >= 1 - FOOT &&
  isLine(block) &&
  !/\d[.,]\d\d\b/.test(block.text) &&
  countOf(earlier, (page) => recurs(block, [block.text], [page])) > 1;

const isLine = (block: Block): boolean =>
  block.text.length <= RUNNING.chars &&
  (block.kind === "paragraph" || (block.kind === "heading" && block.size <= RUNNING.size));

const standsClear = ({ box: [, top, , bottom] }: Block, next: Block | undefined): boolean =>
  next !== undefined && next.box[1] - bottom > 0.8 * Math.min(bottom - top, RUNNING.line);
