import type { Block } from "../core/blocks.ts";
import type { Page } from "../core/page.ts";

/** `zone`, `line` and `drift` are shares of the page's height. Over `size` points, a line is the title of a slide. */
const RUNNING = { zone: 0.2, line: 0.015, drift: 0.003, lines: 2, cells: 3, size: 14, chars: 100 };

/** A longer margin could have more forms than are worth making. */
const MAX_NUMBERED_CHARS = 500;

export const isContent = ({ kind }: Block): boolean => kind !== "margin" && kind !== "figure";

/** The text, and the same without its page's number. Only one number can be that: "1 of 1" keeps the other. */
export function formsOf({ text }: Block, { number, printedNumber = String(number) }: Page): string[] {
  if (text.length > MAX_NUMBERED_CHARS) return [text];
  const tokens = text.split(/([\p{L}\p{N}]+(?:[.,]\d+)*)/u);
  return [text, ...tokens.flatMap((token, at) => (token === printedNumber ? [tokens.with(at, "\0").join("")] : []))];
}

/** Lines that open or close the page as they did one just before, in the same place, are margins however they look. */
export function takeRunningLines(page: Page, earlier: Page[]): void {
  const content = page.blocks.filter(isContent);
  const recurs = (block: Block, forms: string[]): boolean =>
    earlier.some((other) =>
      other.blocks.some(
        (each) =>
          Math.abs(each.box[1] - block.box[1]) < RUNNING.drift &&
          each.text.length <= RUNNING.chars &&
          formsOf(each, other).some((form) => forms.includes(form)),
      ),
    );
  const isHeader = (block: Block): boolean =>
    block.box[3] <= RUNNING.zone &&
    isLine(block) &&
    recurs(block, block.kind === "heading" ? [block.text] : formsOf(block, page));
  // A total or a label may end two pages alike, so a footer must count them.
  const isFooter = (block: Block): boolean =>
    block.box[1] >= 1 - RUNNING.zone && isLine(block) && recurs(block, formsOf(block, page).slice(1));
  const opening = content.slice(0, RUNNING.lines + 1);
  const header = opening.slice(0, opening.findIndex((block, at) => standsClear(block, opening[at + 1])) + 1);
  const lastTop = content.reduce((lowest, { box }) => Math.max(lowest, box[1]), 0);
  const closing = content.filter(({ box }) => box[3] > lastTop);
  const footer = closing.length <= RUNNING.cells && closing.length < content.length ? closing.filter(isFooter) : [];
  for (const block of [...(header.every(isHeader) ? header : []), ...footer]) {
    const { id, box, text } = block;
    page.blocks[page.blocks.indexOf(block)] = { id, page: page.number, box, kind: "margin", text, repeated: true };
  }
}

const isLine = (block: Block): boolean =>
  block.text.length <= RUNNING.chars &&
  (block.kind === "paragraph" || (block.kind === "heading" && block.size <= RUNNING.size));

const standsClear = ({ box: [, top, , bottom] }: Block, next: Block | undefined): boolean =>
  next !== undefined && next.box[1] - bottom > 0.8 * Math.min(bottom - top, RUNNING.line);
