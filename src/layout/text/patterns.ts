/** What kinds of short text look like, in any document. */

const BULLETS = "•◦▪▫■□●○‣⁃∙·◆◇❖►▶▸➢➤➔✓✔★☆\ufffd";
/** A character that can only be a bullet. An unknown one is that only if it stands alone. */
export const BULLET = new RegExp(`^(?!\\ufffd\\S)[${BULLETS}]`);
/** A mark that starts a list item where it stands alone at the start of a line. */
export const LIST_MARKER = new RegExp(
  `^(?:[${BULLETS}\\-–—*o]|\\(?(?:\\d{1,3}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})\\)|(?:\\d{1,3}|[a-zA-Z]|[ivx]{1,5}|[IVX]{1,5})\\.|\\[\\d{1,3}\\])$`,
);
export const SECTION_NUMBER = /^(?:\d{1,2}(?:\.\d{1,2})*|[A-Z](?:\.\d{1,2})+|[IVX]{1,5}(?=\.)|[A-Z](?=\.))\.?(?= |$)/;
export const SUBSECTION_NUMBER = /^\d{1,2}(?:\.\d{1,2})+\.? /;
export const SUBSECTION = new RegExp(`${SUBSECTION_NUMBER.source}\\p{Lu}`, "u");
export const CAPTION =
  /^(?:fig(?:ur[ea])?|tab(?:le(?:au)?|el(?:le|la|a)?|la)?|chart|graph|exhibit|diagram|abb(?:ildung)?|scheme|listing|[图圖図表])\.? ?(?:[A-Z]{0,2}[-–.]?\d|[IVX]+\b)/i;
export const TABLE_CAPTION = /^(?:tab|表)/i;
export const SOURCE_NOTE = /^(?:sources?|notes?|quelle|fuente)\b ?[:.]/i;
export const CURRENCY = /^(?:[A-Z]{0,2}\p{Sc})$/u;
/** An amount, a share or a count, or the dash that stands for none. */
export const FIGURE = /^(?:[^\p{L}\d]{0,4}\d[^\p{L}]*[a-zA-Z]?|[-–—−]+|n[./]?a\.?|N\/A)$/u;
export const YEAR = /^(?:19|20)\d\d\b(?![.,]\d)/;
/** These lead on to a number or a name, so their full stop ends no sentence. */
const ABBREVIATION = String.raw`\b(?:Figs?|Tab|Eqs?|Sect?|Refs?|Vol|Dr|Mrs?|Prof|vs|cf|pp)\.`;
export const SENTENCE_END = new RegExp(String.raw`[.!?:。！？：](?<!${ABBREVIATION})[)"'”’»\]⁰¹²³⁴-⁹]*$`);
/** No English sentence ends with one. */
export const LEADING_WORD = /^(?:the|an?|of|and|or|to|in|on|by|for|from|with)$/;
export const CASELESS_START = /^\p{Lo}/u;
export const LOWER_CASE_START = /^\p{Ll}/u;

export const isOnlySectionNumber = (text: string): boolean => text.replace(SECTION_NUMBER, "") === "";

/** The title of a table or a figure, or the note under one. */
export const readsAsCaption = (text: string): boolean => CAPTION.test(text) || SOURCE_NOTE.test(text);
