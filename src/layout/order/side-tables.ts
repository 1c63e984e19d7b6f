import { holdsMiddle } from "../../core/geometry.ts";
import type { Line } from "../lines.ts";
import { isPaintedBySide } from "./column-break.ts";
import { type Item, isSpan } from "./item.ts";

const isTie = (item: Item): boolean => !("drafts" in item || isSpan(item));
const isTable = (item: Item): boolean => ("drafts" in item ? item.drafts[0]!.block.kind === "table" : isTie(item));

function tiedSpansOf(side: Item[]): Line[] {
  const ties = side.filter(isTie);
  return side.filter(isSpan).filter((span) => ties.some((tie) => holdsMiddle(tie, span)));
}

/** A whole table stands on each side of a gutter. */
export function partsTables(left: Item[], right: Item[]): boolean {
  if (!left.some(isTable) || !right.some(isTable)) return false;
  // Two ties may be parts of one table, which is painted across both.
  const [lefts, rights] = [tiedSpansOf(left), tiedSpansOf(right)];
  return lefts.length === 0 || rights.length === 0 || isPaintedBySide(lefts, rights);
}
