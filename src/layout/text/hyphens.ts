import { countOf } from "../../core/collections.ts";

const EDGE_MARKS = /^[^\p{L}]+|[^\p{L}]+$/gu;
/** After these a hyphen may stand for a word to come, as in "pre- and post-war". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|en|och|og)$/;
/** English words that are hyphenated to whatever follows or precedes them, unless that is only an ending. */
const COMPOUND_HEAD =
  /^(?:high|low|long|short|well|ill|self|cross|full|half|large|small|real|two|three|four|five|third)$/;
const COMPOUND_TAIL =
  /^(?:based|term|related|specific|scale|free|driven|oriented|dimensional|level|year|known|induced|owned|profit)$/;
const ENDING =
  /^(?:e[rd]s?|e[rn]ed|e[rn]ing|est?|ing|ish|l?y|ness|age|ity|ities|i[sz]\w+|ways?|light\w*|ened?|ware|[a-z]{0,2})$/;
const SUFFIX = /^[a-z]{0,3}(?:ions?|ments?|ble|ive|ures?|[ae]nce|al(?:ly)?|ous|ties|ing|ted)$/;
const PREFIX = /^(?:with|over|under|inter|trans|counter|super|there|where|some)$|[aiou]$/;
const FULL_PAGE = { words: 300, splits: 2 };
/** A shorter part is as likely a syllable as a word. */
const MIN_WORD_LETTERS = 4;

const bare = (word: string): string => word.replace(EDGE_MARKS, "").toLowerCase();

/** What the rest of a page says about a word broken at a line end. */
export class Vocabulary {
  private readonly words: readonly { text: string }[];
  private text: string | undefined;
  private splits: number | undefined;

  constructor(words: readonly { text: string }[]) {
    this.words = words;
  }

  /** How `head`, which ends a line with a hyphen, joins `tail`. */
  join(head: string, tail: string): "drop hyphen" | "keep hyphen" | "add space" {
    if (!/\p{L}-$/u.test(head) || !/^\p{L}/u.test(tail)) return "keep hyphen";
    const [first, second] = [bare(head), bare(tail)];
    if (this.count(first + second) > 0) return "drop hyphen";
    if (CONJUNCTION.test(second)) return "add space";
    const changesCase = /^\p{Lu}/u.test(tail) !== /\p{Lu}{2}-$/u.test(head);
    if (changesCase || first.length === 1 || this.count(`${first}-${second}`) > 0) return "keep hyphen";
    const parts = [first.slice(first.lastIndexOf("-") + 1), second.split(/[-–—]/)[0]!];
    if (
      (COMPOUND_HEAD.test(parts[0]!) && !ENDING.test(parts[1]!)) ||
      (COMPOUND_TAIL.test(parts[1]!) && parts[0]!.length > 2)
    )
      return "keep hyphen";
    if (parts[0] === "year" || this.breaksOnlyCompounds(parts)) return "keep hyphen";
    // Each part is on the page once already, as the broken word's own half.
    const isWord = (part: string): boolean => part.length >= MIN_WORD_LETTERS && this.count(part) > 1;
    const isInCompound = first.includes("-") || second.includes("-");
    return (isInCompound ? parts.every((part) => this.count(part) > 1) : parts.every(isWord))
      ? "keep hyphen"
      : "drop hyphen";
  }

  /** A program that splits words does so every few lines. On a full page with hardly any splits, these are none either. */
  private breaksOnlyCompounds([head, tail]: string[]): boolean {
    const mayBeWords =
      Math.min(head!.length, tail!.length) >= MIN_WORD_LETTERS && !PREFIX.test(head!) && !SUFFIX.test(tail!);
    if (!mayBeWords || ENDING.test(tail!) || this.words.length < FULL_PAGE.words) return false;
    this.splits ??= countOf(this.words, ({ text }) => text.length > 2 && text.endsWith("-"));
    return this.splits <= FULL_PAGE.splits;
  }

  /** How often this stands on the page as a whole word, counting to two. */
  private count(word: string): number {
    this.text ??= ` ${this.words.map(({ text }) => text).join(" ")} `.toLowerCase();
    const { text } = this;
    let count = 0;
    for (let at = text.indexOf(word); at >= 0 && count < 2 && word; at = text.indexOf(word, at + 1)) {
      if (!/\p{L}/u.test(text[at - 1]! + text[at + word.length]!)) count++;
    }
    return count;
  }
}
