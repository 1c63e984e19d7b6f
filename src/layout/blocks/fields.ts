import { countOf } from "../../core/collections.ts";
import { type FormField, PLAIN_FONT } from "../../core/content.ts";
import { heightOf, middleY, overlapX, overlapY, type Rect, widthOf } from "../../core/geometry.ts";
import { RectIndex } from "../../core/rect-index.ts";
import type { Frame } from "../frame.ts";
import { type Word, wordAt } from "../glyphs/words.ts";
import { type Line, lineOf } from "../lines.ts";

/** In points: how far from a field its label may stand. */
const LABEL_REACH = { beside: 250, stacked: 14 };
/** In points: the size of a value with no label, and the most that a label lends. */
const PLAIN_SIZE = 10;
const PLAIN_STYLE = {
  font: PLAIN_FONT,
  color: 0,
  unseen: false,
  slanted: false,
  guessed: 0,
  headingLevel: 0,
  order: 0,
  lastOrder: 0,
  cellEnd: Infinity,
};

type Side = "beside" | "over" | "under";
type Labels = Partial<Record<Side, { span: Line; distance: number }>>;

/**
 * Puts each field's value next to its label. A value in line with its label becomes a span, and is returned.
 * One that stands over or under its label is added to the label's own span.
 */
export function placeFields(fields: FormField[], spans: Line[], frame: Frame): Line[] {
  if (fields.length === 0) return [];
  const index = new RectIndex(spans);
  const found = fields.map((field) => {
    const rect = frame.fromPage(field);
    return { field, rect, labels: findLabels(rect, field.isTick, index) };
  });
  // One form keeps its labels on one side.
  const leaning = (side: Side, other: Side): number =>
    countOf(
      found,
      ({ labels }) => distanceOf(labels[side]) < Math.min(distanceOf(labels[other]), distanceOf(labels.beside)),
    );
  const stackedSide = leaning("under", "over") > leaning("over", "under") ? "under" : "over";

  return found.flatMap(({ field, rect, labels }) => {
    const { beside, [stackedSide]: stacked } = labels;
    if (stacked && stacked.distance < distanceOf(beside)) {
      answerLabel(stacked.span, wordOf(field.value, rect, stacked.span, frame));
      return [];
    }
    const text = beside || !field.name ? field.value : `${field.name}: ${field.value}`;
    return [lineOf([wordOf(text, rect, beside?.span, frame)])];
  });
}

const distanceOf = (label: Labels[Side]): number => label?.distance ?? Infinity;

/** The nearest span on each side. A tick's label follows it, and any other field's comes before it. */
function findLabels(field: Rect, isTick: boolean, index: RectIndex<Line>): Labels {
  const { beside, stacked } = LABEL_REACH;
  const around = {
    left: field.left - beside,
    top: field.top - stacked,
    right: field.right + beside,
    bottom: field.bottom + stacked,
  };
  const labels: Labels = {};
  const offer = (side: Side, span: Line, distance: number): void => {
    if (distance < distanceOf(labels[side])) labels[side] = { span, distance };
  };
  for (const span of index.near(around)) {
    if (overlapY(span, field) > Math.min(span.size, heightOf(field)) / 2) {
      const isUsualSide = span.left > field.left === isTick;
      offer(
        "beside",
        span,
        Math.max(0, -overlapX(span, field)) * (isUsualSide ? 1 : 3) + Math.abs(span.top - field.top),
      );
    } else if (overlapX(span, field) > 0) {
      // A label that starts well before the field is another's, or running text.
      const stray = Math.abs(span.left - field.left) / (isTick ? 2 : 1);
      offer(span.top < field.top ? "over" : "under", span, 4 * (4 - overlapY(span, field)) + stray);
    }
  }
  return labels;
}

/** A value, on the baseline of a label beside it and next to that in the order of painting. Its run has its true place. */
function wordOf(text: string, rect: Rect, label: Line | undefined, { turn }: Frame): Word {
  const size = Math.min(label?.size ?? PLAIN_SIZE, PLAIN_SIZE);
  const isInLine = label && overlapY(label, rect) > size / 2 && overlapX(label, rect) < size;
  const baseline = isInLine ? label.baseline : Math.min(middleY(rect), rect.top + size) + 0.3 * size;
  const { left } = rect;
  const right = left + Math.min(widthOf(rect), 0.5 * size * text.length);
  const at = label
    ? (isInLine && label.left > left ? label.order : Math.max(...label.words.map(({ to }) => to))) - 0.5
    : -1;
  const run = { ...rect, from: at, to: at, turn, baseline, size, ...PLAIN_STYLE };
  return Object.assign(wordAt(run, at, text, left, right), { to: at, isAfterSpace: true });
}

/** Sets the value, with no width, after the last word of the label that starts over the field. */
function answerLabel({ words }: Line, value: Word): void {
  const isWide = widthOf(value.run) > 3 * value.size;
  const last = isWide
    ? words.length - 1
    : Math.max(
        0,
        words.findLastIndex(({ left }) => left < value.run.right),
      );
  const { right, top, bottom, baseline, size } = words[last]!;
  words.splice(last + 1, 0, Object.assign(value, { left: right, top, right, bottom, baseline, size, isAnswer: true }));
}
