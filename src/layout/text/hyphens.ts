import { countOf } from "../../core/collections.ts";
import { isEnglishWord } from "../../core/english.ts";

const EDGE_MARKS = /^[^\p{L}]+|[^\p{L}]+$/gu;
/** After these a hyphen may stand for a word to come, as in "pre- and post-war". */
const CONJUNCTION = /^(?:and|or|und|oder|bzw|en|och|og)$/;
/** A shorter part is as likely a syllable as a word: in the dictionary, and where the page alone must tell. */
const MIN_LETTERS = { known: 3, seen: 4 };
/** The dictionary has no names, and many end in a short word, as "Liver-more" does. */
const MIN_LETTERS_AFTER_NAME = 6;
/** The dictionary knows about half of a page of French, and less of other languages. */
const ENGLISH = { sample: 40, minShare: 0.7 };
/** Nothing longer is a word, and searching the page for it could take very long. */
const MAX_LETTERS = 80;
const MIN_WORDS_OF_FULL_PAGE = 200;
const PLAIN_WORD = /^\p{Ll}{3,}[-,.]?$/u;
/** The letters on both sides of a line's end. They may be one part of a name, as in "MAX_SEN SOR_COUNT". */
const HALVES = /(?<!\p{L})(?:\p{L}{2,} \p{Ll}{2,}|\p{Lu}{2,} \p{Lu}{2,})(?!\p{L})/u;

/** How the end of one line meets the start of the next. */
export type Joint = "drop hyphen" | "touch" | "add space";

const bare = (word: string): string => word.replace(EDGE_MARKS, "").toLowerCase();

/** What the rest of a page, and the dictionary, say about a word broken at a line end. */
export class Vocabulary {
  private readonly words: readonly { text: string }[];
  private text: string | undefined;
  private englishShare: number | undefined;
  private breaks: number | undefined;

  constructor(words: readonly { text: string }[]) {
    this.words = words;
  }

  /** How `head`, which ends a line with a hyphen, joins `tail`. */
  join(head: string, tail: string): Joint {
    if (!/\p{L}-$/u.test(head) || !/^\p{L}/u.test(tail)) return "touch";
    const [first, second] = [bare(head), bare(tail)];
    if (this.count(first + second) > 0) return "drop hyphen";
    if (CONJUNCTION.test(second)) return "add space";
    const changesCase = /^\p{Lu}/u.test(tail) !== /\p{Lu}{2}-$/u.test(head);
    if (changesCase || first.length === 1 || this.count(`${first}-${second}`) > 0) return "touch";
    return this.isCompound(head, tail) ? "touch" : "drop hyphen";
  }

  /** Whether two lines end and start with the halves of one word, though no hyphen says so. */
  areHalves(head: string, tail: string): boolean {
    const halves = HALVES.exec(`${head.slice(-MAX_LETTERS)} ${tail}`)?.[0];
    if (!halves) return false;
    const [first, second] = halves.toLowerCase().split(" ") as [string, string];
    const isWord = (part: string): boolean => isEnglishWord(part) || !this.isEnglish();
    const isWhole = this.count(first + second) > 0 || (isEnglishWord(first + second) && this.isEnglish());
    return isWhole && !(isWord(first) && isWord(second));
  }

  private isCompound(head: string, tail: string): boolean {
    const before = head.slice(0, -1).split(/\P{L}/u).at(-1)!;
    const parts = [before.toLowerCase(), tail.match(/^\p{L}+/u)![0].toLowerCase()] as const;
    // Beside another hyphen, even the shortest words count.
    const hasHyphen = /\p{L}-\p{L}/u.test(`${head} ${tail}`);
    const isKnown = (part: string): boolean =>
      (hasHyphen || part.length >= MIN_LETTERS.known) && isEnglishWord(part) && this.isEnglish();
    // Each part is on the page once already, as the broken word's own half.
    const isSeen = (part: string): boolean => (hasHyphen || part.length >= MIN_LETTERS.seen) && this.count(part) > 1;
    if (isKnown(parts.join(""))) return false;
    if (/^\p{Lu}\p{Ll}/u.test(before) && !hasHyphen)
      return (parts[1].length >= MIN_LETTERS_AFTER_NAME && isKnown(parts[1])) || parts.every(isSeen);
    return parts.every((part) => isKnown(part) || isSeen(part)) || (isKnown(parts[1]) && this.hasOneBreak());
  }

  /** Browsers and word processors split no words unless asked to. A page that does has many such breaks. */
  private hasOneBreak(): boolean {
    this.breaks ??= countOf(this.words, ({ text }) => text.endsWith("-") && /\p{L}-$/u.test(text));
    return this.breaks <= 1 && this.words.length >= MIN_WORDS_OF_FULL_PAGE;
  }

  /** Names and acronyms are in no dictionary, so only words in lower case are asked about. */
  isEnglish(): boolean {
    if (this.englishShare === undefined) {
      const plain = this.words.filter(({ text }) => PLAIN_WORD.test(text));
      const sample = plain.filter((_, index) => index % Math.ceil(plain.length / ENGLISH.sample) === 0);
      this.englishShare = sample.length ? countOf(sample, ({ text }) => isEnglishWord(bare(text))) / sample.length : 1;
    }
    return this.englishShare >= ENGLISH.minShare;
  }

  /** How often this stands on the page as a whole word, counting to two. */
  private count(word: string): number {
    if (word.length > MAX_LETTERS) return 0;
    this.text ??= ` ${this.words.map(({ text }) => text).join(" ")} `.toLowerCase();
    const { text } = this;
    let count = 0;
    for (let at = text.indexOf(word); at >= 0 && count < 2 && word; at = text.indexOf(word, at + 1)) {
      if (!/\p{L}/u.test(text[at - 1]! + text[at + word.length]!)) count++;
    }
    return count;
  }
}
