import { intersect, type Rect, rectOf } from "../core/geometry.ts";
import { clipIdentityOf, formKeysOf } from "./internals.ts";
import { MarkReader, type Marks } from "./marks.ts";
import { type Matrix, matrixOf, transformRect } from "./matrix.ts";
import type { PdfPage } from "./page.ts";

export const OBJECT_TYPE = { text: 1, path: 2, image: 3, shading: 4, form: 5 };

/** Something painted on a page, with what it inherits from the forms around it. */
export interface PageObject extends Marks {
  handle: number;
  type: number;
  /** From the space that holds the object to the viewer's. */
  outer: Matrix;
  /** Nothing of the object shows outside this. */
  clip: Rect;
}

type Container = Pick<PageObject, "outer" | "clip" | "layer" | "headingLevel">;

/** A page's text, paths, pictures and shadings in the order of painting, with forms opened out. */
export function listObjects(page: PdfPage, headingLevels: ReadonlyMap<number, number> = new Map()): PageObject[] {
  const { engine } = page;
  const { api } = engine;
  const objects: PageObject[] = [];
  const markReader = new MarkReader(engine, headingLevels);

  function visit(
    parent: number,
    count: number,
    getObject: (parent: number, index: number) => number,
    within: Container,
  ) {
    const { outer } = within;
    let lastClip = { identity: 0, rect: within.clip };
    for (let index = 0; index < count; index++) {
      const handle = getObject(parent, index);
      const type = api.FPDFPageObj_GetType(handle);
      const clipPath = api.FPDFPageObj_GetClipPath(handle);
      const identity = clipIdentityOf(engine, clipPath);
      if (identity !== lastClip.identity) lastClip = { identity, rect: narrowClip(page, clipPath, within) };
      const marks = markReader.marksOf(handle);
      const { actual } = marks;
      const layer = within.layer + marks.layer;
      const headingLevel = within.headingLevel || marks.headingLevel;
      if (type === OBJECT_TYPE.form) {
        const form = {
          outer: matrixOf(engine, handle, outer),
          clip: lastClip.rect,
          layer: mayShowNothing(page, handle) ? `${layer}/${handle}` : layer,
          headingLevel,
        };
        visit(handle, api.FPDFFormObj_CountObjects(handle), api.FPDFFormObj_GetObject, form);
      } else objects.push({ handle, type, outer, clip: lastClip.rect, layer, actual, headingLevel });
    }
  }

  const whole = { outer: page.toViewer, clip: rectOf(page), layer: "", headingLevel: 0 };
  visit(page.handle, api.FPDFPage_CountObjects(page.handle), api.FPDFPage_GetObject, whole);
  return objects;
}

/** A form that can be switched off, masked or made clear counts as a layer. */
const mayShowNothing = ({ engine }: PdfPage, form: number): boolean =>
  engine.api.FPDFPageObj_HasTransparency(form) !== 0 || formKeysOf(engine, form).includes("OC");

/** A more detailed clip is passed over, which only leaves the bounds wider. */
const MAX_CLIP_POINTS = 64;

function narrowClip({ engine }: PdfPage, clipPath: number, { clip, outer }: Container): Rect {
  const { api, scratch } = engine;
  let narrowed = clip;
  for (let path = api.FPDFClipPath_CountPaths(clipPath) - 1; path >= 0; path--) {
    const count = api.FPDFClipPath_CountPathSegments(clipPath, path);
    if (count < 1 || count > MAX_CLIP_POINTS) continue;
    let [x0, y0, x1, y1] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let index = 0; index < count; index++) {
      api.FPDFPathSegment_GetPoint(api.FPDFClipPath_GetPathSegment(clipPath, path, index), scratch, scratch + 4);
      x0 = Math.min(x0, engine.float(0));
      x1 = Math.max(x1, engine.float(0));
      y0 = Math.min(y0, engine.float(1));
      y1 = Math.max(y1, engine.float(1));
    }
    narrowed = intersect(narrowed, transformRect(outer, x0, y0, x1, y1));
  }
  return narrowed;
}
