import { isDark } from "../core/color.ts";
import { type FormField, type PageContent, type Shape, tickValue } from "../core/content.ts";
import { boundsOf, heightOf, holds, holdsMiddle, type Rect, widthOf } from "../core/geometry.ts";
import { RectIndex } from "../core/rect-index.ts";

/** In points. */
const SIDE = { least: 6, most: 20, slack: 1 };
/** Shares of the box's side: the least size of a tick, and how far it may reach outside. */
const TICK = { least: 0.35, overshoot: 0.5 };
/** A page with more is a drawing. */
const MAX_BOXES = 400;

/**
 * The tick boxes of a printed or flattened form, which are only paths. A square with a stroke in it may be any icon,
 * so this needs both ticked and empty ones of one size.
 */
export function findDrawnTicks({ shapes, runs, fields }: PageContent): FormField[] {
  const drawings = shapes.filter((shape) => shape.kind === "drawing" && widthOf(shape) < 2 * SIDE.most);
  const squares = drawings.length > 0 ? findSquares(shapes) : [];
  if (squares.length < 2 || squares.length > MAX_BOXES) return [];
  const marks = new RectIndex(drawings);
  // A solid square is a chart's marker.
  const solids = shapes.filter((shape) => shape.kind === "box" && widthOf(shape) < SIDE.most && isDark(shape.fill!));
  const written = new RectIndex<Rect>([...runs, ...fields, ...solids]);
  const boxes = squares
    .filter((square) => !written.near(square).some((other) => holdsMiddle(square, other) || holdsMiddle(other, square)))
    .map((square) => ({ square, isTicked: marks.near(square).some((mark) => isTickIn(square, mark)) }));
  const hasOpposite = ({ square, isTicked }: (typeof boxes)[number]): boolean =>
    boxes.some(
      (other) => other.isTicked !== isTicked && Math.abs(widthOf(other.square) - widthOf(square)) < SIDE.slack,
    );
  return boxes
    .filter(hasOpposite)
    .map(({ square, isTicked }) => ({ ...square, value: tickValue(isTicked), isTick: true, name: "" }));
}

/** Paths of four rules. */
function findSquares(shapes: Shape[]): Rect[] {
  const sides = shapes.filter(
    (shape) => shape.kind === "rule" && Math.max(widthOf(shape), heightOf(shape)) < SIDE.most,
  );
  return [...Map.groupBy(sides, ({ order }) => order).values()]
    .filter(({ length }) => length === 4)
    .map(boundsOf)
    .filter(
      (square) =>
        widthOf(square) > SIDE.least &&
        widthOf(square) < SIDE.most &&
        Math.abs(widthOf(square) - heightOf(square)) < SIDE.slack,
    );
}

const isTickIn = (square: Rect, mark: Shape): boolean =>
  holdsMiddle(square, mark) &&
  holds(square, mark, TICK.overshoot * widthOf(square)) &&
  Math.min(widthOf(mark), heightOf(mark)) > TICK.least * widthOf(square);
