import type { Block } from "../core/blocks.ts";
import { sumOf } from "../core/collections.ts";
import { DESCENT, type PageContent, type TextRun } from "../core/content.ts";
import { type Turn, toBox } from "../core/geometry.ts";
import type { Page } from "../core/page.ts";
import { placeFields } from "./blocks/fields.ts";
import { addNotes } from "./blocks/notes.ts";
import { findPrintedNumber } from "./blocks/printed-number.ts";
import { type Draft, draftLine, draftOf } from "./draft.ts";
import { findDrawnTicks } from "./drawn-ticks.ts";
import { Frame } from "./frame.ts";
import { restoreLigatures } from "./glyphs/ligatures.ts";
import { markGlyphs } from "./glyphs/marks.ts";
import { mendGlyphs } from "./glyphs/mend.ts";
import { evenOcrSizes } from "./glyphs/ocr-sizes.ts";
import { turnStackedGlyphs } from "./glyphs/stacks.ts";
import { widenTrackedGlyphs } from "./glyphs/tracking.ts";
import { readDrawnUnderscores } from "./glyphs/underscores.ts";
import { readWords, type Word, wordAt } from "./glyphs/words.ts";
import { type FrameContent, layOutFrame } from "./lay-out-frame.ts";
import { findLineNumbers } from "./line-numbers.ts";
import { chainSpans, joinLines, type Line, lineOf } from "./lines.ts";
import { placeWords } from "./placed-words.ts";
import { draftSlanted } from "./slanted.ts";
import { composeText } from "./text/compose.ts";

/** A page with more spans is a map or a plot, and is given as plain lines. */
const MAX_SPANS = 20_000;
/** Sideways text with no more spans than this is no table, so the shapes need not be turned for it. */
const MAX_SIDE_LABELS = 8;

export type PageLayout = Pick<Page, "blocks" | "printedNumber" | "words">;

/** The text that runs one way. */
interface Direction {
  frame: Frame;
  spans: Line[];
  lineNumbers: Word[];
}

/** Turns a page's glyphs and shapes into blocks in the order of reading. */
export function layOutPage(content: PageContent, page: number, withWords = false): PageLayout {
  evenOcrSizes(content);
  turnStackedGlyphs(content);
  mendGlyphs(content);
  widenTrackedGlyphs(content);
  readDrawnUnderscores(content);
  const marks = markGlyphs(content);
  const wordsOf = (runs: TextRun[]): Word[] => readWords(runs, content.glyphs, marks);
  const directions = findDirections(content, wordsOf);
  const main = directions[0]!;
  main.spans.push(...placeFields([...content.fields, ...findDrawnTicks(content)], main.spans, main.frame));

  const parts = directions.map((direction, at) => {
    const drafts = layOutDirection(content, direction, directions.slice(at + 1), at === 0);
    if (direction.lineNumbers.length) drafts.push(draftLineNumbers(direction));
    return { frame: direction.frame, drafts: at === 0 ? addNotes(drafts, content.annotations, main.frame) : drafts };
  });
  parts.push(...draftSlanted(content, wordsOf));

  const blocks: Block[] = [];
  const words: NonNullable<Page["words"]>[] = [];
  for (const { frame, drafts } of parts) {
    for (const draft of drafts) {
      const id = `p${page}-b${blocks.length + 1}`;
      blocks.push({ id, page, box: toBox(frame.toPage(draft), content), ...draft.block });
      if (withWords) words.push(placeWords(draft, id, frame, content));
    }
  }
  const margins = parts[0]!.drafts.flatMap(({ block, lines }) =>
    block.kind === "margin" && lines.length === 1 ? lines : [],
  );
  const printed = findPrintedNumber(margins, content.label || String(page)) ?? content.label;
  return {
    blocks,
    ...(printed && printed !== String(page) ? { printedNumber: printed } : {}),
    ...(withWords ? { words: words.flat() } : {}),
  };
}

/** The one with most text comes first. */
function findDirections(content: PageContent, wordsOf: (runs: TextRun[]) => Word[]): Direction[] {
  const byTurn = Map.groupBy(
    content.runs.filter(({ slanted }) => !slanted),
    ({ turn }) => turn,
  );
  if (byTurn.size === 0) byTurn.set(0, []);
  return [...byTurn]
    .map(([turn, runs]): [Turn, Word[]] => [turn, wordsOf(runs)])
    .sort(([, a], [, b]) => sumOf(b, ({ text }) => text.length) - sumOf(a, ({ text }) => text.length))
    .map(([turn, words]) => {
      const frame = new Frame(content, turn, words);
      restoreLigatures(words, frame);
      const lineNumbers = findLineNumbers(words);
      const taken = new Set(lineNumbers);
      const text = taken.size > 0 ? words.filter((word) => !taken.has(word)) : words;
      return { frame, spans: chainSpans(text), lineNumbers };
    });
}

function layOutDirection(
  content: PageContent,
  { frame, spans }: Direction,
  others: Direction[],
  isMain: boolean,
): Draft[] {
  const standIns = new Map(
    others.flatMap((other) => other.spans.map((span) => [span, viewSideways(span, other.frame, frame)])),
  );
  const sideways = new Set(standIns.values());
  const isUpright = frame.turn === 0 && !frame.isMirrored;
  const needed = isMain || spans.length > MAX_SIDE_LABELS ? content.shapes : [];
  const shapes = isUpright ? needed : needed.map((shape) => ({ ...shape, ...frame.fromPage(shape) }));
  const drafts = spans.length > MAX_SPANS ? undefined : tryLayOut({ spans, sideways, shapes, isMain }, frame);
  if (!drafts) return joinLines(spans).map((line) => draftLine("paragraph", line, frame));
  for (const other of others) other.spans = other.spans.filter((span) => sideways.has(standIns.get(span)!));
  return drafts;
}

function draftLineNumbers({ lineNumbers, frame }: Direction): Draft {
  const lines = lineNumbers.map((word) => lineOf([word]));
  return draftOf({ kind: "margin", ...composeText(lines, frame) }, lines);
}

/** A page that layout fails on still has its plain lines. */
function tryLayOut(content: FrameContent, frame: Frame): Draft[] | undefined {
  try {
    return layOutFrame(content, frame);
  } catch {
    return undefined;
  }
}

/** A span of another turn as one word of this frame, standing where it does on the page. */
function viewSideways(span: Line, own: Frame, frame: Frame): Line {
  const rect = frame.fromPage(own.toPage(span));
  const [first] = span.words as [Word];
  const baseline = rect.bottom - DESCENT * first.size;
  const { text } = composeText(joinLines([span]), own);
  return lineOf([
    Object.assign(wordAt(first.run, first.from, text, rect.left, rect.right), {
      top: rect.bottom - first.size,
      bottom: rect.bottom,
      baseline,
      to: first.from,
      isSideways: true,
    }),
  ]);
}
