import { isUnspaced } from "../../core/text.ts";
import type { Word } from "../glyphs/words.ts";
import type { Line } from "../lines.ts";
import type { Joint, Vocabulary } from "./hyphens.ts";
import { LEADING_WORD } from "./patterns.ts";

/** Of an address that is broken anywhere, and that a link's target spells whole. */
const MATCHED_CHARS = 8;
const HANGUL = /[가-힣]/;
/** An option, a path or an identifier is broken only at its own hyphens. */
const NAME = /^\W?--\w|[/@_]|\w\w\.\w/;
const ADDRESS_START = /(?:https?|ftp):|www\./;
/** A web address that ends where typesetters break one. */
const OPEN_ADDRESS = new RegExp(`(?:${ADDRESS_START.source})(?:[^\\s)\\]>"”]*[./_=?&#~%+-])?$`);

/** How `head`, the last word so far, joins `tail`, which begins the line at this index. */
export function findJoint(head: string, tail: string, lines: Line[], at: number, vocabulary: Vocabulary): Joint {
  const [last, next] = [lines[at - 1]!.words.at(-1)!, lines[at]!.words[0]!];
  const end = head.at(-1)!;
  if (OPEN_ADDRESS.test(head)) return end === "-" || continuesAddress(head, last, next) ? "touch" : "add space";
  if (ADDRESS_START.test(head) && next.mark?.url?.includes(head.slice(-MATCHED_CHARS) + tail.slice(0, 2)))
    return "touch";
  if (end === "-" && head.length > 1)
    return NAME.test(head) || tail.includes("@") ? "touch" : vocabulary.join(head, tail);
  // Alone, these are a dash and an "or" in text, but start an option or a path in code.
  if (head === "-" || head === "/") return last.run.font.monospace && next.run.font.monospace ? "touch" : "add space";
  // OCR misses hyphens, and a word processor breaks a word that is too long for its cell with none.
  const mayLackHyphen = last.run.unseen || (lines[at - 1]!.words.length === 1 && !next.isAfterSpace);
  const isTight =
    (head.length > 1 && "–—/".includes(end) && !head.endsWith("*/")) ||
    (end === "_" && head.includes("/")) ||
    isUnspaced(end) ||
    isUnspaced(tail) ||
    (mayLackHyphen && vocabulary.areHalves(head, tail)) ||
    (HANGUL.test(end) && breaksKoreanWord(next, lines));
  return isTight ? "touch" : "add space";
}

/** An address may as well end with its slash, or before a full stop. */
function continuesAddress(head: string, last: Word, next: Word): boolean {
  if (last.mark?.url && next.mark?.url === last.mark.url) return true;
  if (/^[).,;]+$/.test(next.text) || /:\/{0,2}$/.test(head)) return true;
  if (last.mark?.url || ADDRESS_START.test(next.text) || LEADING_WORD.test(next.text)) return false;
  const isAlike = next.run.font.name === last.run.font.name && (!head.endsWith(".") || /^[\p{Ll}\d]/u.test(next.text));
  return isAlike || /\w[./]\w/.test(next.text);
}

/** Korean wraps inside words too. Where a file types the space at some line ends, it means none at the others. */
const breaksKoreanWord = ({ isAfterSpace, text }: Word, lines: Line[]): boolean =>
  !isAfterSpace && HANGUL.test(text[0]!) && lines.some(({ words }, at) => at > 0 && words[0]!.isAfterSpace);
