import { countOf, flatten, splitBefore } from "../../core/collections.ts";
import { titleKey } from "../../core/content.ts";
import { heightOf } from "../../core/geometry.ts";
import { type BodyStyle, isSetAsText } from "../body-style.ts";
import type { Frame } from "../frame.ts";
import { isFieldValue } from "../glyphs/words.ts";
import { isProse, type Line, roughTextOf, splitAtGaps } from "../lines.ts";
import { cellsOf, MAX_JUSTIFIED_GAP } from "../tables/line-cells.ts";
import {
  BULLET,
  isOnlySectionNumber,
  readsAsCaption,
  SECTION_NUMBER,
  SUBSECTION,
  SUBSECTION_NUMBER,
} from "../text/patterns.ts";
import type { Surroundings } from "./column.ts";
import { endsWithPageNumber } from "./contents.ts";
import { startsWithMarker, startsWithNoteMark } from "./cues.ts";
import {
  type Candidate,
  introducesList,
  introducesText,
  isCentredOver,
  isUnderlined,
  opensSlide,
  PLAIN_TITLE,
} from "./heading-place.ts";
import { styleOf } from "./style.ts";

const MAX_LINES = 4;
const MAX_CHARS = 200;
/** Without a larger size to mark it, a heading is short. */
const MAX_PLAIN_CHARS = 110;
/** With more before its colon, it is a sentence that leads on to something. */
const MAX_LEAD_WORDS = 10;
/** In points: text no larger than this heads nothing unless it is bold. Each further line needs a point more. */
const SMALL_PRINT = 9;
/** Multiples of the body's size. From `muchLarger` on, a short line is a heading even with a full stop. */
const SCALE = { tiny: 0.7, least: 0.88, larger: 1.12, muchLarger: 1.25, display: 1.5 };
/** In font sizes. */
const MAX_TAB = 4;
/** In this last share of the page, text with nothing under it is a footer. */
const FOOT = 0.1;

/** A name such as "macOS" or "mRNA" starts a title in lower case. */
const TEXT_SIGNS = /^(?!\p{Ll}{1,3}\p{Lu}\p{L}* )[\p{Ll}*∗⋆†‡]|:\/\/|\w@\w+\./u;
const DIVISION = /^(?:chapter|part|section|appendix|annex|unit|lesson|module|article) (?:\d+|[a-z]|[ivxl]+)[.:]?$/i;

/** The level that the file declares for this heading; 0 for a heading of no declared level; undefined for other text. */
export function findHeadingLevel(candidate: Candidate, around: Surroundings): number | undefined {
  const { body, frame } = around;
  if (!mayBeHeading(candidate)) return undefined;
  const { lines, text } = candidate;
  const look = lookOf(candidate, body);
  if (isFooter(candidate, look, frame)) return undefined;
  // Tags and bookmarks prove sound where the text also looks the part.
  const looksThePart = (look.scale > 1.04 || look.isBold || look.isCapitals || look.hasOwnFont) && !look.isSentence;
  const declared = looksThePart && (styleOf(lines[0]!).headingLevel || findBookmarkLevel(text, frame));
  if (declared) return declared;
  if (look.scale < SCALE.display && readsAsText(candidate) && !isName(candidate, look)) return undefined;
  const isSlideTitle = look.scale > SCALE.tiny && !look.isSentence && opensSlide(candidate, frame.page);
  return isSlideTitle || isLargeTitle(candidate, look) || isSetOff(candidate, look, around) ? 0 : undefined;
}

/** How a candidate differs from the page's running text. */
interface Look {
  scale: number;
  isBold: boolean;
  isCapitals: boolean;
  hasOwnFont: boolean;
  isSentence: boolean;
}

function lookOf({ lines, text }: Candidate, body: BodyStyle): Look {
  const [line] = lines as [Line];
  const title = text.replace(SECTION_NUMBER, "").trim();
  const isCapitals = /\p{Lu}{3}/u.test(title) && !/\p{Ll}/u.test(title);
  // Small capitals have the size of their initials.
  const scale = (isCapitals ? Math.max(line.size, line.words[0]!.size) : line.size) / body.size;
  const isText = scale > 1 && scale < SCALE.display && isSetAsText(lines, body);
  const wordCount = title.split(" ").length;
  return {
    scale: isText ? 1 : scale,
    isBold: styleOf(line).isBold && !body.font.bold,
    isCapitals,
    hasOwnFont: !isText && line.words.every(({ run }) => run.font.name !== body.font.name),
    isSentence: text.endsWith(":")
      ? wordCount > MAX_LEAD_WORDS
      : /[.,;]$/.test(text) && wordCount > (title === text ? 3 : 6),
  };
}

/** The rest of a sentence, a footnote, a formula, an address or a list of names. */
function readsAsText({ lines: [line], text }: Candidate): boolean {
  const commas = countOf(line!.words, (word) => word.text.includes(","));
  const isSeries = (commas === 2 && line!.words.length < 6) || SUBSECTION.test(text);
  if (startsWithNoteMark(line!) || (/ = |∑/.test(text) && !SECTION_NUMBER.test(text))) return true;
  return TEXT_SIGNS.test(text) || (commas > Math.max(1, line!.words.length / 3.5) && !isSeries);
}

/** A program or a function heads its section in lower case. Then its style, size and place must all agree. */
function isName({ lines: [line, more], text, above, below }: Candidate, { scale, isBold }: Look): boolean {
  const isApart = !above || line!.top - above.bottom > 0.8 * line!.size;
  const isOverText = below !== undefined && below.size < line!.size;
  const isSetAsName = isBold || line!.words[0]!.run.font.monospace;
  return !more && isSetAsName && scale > 1.1 && isApart && isOverText && /^\p{Ll}[^,@/]*[^.,;]$/u.test(text);
}

function isLargeTitle({ lines, text }: Candidate, { scale, isBold, isSentence }: Look): boolean {
  const [line] = lines as [Line];
  const isShort = text.length <= MAX_PLAIN_CHARS;
  const isLong = lines.length > 2 && !(isBold && isShort);
  const needed = line.words[0]!.run.unseen ? SCALE.display : isLong ? SCALE.muchLarger : SCALE.larger;
  const isLarge = scale >= needed && (isBold || line.size > SMALL_PRINT + lines.length - 1);
  return isLarge && (!isSentence || (isShort && scale >= SCALE.muchLarger));
}

/** At about the size of the text, a heading is short, and shows by its style and its place. */
function isSetOff(candidate: Candidate, look: Look, { body, rules }: Surroundings): boolean {
  const { lines, text, below } = candidate;
  const [line] = lines as [Line];
  const isOverText =
    below !== undefined && below.top - lines.at(-1)!.bottom < 1.5 * line.size && !styleOf(below).isBold;
  // A sidebar or a list of references has smaller text than the page, and smaller headings.
  const fitsText = isOverText && (line.size >= SCALE.least * below.size || SUBSECTION.test(text));
  const isSmall = look.scale < SCALE.least && !(fitsText && look.scale > SCALE.tiny);
  if (look.isSentence || text.length > MAX_PLAIN_CHARS || isSmall) return false;
  if (lines.length > 2) return look.isBold && lines.length === 3 && isOverText && isProse(below);
  if (look.isBold || (DIVISION.test(text) && below !== undefined && below.size > SCALE.larger * line.size)) return true;
  const isColored = line.words.every(({ run }) => run.color !== body.color);
  const isStyled = look.isCapitals || styleOf(line).isItalic || isColored;
  if ((isStyled && SECTION_NUMBER.test(text)) || hasMarkedNumber(candidate, body)) return true;
  if (introducesList(candidate))
    return look.isCapitals || ((isColored || look.hasOwnFont) && look.scale > 1.04) || isUnderlined(line, rules);
  if (!introducesText(candidate)) return false;
  const { font } = line.words[0]!.run;
  const isOtherFont = look.hasOwnFont && !font.monospace && font.name !== below!.words[0]!.run.font.name;
  const isMarked = isOtherFont || SUBSECTION.test(text) || isUnderlined(line, rules) || isCentredOver(line, below!);
  return isStyled || (isMarked && PLAIN_TITLE.test(text));
}

/** A subsection's number shows the heading's font, where its title is code or CJK, or a bitmap font hides its weight. */
function hasMarkedNumber({ lines: [line, more], text, above }: Candidate, body: BodyStyle): boolean {
  const { font } = line!.words[0]!.run;
  const isMarked = font.name ? font.bold && !body.font.bold : font !== body.font && !font.monospace;
  const isApart = !above || line!.top - above.bottom > 0.8 * line!.size;
  return !more && isMarked && isApart && SUBSECTION_NUMBER.test(text) && !/\p{L}\. |[\d.:(]$/u.test(text);
}

const findBookmarkLevel = (text: string, { bookmarkLevels }: Frame): number | undefined =>
  bookmarkLevels.size > 0
    ? (bookmarkLevels.get(titleKey(text)) ?? bookmarkLevels.get(titleKey(text.replace(SECTION_NUMBER, ""))))
    : undefined;

/** A browser may leave a heading at the foot of a page. That is large, has no page number, and follows finished text. */
function isFooter({ lines: [line], text, above, below }: Candidate, { scale }: Look, { page }: Frame): boolean {
  if (below || line!.top <= page.bottom - FOOT * heightOf(page)) return false;
  if (!above || scale < SCALE.larger || /^\d+ | \d+$/.test(text)) return true;
  const isBroken = /[\p{L},-]$/u.test(above.words.at(-1)!.text) && !styleOf(above).isMonospace;
  return isBroken || line!.top - above.bottom > MAX_TAB * line!.size || line!.left > above.left + line!.size;
}

function mayBeHeading({ lines, text }: Candidate): boolean {
  if (lines.length > MAX_LINES || text.length > MAX_CHARS || !/\p{L}.*\p{L}/u.test(text)) return false;
  if (BULLET.test(text) || readsAsCaption(text)) return false;
  const [line] = lines as [Line];
  if (line.words.some(isFieldValue) || endsWithPageNumber(lines.at(-1)!)) return false;
  // Only a heading's number or short prefix may stand apart from it.
  const [first, second, ...others] = cellsOf(line);
  // The full lines of a long heading may be justified.
  if (!second || (lines.length > 1 && splitAtGaps(line, MAX_JUSTIFIED_GAP).length === 1)) return true;
  const isPrefix =
    first!.words.length <= 2 && (/\d/.test(roughTextOf(first!)) || second.left - first!.right < MAX_TAB * line.size);
  // A numbered title may end in a version, where a label ends in its value and a contents entry in its page.
  const isTitle =
    !/\d$/.test(text) || (SECTION_NUMBER.test(text) && /\p{L}/u.test(second.words[0]!.text) && !/\. \d+$/.test(text));
  return others.length === 0 && isPrefix && isTitle;
}

/** A large title takes in its number from the line above, and its own further lines however they are broken. */
export function joinTitleLines(groups: Line[][], body: BodyStyle): Line[][] {
  const continues = ([line]: Line[], group: Line[]): boolean => {
    const above = group.at(-1)!;
    if (Math.min(above.size, line!.size) <= SCALE.larger * body.size) return false;
    const gap = (line!.top - above.bottom) / line!.size;
    if (group.length === 1 && isOnlySectionNumber(roughTextOf(above))) return gap < 2;
    const isAlike = line!.size === above.size && line!.words[0]!.run.font === above.words[0]!.run.font;
    const isTitle = line!.size >= SCALE.display * body.size && !SECTION_NUMBER.test(roughTextOf(line!));
    return (
      isAlike && isTitle && gap < 0.5 && !startsWithMarker(line!) && !/[.!?。！？]$/.test(above.words.at(-1)!.text)
    );
  };
  return splitBefore(groups, (group, above) => !continues(group, above)).map((parts) => flatten(parts));
}
