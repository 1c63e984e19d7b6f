import { flatten, splitBefore } from "../core/collections.ts";
import { middleX } from "../core/geometry.ts";
import { isFigure, isPaintedNext, joinLines, type Line } from "./lines.ts";

/** In font sizes. */
const MAX_LEADING = 1.5;
const SLACK = { centred: 0.2, flush: 0.03 };

/** The lines of each label in a figure, from the top down. Labels of one line that stand level are one, as on an axis. */
export function groupLabels(spans: Line[]): Line[][] {
  const stacks = splitBefore(
    spans.toSorted((a, b) => a.order - b.order),
    (span, above) => !isCentredUnder(span, above),
  );
  const level = joinLines(flatten(stacks.filter((stack) => !isWrapped(stack))));
  return [...stacks.filter(isWrapped), ...level.map((line) => [line])].sort(
    ([a], [b]) => Math.round(a!.baseline) - Math.round(b!.baseline) || a!.left - b!.left,
  );
}

function isCentredUnder(span: Line, above: Line): boolean {
  const step = (span.baseline - above.baseline) / span.size;
  const isUnder = step > 0.7 && step < MAX_LEADING && isPaintedNext(span, above);
  return isUnder && Math.abs(middleX(span) - middleX(above)) < SLACK.centred * span.size;
}

/** The entries of a legend or a scale may be alike in width, but then they are flush too. */
function isWrapped(stack: Line[]): boolean {
  const isFlush = (edge: "left" | "right"): boolean =>
    stack.every((span) => Math.abs(span[edge] - stack[0]![edge]) < SLACK.flush * span.size);
  return !stack.every(isFigure) && !isFlush("left") && !isFlush("right");
}
