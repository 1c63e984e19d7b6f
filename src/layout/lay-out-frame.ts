import { firstIndex } from "../core/collections.ts";
import type { Shape } from "../core/content.ts";
import { areaOf, boundsOf, holdsMiddle, middleY, sharedArea, touches } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";
import { draftColumn, type Surroundings } from "./blocks/column.ts";
import { readsOn } from "./blocks/cues.ts";
import { moveFootnotesLast } from "./blocks/footnotes.ts";
import { findMargin } from "./blocks/margins.ts";
import { joinRunOns } from "./blocks/run-on.ts";
import { findBodyStyle } from "./body-style.ts";
import { type Draft, draftLine, type Solid } from "./draft.ts";
import { markDrawnBullets } from "./drawn-bullets.ts";
import type { Frame } from "./frame.ts";
import { isProse, joinLines, type Line } from "./lines.ts";
import { type Item, isSpan } from "./order/item.ts";
import { findRegions } from "./order/reading-order.ts";
import { trimOverfullLines } from "./overfull-lines.ts";
import { dropPatches, findRules, takeTypedRules } from "./rules.ts";
import { mergeBoxes } from "./shaded-areas.ts";
import { takeFigures, takeGridTables } from "./solids.ts";
import { findGrids } from "./tables/grids.ts";
import { findPaintedTables, takeInTitles } from "./tables/painted-tables.ts";
import { findTies } from "./tables/ties.ts";

export interface FrameContent {
  spans: Line[];
  /** Text of other turns. What stands in a table's cells is taken out of this set. */
  sideways: Set<Line>;
  shapes: Shape[];
  /** Only the page's main text has figures, a header and a footer. */
  isMain: boolean;
}

/** The blocks of all text that runs one way, in the order of reading. */
export function layOutFrame(content: FrameContent, frame: Frame): Draft[] {
  const { spans, sideways, isMain } = content;
  const shapes = mergeBoxes(content.shapes);
  const free = new Set(spans);
  const drawn = findRules([...shapes, ...takeTypedRules(free)]);
  const painted = findPaintedTables([...free]);
  const rules = painted.reduce(dropPatches, drawn);
  const grids = findGrids(rules).map((grid) => takeInTitles(grid, painted));
  const tables = takeGridTables(free, sideways, grids, shapes, frame);
  const unruled = painted.filter((table) => !tables.some((grid) => sharedArea(grid, table) > 0));
  const graphics = markDrawnBullets([...free], shapes, frame.glyphs);
  const figures = isMain ? takeFigures(free, sideways, graphics, [...tables, ...unruled], frame) : [];
  const loose = [...free];
  trimOverfullLines(loose);
  const body = findBodyStyle(spans, loose.filter(isProse), isMain);

  const cores = unruled.map(({ core }) => core);
  const takeMargin = (edge: "top" | "bottom"): Draft[] => {
    const outside = [...free].filter((span) => !cores.some((core) => holdsMiddle(core, span)));
    const margin = isMain ? findMargin([...outside, ...cores, ...tables, ...figures], edge, frame, body) : [];
    for (const span of margin) free.delete(span);
    return joinLines(margin).map((line) => draftLine("margin", line, frame));
  };
  const header = takeMargin("top");
  const footer = takeMargin("bottom");
  const ties = findTies(rules.level, unruled, [...free], body.size);
  // A picture with text over it must not stop that text's columns being found.
  const isUnderText = (figure: Solid): boolean =>
    loose.some((span) => holdsMiddle(figure, span) || (sharedArea(figure, span) > areaOf(span) / 4 && isProse(span)));
  const backdrops = figures.filter(isUnderText);
  const items = [...free, ...tables, ...figures.filter((figure) => !backdrops.includes(figure)), ...ties];
  const regions = findRegions(items, body.size);
  const areas = new RectIndex([...figures, ...tables, ...regions.map(boundsOf)]);
  const around = { frame, body, rules, ties, areas };
  const drafts = regions.flatMap((region) => draftRegion(region, around));
  const ordered = joinRunOns(moveFootnotesLast(drafts, frame), frame);
  for (const backdrop of backdrops) ordered.splice(findPlaceOf(backdrop, ordered), 0, ...backdrop.drafts);
  return [...header, ...ordered, ...footer];
}

/** Before the first block that stands on it, and never inside a paragraph. */
function findPlaceOf(backdrop: Solid, drafts: Draft[]): number {
  const at = drafts.findIndex((draft) => touches(backdrop, draft) && !("runsOn" in draft.block));
  return at < 0 ? drafts.length : at;
}

const isMidParagraph = (line: Line | undefined, above: Line | undefined): boolean =>
  line !== undefined && above !== undefined && readsOn(line, above) && line.top - above.bottom < line.size;

function draftRegion(items: Item[], around: Surroundings): Draft[] {
  const solids = items.filter((item): item is Solid => "drafts" in item).sort((a, b) => a.top - b.top);
  let lines = joinLines(items.filter(isSpan));
  const drafts: Draft[][] = [];
  for (const solid of solids) {
    let count = firstIndex(lines, ({ baseline }) => baseline >= middleY(solid));
    // One that stands beside the text waits for the end of a paragraph.
    while (isMidParagraph(lines[count], lines[count - 1])) count++;
    drafts.push(draftColumn(lines.slice(0, count), around), solid.drafts);
    lines = lines.slice(count);
  }
  return [...drafts, draftColumn(lines, around)].flat();
}
