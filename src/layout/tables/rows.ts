import { cluster, countOf, firstIndex, flatten, splitBefore, sumOf } from "../../core/collections.ts";
import { boundsOf, middleX, type Rect, widthOf } from "../../core/geometry.ts";
import { roughTextOf } from "../lines.ts";
import { RULE_SNAP, type Rule } from "../rules.ts";
import { holdsRecords } from "./band-records.ts";
import { countHeaderLines } from "./header-end.ts";
import type { Piece } from "./pieces.ts";
import { baselineOf, hasLabelAndMore, overlaps, paintedRowOf, stacksFigures, type TableLine } from "./table-line.ts";
import { BLANK_LINE, findHabits, resumesColumn, startsRow } from "./wrapped-rows.ts";

export interface Row {
  lines: TableLine[];
  /** The level rules between it and the row above. */
  rules: Rect[];
  isHeader: boolean;
}

/** Groups lines into rows: by rules where they part the rows, and by what the lines hold where they do not. */
export function findRows(lines: TableLine[], level: Rule[], width: number): Row[] {
  const dividers = cluster(level, ({ top }) => top, RULE_SNAP);
  const bandOf = (line: TableLine): number =>
    firstIndex(dividers, (rules) => rules[0]!.top > baselineOf(line) - 0.3 * line[0]!.size);
  const rulesBetween = (above: TableLine, line: TableLine): Rule[] =>
    dividers
      .slice(bandOf(above), bandOf(line))
      .flat()
      .filter((rule) => !isUnderline(rule, above));
  const bands = splitBefore(lines, (line, above) => rulesBetween(above, line).length > 0);
  const rulesOver = bands.map((band, at) => (at > 0 ? rulesBetween(bands[at - 1]!.at(-1)!, band[0]!) : []));
  const isFullWidth = rulesOver.map((rules) => sumOf(rules, widthOf) > 0.6 * width);
  const headerEnd = countHeaderLines(lines, bands, rulesOver, isFullWidth);
  const hasFewRules =
    countOf(isFullWidth, Boolean) < 2 || Math.max(...bands.map(({ length }) => length)) >= 0.7 * lines.length;
  const isRuled = !hasFewRules && countOf(bands.slice(1), holdsRecords) < 2;
  const habits = findHabits(lines);

  const rows: Row[] = [];
  let seen = 0;
  bands.forEach((band, at) => {
    const header = band.slice(0, Math.max(0, headerEnd - seen));
    const body = band.slice(header.length);
    seen += band.length;
    const bodyRows =
      isRuled && !holdsRecords(body) && body.length > 0
        ? splitBefore(body, (line, above, row) => startsAfterBlankLine(line, above) || resumesColumn(line, row))
        : splitBefore(body, (line, above, row) =>
            paintedRowOf(line) && paintedRowOf(above)
              ? paintedRowOf(line) !== paintedRowOf(above) || (line.length > 1 && stacksFigures(line, above))
              : startsRow(line, row, habits),
          );
    const groups = [...splitBefore(header, startsHeaderRow), ...bodyRows];
    groups.forEach((group, index) => {
      const rules = index === 0 ? rulesOver[at]! : [];
      rows.push({ lines: group, rules, isHeader: header.includes(group[0]!) });
    });
  });
  return rows;
}

/** A rule as wide as the words just over it, and no wider, underlines them. */
const isUnderline = (rule: Rect, line: TableLine): boolean =>
  line.some(
    (piece) =>
      !piece.isFigure &&
      rule.left > piece.left - 1 &&
      rule.right < piece.right + 0.4 * piece.size &&
      rule.top - piece.baseline < 0.3 * piece.size,
  );

/** Between two rules, a new row starts where all cells start afresh after an empty line. */
const startsAfterBlankLine = (line: TableLine, above: TableLine): boolean =>
  hasLabelAndMore(line) && baselineOf(line) - baselineOf(above) > BLANK_LINE * line[0]!.size;

/** A header's lines are one row until they part what stood as one above. */
function startsHeaderRow(line: TableLine, _above: TableLine, row: TableLine[]): boolean {
  const partsAbove = (upper: Piece): boolean => countOf(line, (piece) => overlaps(piece, upper)) > 1;
  const isBypassed = (upper: Piece): boolean =>
    upper.last > upper.first && !line.some((piece) => overlaps(piece, upper));
  const uppers = flatten(row);
  const [lone, ...others] = uppers.length > 1 ? uppers.filter(({ first }) => first > 0) : uppers;
  const titles = line.filter(({ first }) => first > 0);
  const isOverAll =
    lone !== undefined &&
    others.length === 0 &&
    titles.length > 1 &&
    // The first line of a wrapped title is painted after the titles to its left.
    (lone.order < titles[0]!.order || !titles.some((title) => overlaps(title, lone))) &&
    Math.abs(middleX(lone) - middleX(boundsOf(titles))) < 2 * lone.size;
  return (
    isOverAll || repeatsUnderEach(titles, uppers) || uppers.some((upper) => partsAbove(upper) || isBypassed(upper))
  );
}

/** The same few titles recur, once for each different title over them. */
function repeatsUnderEach(titles: Piece[], uppers: Piece[]): boolean {
  const groups = new Set(uppers.filter(({ first }) => first > 0).map(roughTextOf)).size;
  const period = titles.length / groups;
  return (
    groups > 1 &&
    period > 1 &&
    Number.isInteger(period) &&
    titles.every((title, at) => roughTextOf(title) === roughTextOf(titles[at % period]!))
  );
}
