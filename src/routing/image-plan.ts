import { clamp } from "../core/collections.ts";
import { looksAlike, WHITE } from "../core/color.ts";
import type { PageContent } from "../core/content.ts";
import {
  areaOf,
  boundsOf,
  heightOf,
  intersect,
  middleX,
  middleY,
  rectOf,
  startAround,
  toBox,
  widthOf,
} from "../core/geometry.ts";
import { AMPLE_PAGE_PIXELS, MIN_PAGE_PIXELS } from "../core/limits.ts";
import type { ImagePlan, Verdict } from "../core/page.ts";

/** In points: paper kept around what is painted, since a glyph may reach past its line's box. */
const MARGIN = 12;
/** A share of the page's width and height. A smaller crop would make a line of text look like a poster. */
const MIN_CROP = 0.5;
/** At 90 dots an inch, the labels in a figure can be read. */
const PIXELS_A_POINT = 1.25;

/**
 * The image that a page of good text needs. Its own data says where the ink is, so it is drawn once, at its final size.
 * A scan has no such plan: only its pixels can tell.
 */
export function planImage(content: PageContent, { kind }: Verdict): ImagePlan | undefined {
  if (kind !== "sparse" && kind !== "figure" && kind !== "marked") return undefined;
  const page = rectOf(content);
  const graphics = content.shapes.filter(({ kind, fill }) => kind !== "box" || !looksAlike(fill!, WHITE));
  const ink = content.hasOverlay ? page : intersect(page, boundsOf([...content.runs, ...graphics]));
  const width = clamp(widthOf(ink) + 2 * MARGIN, MIN_CROP * content.width, content.width);
  const height = clamp(heightOf(ink) + 2 * MARGIN, MIN_CROP * content.height, content.height);
  const left = startAround(middleX(ink), width, content.width);
  const top = startAround(middleY(ink), height, content.height);
  const crop = intersect(page, { left, top, right: left + width, bottom: top + height });
  // With nothing but text and rules, the image only confirms what the text says.
  const isOnlyText = !content.hasOverlay && graphics.every(({ kind }) => kind === "rule");
  const wanted = isOnlyText ? 0 : areaOf(crop) * PIXELS_A_POINT ** 2;
  return { box: toBox(crop, content), pixels: clamp(Math.ceil(wanted), 1.2 * MIN_PAGE_PIXELS, AMPLE_PAGE_PIXELS) };
}
