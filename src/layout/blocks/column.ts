import { shiftMarks } from "../../core/blocks.ts";
import { flatten, splitBefore } from "../../core/collections.ts";
import type { Rect } from "../../core/geometry.ts";
import type { RectIndex } from "../../core/rect-index.ts";
import type { BodyStyle } from "../body-style.ts";
import { type Draft, draftOf } from "../draft.ts";
import type { Frame } from "../frame.ts";
import { type Line, SPAN_GAP, splitAtGaps } from "../lines.ts";
import type { Rules } from "../rules.ts";
import { findAlignedTables } from "../tables/aligned.ts";
import { draftTable } from "../tables/table.ts";
import { composeText } from "../text/compose.ts";
import { BULLET } from "../text/patterns.ts";
import { draftCode, findCode } from "./code.ts";
import { demoteContentsHeadings, restoreLeader } from "./contents.ts";
import { startsWithMarker } from "./cues.ts";
import { findHeadingLevel, joinTitleLines } from "./headings.ts";
import { groupParagraphs } from "./paragraphs.ts";

export interface Surroundings {
  frame: Frame;
  body: BodyStyle;
  rules: Rules;
  ties: Rect[];
  /** Where the page's figures, tables and columns lie. */
  areas: RectIndex<Rect>;
}

/** The blocks in the lines of one column, from the top down. */
export function draftColumn(column: Line[], around: Surroundings): Draft[] {
  // Labels side by side, each with its answer, are no row of a table.
  const lines = column.flatMap((line) =>
    line.words.some(({ isAnswer }) => isAnswer) ? splitAtGaps(line, SPAN_GAP) : line,
  );
  const drafts: Draft[] = [];
  let next = 0;
  for (const { from, to, structure } of findAlignedTables(lines, around)) {
    drafts.push(...draftText(lines.slice(next, from), around), draftTable(structure, around.frame));
    next = to;
  }
  return nestLists(demoteContentsHeadings(drafts.concat(draftText(lines.slice(next), around))));
}

function draftText(lines: Line[], around: Surroundings): Draft[] {
  const code = new Set(flatten(findCode(lines, around.body)));
  return splitBefore(lines, (line, above) => code.has(line) !== code.has(above)).flatMap((stretch) => {
    if (code.has(stretch[0]!)) return [draftCode(stretch)];
    const groups = joinTitleLines(groupParagraphs(stretch, around.areas), around.body);
    return groups.map((group, at) => draftGroup(group, groups[at - 1]?.at(-1), groups[at + 1]?.[0], around));
  });
}

function draftGroup(lines: Line[], above: Line | undefined, below: Line | undefined, around: Surroundings): Draft {
  const [line] = lines as [Line];
  const { text, marks } = restoreLeader(composeText(lines, around.frame), lines.at(-1)!);
  if (line.words[0]!.hasBullet) return draftOf({ kind: "list-item", text, marks, marker: "•", depth: 0 }, lines);
  const level = findHeadingLevel({ lines, text, above, below }, around);
  if (level !== undefined)
    return draftOf({ kind: "heading", text, marks, level, size: Math.round(line.size * 2) / 2 }, lines);
  const marker = BULLET.test(text) ? text[0]! : line.words[0]!.text;
  const rest = text.slice(marker.length).trimStart();
  // An initial, as in "J. Smith", looks like a marker but has no hanging text.
  const isInitial =
    /^[A-Z]\.$/.test(marker) && line.words.length > 1 && line.words[1]!.left - line.words[0]!.right < 0.45 * line.size;
  if (!startsWithMarker(line) || !text.startsWith(marker) || !rest || isInitial || marker === "*")
    return draftOf({ kind: "paragraph", text, marks }, lines);
  const moved = marks && shiftMarks(marks, rest.length - text.length);
  return draftOf({ kind: "list-item", text: rest, marks: moved, marker, depth: 0 }, lines);
}

function nestLists(drafts: Draft[]): Draft[] {
  let indents: number[] = [];
  for (const { block, lines } of drafts) {
    if (block.kind !== "list-item") {
      indents = [];
      continue;
    }
    const { left, size } = lines[0]!;
    indents = [...indents.filter((indent) => indent < left - 0.8 * size), left];
    block.depth = indents.length - 1;
  }
  return drafts;
}
