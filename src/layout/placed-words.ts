import { splitBefore } from "../core/collections.ts";
import { rectAlong } from "../core/content.ts";
import { type Box, type Rect, type Size, toBox, widthOf } from "../core/geometry.ts";
import type { PlacedWord } from "../core/page.ts";
import { range } from "../core/ranges.ts";
import type { Draft } from "./draft.ts";
import type { Frame } from "./frame.ts";
import { isFieldValue } from "./glyphs/words.ts";
import { runsRightToLeft, type Token, tokensOf } from "./text/compose.ts";

/** The words of a block's lines, with the box of each character. */
export function placeWords({ block, lines }: Draft, blockId: string, frame: Frame, page: Size): PlacedWord[] {
  // Each cell of a table has a direction of its own.
  const shared = block.kind === "table" ? undefined : runsRightToLeft(lines, frame);
  return lines.flatMap((line) => {
    const units = tokensOf(line, frame, shared ?? runsRightToLeft([line], frame)).flatMap((token) => {
      const rects = rectsOf(token, frame);
      return (token.word ? token.text : " ")
        .split("")
        .map((text, at) => ({ text, rect: rects[at], unseen: token.word?.run.unseen }));
    });
    return splitBefore(units, (unit, previous) => unit.text === " " || previous.text === " ")
      .filter(([first]) => first!.text !== " ")
      .map((word) => ({
        text: word.map(({ text }) => text).join(""),
        blockId,
        boxes: word.map(({ rect }): Box => toBox(rect!, page)),
        ...(word.some(({ unseen }) => unseen) ? { invisible: true as const } : {}),
      }));
  });
}

/** One rectangle on the page for each UTF-16 unit of the token. */
function rectsOf({ text, word, glyph }: Token, frame: Frame): Rect[] {
  if (!word) return [];
  const { texts, starts, ends } = frame.glyphs;
  if (isFieldValue(word) || word.run.slanted) {
    const place = word.isAnswer ? word.run : word;
    const step = widthOf(place) / text.length;
    return range(0, text.length - 1).map((at) =>
      frame.toPage({ ...place, left: place.left + at * step, right: place.left + (at + 1) * step }),
    );
  }
  return (glyph === undefined ? range(word.from, word.to - 1) : [glyph]).flatMap((at) =>
    Array<Rect>(texts[at]!.length).fill(rectAlong(word.run, starts[at]!, ends[at]!)),
  );
}
