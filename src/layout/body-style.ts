import { commonest, sumOf } from "../core/collections.ts";
import { type Font, PLAIN_FONT, type TextRun } from "../core/content.ts";
import { boundsOf, holdsMiddle, widthOf } from "../core/geometry.ts";
import { endsSentence, type Line } from "./lines.ts";

/** Running text enough to tell the body's style from that of tables and labels. */
const MIN_PROSE = { lines: 3, share: 0.15 };
const MIN_SENTENCE_WORDS = 9;
/** In points. */
const USUAL_SIZE = 10;
const TITLE = { size: 14, lines: 3 };

/** The style of most of a page's text, against which headings and code stand out. */
export interface BodyStyle {
  size: number;
  font: Font;
  color: number;
  /** Lines that end a long sentence. Their styles are those of text too, though a table or a listing may outweigh them. */
  sentences: Line[];
}

const sizeOf = ({ size }: Line): number => Math.round(size * 4) / 4;

/** Small print counts by its width, so that it does not outvote the text, and a large title by its words. */
const weightOf = (line: Line): number => widthOf(line) * Math.min(1, USUAL_SIZE / line.size);

export function findBodyStyle(spans: Line[], prose: Line[], isMain: boolean): BodyStyle {
  const running = [...Map.groupBy(prose, sizeOf).values()].filter(({ length }) => length >= MIN_PROSE.lines).flat();
  const hasRunningText = sumOf(running, weightOf) > MIN_PROSE.share * sumOf(spans, weightOf);
  const style = styleOfMost(hasRunningText ? running : isMain ? withoutTitle(spans) : spans);
  const text = style.font.monospace ? findTextAmidCode(spans, prose) : [];
  return { ...(text.length > 0 ? styleOfMost(text) : style), sentences: prose.filter(endsLongSentence) };
}

const endsLongSentence = (line: Line): boolean =>
  line.words.length >= MIN_SENTENCE_WORDS && line.words.at(-1)!.text.endsWith(".") && !runOf(line).font.bold;

/** Whether a sentence elsewhere on the page has the font, size and colour of these lines. */
export function isSetAsText(lines: Line[], { sentences }: BodyStyle): boolean {
  const [own, bounds] = [runOf(lines[0]!), boundsOf(lines)];
  return sentences.some((line) => {
    const { font, size, color } = runOf(line);
    return font === own.font && size === own.size && color === own.color && !holdsMiddle(bounds, line);
  });
}

const runOf = ({ words }: Line): TextRun => words[words.length >> 1]!.run;

/** A typed page may have a printed head or stamp. Sentences between its lines show those to be code, however many. */
function findTextAmidCode(spans: Line[], prose: Line[]): Line[] {
  const code = boundsOf(spans.filter((span) => runOf(span).font.monospace));
  const text = prose.filter((line) => !runOf(line).font.monospace && !runOf(line).font.bold);
  const amid = text.filter(({ top, bottom }) => top > code.top && bottom < code.bottom);
  return amid.length > 1 || amid.some(endsSentence) ? text : [];
}

function styleOfMost(lines: Line[]): Omit<BodyStyle, "sentences"> {
  const size = commonest(lines, sizeOf, weightOf) || USUAL_SIZE;
  const font = commonest(lines, (line) => runOf(line).font, weightOf) ?? PLAIN_FONT;
  return { size, font, color: commonest(lines, (line) => runOf(line).color, weightOf) ?? 0 };
}

/** On a cover or a slide, the title may be most of the text. */
function withoutTitle(spans: Line[]): Line[] {
  const largest = spans.reduce((most, span) => Math.max(most, sizeOf(span)), 0);
  const others = spans.filter((span) => sizeOf(span) < largest);
  return largest >= TITLE.size && spans.length - others.length <= TITLE.lines ? others : spans;
}
