import { sumOf } from "../core/collections.ts";
import { looksAlike, WHITE } from "../core/color.ts";
import { rectAlong, type Shape, type TextRun } from "../core/content.ts";
import { areaOf, boundsOf, holds, touches } from "../core/geometry.ts";
import { range } from "../core/ranges.ts";
import { RectIndex } from "../core/rect-index.ts";
import { pictureCoverage, SCAN_COVERAGE } from "../core/scan.ts";
import { isTranslucent } from "./color.ts";
import { findHiddenLayers } from "./hidden-layers.ts";
import { matrixOf, strokeWidthOf } from "./matrix.ts";
import type { PageObject } from "./objects.ts";
import type { PdfPage } from "./page.ts";
import { Probe } from "./probe.ts";
import { type Body, type Painted, Suspects, type Suspicion } from "./suspects.ts";

/** In points: a thinner pen cannot cover a letter. */
const MIN_COVERING_STROKE = 4;
/** A letter is lost when this share of its background has its own colour. A rule through it does not save it. */
const LOST_AT_SHARE = 0.5;

/**
 * Blanks the glyphs that certainly cannot be seen, and says whether any was a letter or a digit.
 * Geometry names the suspects; where it cannot be sure, a probe draws their surroundings to see.
 */
export function removeHiddenText(page: PdfPage, painted: Painted): boolean {
  const { objects, glyphs, runs } = painted;
  using probe = new Probe(page, objects);
  const hiddenLayers = findHiddenLayers(page, objects, glyphs, runs, probe);
  if (hiddenLayers.size)
    painted.shapes = painted.shapes.filter(({ order }) => !hiddenLayers.has(objects[order]!.layer));
  const solids = new RectIndex(painted.shapes.filter((shape) => isSolid(page, shape, objects[shape.order]!)));
  const scanOver = findScanOverText(page, painted);
  const suspects = new Suspects(painted);
  let hasHidden = false;
  const hide = (at: number): void => {
    hasHidden ||= /[\p{L}\p{N}\p{So}]/u.test(glyphs.texts[at]!);
    glyphs.texts[at] = "";
  };

  for (const run of runs) {
    const { clip, layer } = objects[run.order]!;
    const near = solids.near(run);
    const isInTheOpen =
      near.length === 0 && !run.unseen && painted.covers.length === 0 && !looksAlike(run.color, WHITE);
    if (isInTheOpen && hiddenLayers.size === 0 && holds(clip, run)) continue;
    if (near.some((shape) => scanOver.has(shape) && shape.order > run.order)) run.unseen = true;
    const scan = run.unseen ? near.filter((shape) => shape.kind === "picture") : [];
    if ((run.unseen && scan.length === 0) || !touches(clip, run) || hiddenLayers.has(layer)) {
      for (let at = run.from; at < run.to; at++) hide(at);
      continue;
    }
    if (!run.slanted && !holds(clip, run)) {
      for (let at = run.from; at < run.to; at++) {
        if (!touches(clip, rectAlong(run, glyphs.starts[at]!, glyphs.ends[at]!))) hide(at);
      }
    }
    // An OCR layer belongs to the pictures at its place, whichever is painted first.
    const level = run.unseen ? scan.reduce((last, { order }) => Math.max(last, order), 0) : run.order;
    suspects.checkCovers(
      run,
      near.filter(({ order }) => order > level && !isTranslucent(page.engine, objects[order]!.handle)),
    );
    if (!run.unseen)
      suspects.checkColor(
        run,
        near.filter(({ order }) => order < level),
      );
  }

  for (const suspicion of suspects.found.values()) for (const { at } of confirm(suspicion, objects, probe)) hide(at);
  return hasHidden;
}

function confirm({ bodies, orders, annotations, color }: Suspicion, objects: PageObject[], probe: Probe): Body[] {
  if (color !== undefined && orders.length === 0) return looksAlike(color, WHITE) ? bodies : [];
  const region = boundsOf(bodies);
  if (areaOf(region) === 0) return [];
  const pick = (some: number[]): PageObject[] => [...new Set(some)].map((order) => objects[order]!);
  if (color === undefined) {
    const beneath = pick([...new Set(bodies.map(({ run }) => run))].flatMap((run) => range(run.order, run.lastOrder)));
    return bodies.filter(probe.paint(pick(orders), region, { annotations, beneath }).hides);
  }
  const background = probe.paint(pick(orders), region);
  return bodies.filter((body) => background.shareOfColor(body, color) > LOST_AT_SHARE);
}

/** Whether a shape can cover a letter, or be its background. */
function isSolid({ engine }: PdfPage, shape: Shape, { handle, outer }: PageObject): boolean {
  if (shape.kind === "rule") return false;
  if (shape.fill !== undefined) return true;
  return strokeWidthOf(engine, handle, matrixOf(engine, handle, outer)) >= MIN_COVERING_STROKE;
}

/** Some OCR programs paint their text and then the scan over it. That scan hides nearly all of the text. */
function findScanOverText(page: PdfPage, { runs, shapes }: Painted): Set<Shape> {
  if (pictureCoverage(shapes, page) < SCAN_COVERAGE) return new Set();
  const pictures = shapes.filter((shape) => shape.kind === "picture");
  const index = new RectIndex(pictures);
  const length = (run: TextRun): number => run.to - run.from;
  const under = runs.filter((run) => index.near(run).some((picture) => picture.order > run.order || run.unseen));
  return new Set(sumOf(under, length) >= SCAN_COVERAGE * sumOf(runs, length) ? pictures : []);
}
