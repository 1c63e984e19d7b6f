import { sumOf } from "../core/collections.ts";
import { WHOLE_PAGE } from "../core/geometry.ts";
import { AMPLE_PAGE_PIXELS, MAX_IMAGE_SIDE } from "../core/limits.ts";
import { IMAGE_RANK, lacksText, type Page, type PageImage } from "../core/page.ts";
import { type Claim, pagesWithin, sharePixels } from "../images/budget.ts";
import { loadSharp } from "../images/codec.ts";
import { TRIM_HEADROOM } from "../images/draw.ts";
import { type Rasterize, View } from "../images/view.ts";
import type { Document } from "./document.ts";

/** A scan is first drawn at this many times the average share. Its margins will go, and a slight second resizing blurs. */
const WORKING_HEADROOM = 4;
/** Pages of this rank have good text, and get only the pixels that the others leave. */
const LEFTOVER_RANK = 2;

export interface Shown {
  /** In the order of `pages`. */
  images: PageImage[];
  failures: { page: number; error: unknown }[];
}

/** A page that waits to be told its share of the pixels. */
interface Pending {
  page: number;
  claim: Claim;
  draw(maxPixels: number): Promise<PageImage>;
}

const rankOf = ({ verdict }: Page): number => IMAGE_RANK[verdict.kind] ?? Infinity;

/** Draws the pages whose verdict calls for it, within `maxPixels` in all. Those that do not fit are left out. */
export async function showPages(document: Document, pages: Page[], maxPixels: number): Promise<Shown> {
  const failures: Shown["failures"] = [];
  const wanted = pages.filter((page) => rankOf(page) <= LEFTOVER_RANK).sort((a, b) => rankOf(a) - rankOf(b));
  if (wanted.length === 0 || !(maxPixels >= 1)) return { images: [], failures };
  // It loads while the workers draw. A failure shows where it is used.
  loadSharp().catch(() => {});
  const attempt = <T>(page: number, work: Promise<T>): Promise<T[]> =>
    work.then(
      (result) => [result],
      (error) => {
        failures.push({ page, error });
        return [];
      },
    );

  const drawings: Promise<PageImage[]>[] = [];
  let left = maxPixels;
  for (const tier of Map.groupBy(wanted, (page) => rankOf(page) === LEFTOVER_RANK).values()) {
    // What the tier before leaves unused is worth waiting for only when pixels are short.
    if (sumOf(tier, ({ imagePlan }) => imagePlan?.pixels ?? AMPLE_PAGE_PIXELS) > left)
      left = maxPixels - sumOf((await Promise.all(drawings)).flat(), ({ width, height }) => width * height);
    const chosen = tier.slice(0, Math.max(pagesWithin(left), drawings.length ? 0 : 1));
    const prepared = chosen.map((page) => attempt(page.number, prepare(document, page, left / chosen.length)));
    const pending = (await Promise.all(prepared)).flat();
    const shares = sharePixels(
      pending.map(({ claim }) => claim),
      left,
    );
    drawings.push(...pending.map(({ page, draw }, index) => attempt(page, draw(shares[index]!))));
    left -= sumOf(shares, (share) => share);
  }
  const positions = new Map(pages.map(({ number }, position) => [number, position]));
  const images = (await Promise.all(drawings)).flat().sort((a, b) => positions.get(a.page)! - positions.get(b.page)!);
  return { images, failures };
}

async function prepare(document: Document, { number, verdict, imagePlan }: Page, evenShare: number): Promise<Pending> {
  if (imagePlan) {
    const { box, pixels: most } = imagePlan;
    return {
      page: number,
      claim: { weight: most, most },
      draw: (maxPixels) => document.draw(number, { box, maxPixels }),
    };
  }
  const rasterize: Rasterize = (request) => document.rasterize(number, request);
  const ample = lacksText(verdict) ? AMPLE_PAGE_PIXELS * TRIM_HEADROOM : AMPLE_PAGE_PIXELS;
  const maxPixels = Math.min(ample, WORKING_HEADROOM * evenShare);
  const preview = await rasterize({ box: WHOLE_PAGE, maxPixels, maxSide: MAX_IMAGE_SIDE, isPreview: true });
  const view = new View(number, WHOLE_PAGE, preview, true);
  return { page: number, claim: view.claim, draw: (share) => view.toImage(share, MAX_IMAGE_SIDE, rasterize) };
}
