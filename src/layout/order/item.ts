import type { Rect } from "../../core/geometry.ts";
import type { Solid } from "../draft.ts";
import type { Line } from "../lines.ts";

/** A span, a table or figure, or a bare rectangle that no cut may cross. */
export type Item = Line | Solid | Rect;

export const isSpan = (item: Item): item is Line => "words" in item;
