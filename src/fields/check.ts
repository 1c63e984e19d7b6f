import { type Box, toBox } from "../core/geometry.ts";
import { findTranscriptId } from "../search/stored-page.ts";
import { findValue, holdsValue } from "./find-value.ts";
import { chooseNearest } from "./nearest-label.ts";
import { type PrintedText, readPrintedText } from "./printed-text.ts";
import { hasOwnText, type Sheet } from "./sheets.ts";

/** What the page says of a model's claim that some text is printed on it. */
export interface Check {
  verified: boolean;
  bbox: Box | null;
  blockId: string | null;
  /** Why it is not verified. */
  reason?: string;
}

export interface Claim {
  text: string;
  /** The label to look near, if the text is printed more than once. */
  label?: string;
  /** Where the model saw it in the page's image, mapped back to the page. */
  seenAt?: Box;
}

const printedTexts = new WeakMap<Sheet["page"], PrintedText>();

export const unverified = (reason: string, bbox: Box | null = null, blockId: string | null = null): Check => ({
  verified: false,
  bbox,
  blockId,
  reason,
});

/** Looks for the text on a page that was read with its `words`. Only the page's own visible glyphs verify it. */
export function checkClaim(
  { page, image, transcript }: Pick<Sheet, "page" | "image" | "transcript">,
  claim: Claim,
): Check {
  const { text, label = "", seenAt } = claim;
  const { glyphs, words } = printedTexts.getOrInsertComputed(page, readPrintedText);
  const { places, isPartial } = findValue(glyphs, text);

  if (places.length > 0) {
    const typeset = hasOwnText(page) ? places.filter(({ invisible }) => !invisible) : [];
    const hint = seenAt && {
      x: ((seenAt[0] + seenAt[2]) / 2) * page.width,
      y: ((seenAt[1] + seenAt[3]) / 2) * page.height,
    };
    const best = [typeset.filter(({ isExact }) => isExact), typeset].find(({ length }) => length > 0) ?? places;
    const place = chooseNearest(best, words, label, hint);
    const [bbox, { blockId }] = [toBox(place, page), place];
    if (typeset.length > 0) return { verified: true, bbox, blockId };
    const isOcr = place.invisible || page.verdict.kind === "ocr";
    const where = isOcr ? "the OCR layer of a scan" : "the stray text of a scanned or garbled page";
    return unverified(`found only in ${where}`, seenAt ?? bbox, blockId);
  }
  if (transcript && holdsValue(transcript, text)) {
    return unverified("found only in a transcript of the page's image", seenAt, findTranscriptId(page.number));
  }
  const note = page.blocks.find((block) => block.kind === "note" && holdsValue(block.text, text));
  if (note) return unverified("found only in a comment on the page", note.box, note.id);
  if (isPartial) return unverified("only part of a longer number or word on the page", seenAt);
  if (!image) return unverified("not on the page");
  return unverified(`read from the page's image, and not in ${hasOwnText(page) ? "its text" : "any text"}`, seenAt);
}
