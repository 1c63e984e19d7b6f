import { hasRightToLeft } from "../../core/text.ts";

const BRACKETS = "()[]{}«»";
const STOP = /^[.,:;!?،؛؟]$/;
const DIGIT = /\p{Nd}/u;

type Kind = "rtl" | "ltr" | "digit" | "neutral";

const kindOf = (text: string): Kind =>
  hasRightToLeft(text) || /^\p{M}/u.test(text)
    ? "rtl"
    : DIGIT.test(text)
      ? "digit"
      : /\p{L}/u.test(text)
        ? "ltr"
        : "neutral";

/**
 * Puts a line's glyphs, given from left to right, in the order of reading. Glyphs move whole,
 * so the letters of a ligature keep their order.
 */
export function toLogicalOrder<T extends { text: string }>(glyphs: T[], isMainlyRightToLeft: boolean): T[] {
  const kinds = glyphs.map(({ text }) => kindOf(text));
  const first = isMainlyRightToLeft ? 0 : kinds.indexOf("rtl");
  const last = isMainlyRightToLeft ? glyphs.length - 1 : kinds.lastIndexOf("rtl");
  if (!kinds.includes("rtl")) return glyphs;

  const islands: T[][] = [];
  for (let at = first; at <= last;) {
    const end = kinds[at] === "ltr" || kinds[at] === "digit" ? endOfIsland(glyphs, kinds, at, last) : at;
    islands.push(glyphs.slice(at, end + 1));
    at = end + 1;
  }
  islands.reverse();
  return [...glyphs.slice(0, first), ...faceBrackets(islands).flat(), ...glyphs.slice(last + 1)];
}

/** Numbers and Latin phrases run left to right inside right-to-left text. */
function endOfIsland(glyphs: { text: string }[], kinds: Kind[], start: number, last: number): number {
  let end = start;
  let hasLetters = false;
  for (let at = start; at <= last && kinds[at] !== "rtl"; at++) {
    const { text } = glyphs[at]!;
    hasLetters ||= kinds[at] === "ltr";
    if (kinds[at] !== "neutral" || (text === "%" && end === at - 1)) end = at;
    else if (!hasLetters && !(end === at - 1 && /[.,:/\-٫٬]/.test(text))) break;
  }
  return end;
}

/** Files differ in whether a bracket is named by its shape or by its meaning, so the text itself must tell. */
function faceBrackets<T extends { text: string }>(islands: T[][]): T[][] {
  const indexOf = (island: T[] | undefined): number => (island?.length === 1 ? BRACKETS.indexOf(island[0]!.text) : -1);
  const isGap = (island: T[] | undefined): boolean => !island || island[0]!.text === " ";
  let backwards = 0;
  let seen = 0;
  islands.forEach((island, at) => {
    const index = indexOf(island);
    if (index < 0) return;
    const isAtEnd = isGap(islands[at + 1]) || STOP.test(islands[at + 1]![0]!.text);
    const opens = Number(isGap(islands[at - 1])) - Number(isAtEnd) + (seen++ === 0 ? 0.5 : 0);
    backwards += index % 2 ? opens : -opens;
  });
  if (backwards <= 0) return islands;
  return islands.map((island) =>
    indexOf(island) < 0 ? island : [{ ...island[0]!, text: BRACKETS[indexOf(island) ^ 1]! }],
  );
}
