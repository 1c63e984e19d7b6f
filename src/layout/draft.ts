import type { Block } from "../core/blocks.ts";
import { boundsOf, type Rect } from "../core/geometry.ts";
import type { Frame } from "./frame.ts";
import type { Line } from "./lines.ts";
import { composeText } from "./text/compose.ts";

type Unplaced<T> = T extends Block ? Omit<T, "id" | "page" | "box"> : never;

/** A block before it has its place in the page's order, with the lines that it was made from. */
export interface Draft extends Rect {
  block: Unplaced<Block>;
  lines: Line[];
  /** Text in a figure. */
  isLabel?: true;
}

/** An overfull line's last word lies beyond the line's own box. */
const inkOf = (lines: Line[]): Rect => boundsOf([...lines, ...lines.map(({ words }) => words.at(-1)!)]);

export function draftOf(block: Draft["block"], lines: Line[], rect: Rect = inkOf(lines)): Draft {
  return { left: rect.left, top: rect.top, right: rect.right, bottom: rect.bottom, block, lines };
}

export const draftLine = (kind: "paragraph" | "margin", line: Line, frame: Frame): Draft =>
  draftOf({ kind, ...composeText([line], frame) }, [line]);

/** A table or a figure with its labels, which reading order moves as one piece. */
export interface Solid extends Rect {
  drafts: Draft[];
}
