import { sumOf } from "../core/collections.ts";
import type { Chunk } from "./chunks.ts";
import type { Term } from "./query.ts";
import { tokenize } from "./tokens.ts";

/** BM25's usual constants: how soon repeats stop counting, and how much length counts against a text. */
const K1 = 1.2;
const B = 0.75;
/** The words of an answer lie close together: in about a paragraph, or a few rows of a table. */
const WINDOW_TOKENS = 60;
const WINDOW_WEIGHT = 0.75;

/** The terms found in a text, by their index in the query, once for each time. */
type Found = number[];

export interface MatchedChunk {
  chunk: Chunk;
  length: number;
  own: Found;
  inHeadings: Found;
  inHeader: Found;
}

export const weighRarity = (pagesWithTerm: number, pages: number): number =>
  Math.log(1 + (pages - pagesWithTerm + 0.5) / (pagesWithTerm + 0.5));

export class Matcher {
  readonly #byStart: Map<string, { form: string[]; term: number }[]>;
  readonly #remembered = new Map<string, Found>();

  constructor(terms: Term[]) {
    const forms = terms.flatMap(({ forms }, term) => forms.map((form) => ({ form, term })));
    this.#byStart = Map.groupBy(forms, ({ form }) => form[0]!);
  }

  /** Each term of a short text that recurs, such as a heading, once. */
  findIn(text: string): Found {
    return this.#remembered.getOrInsertComputed(text, () => [...new Set(this.#find(tokenize(text)))]);
  }

  /** A phrase that runs on into the next chunk belongs to the one where it starts. */
  matchPage(chunks: Chunk[]): MatchedChunk[] {
    const tokens = chunks.map(({ text }) => tokenize(text));
    const all = tokens.flat();
    let end = 0;
    return chunks.map((chunk, index) => {
      const { length } = tokens[index]!;
      end += length;
      const [inHeadings, inHeader] = [this.findIn(chunk.headings.join("\n")), this.findIn(chunk.header ?? "")];
      return {
        chunk,
        length,
        own: this.#find(all, end - length, end),
        inHeadings,
        inHeader,
      };
    });
  }

  #find(tokens: string[], start = 0, end = tokens.length): Found {
    const found: Found = [];
    for (let at = start; at < end; at++) {
      for (const { form, term } of this.#byStart.get(tokens[at]!) ?? []) {
        if (form.every((token, offset) => tokens[at + offset] === token)) found.push(term);
      }
    }
    return found;
  }
}

function scoreBm25(found: Found, weights: number[], relativeLength = 1): number {
  const counts = new Map<number, number>();
  for (const term of found) counts.set(term, (counts.get(term) ?? 0) + 1);
  const damping = K1 * (1 - B + B * relativeLength);
  return sumOf([...counts], ([term, times]) => (weights[term]! * times * (K1 + 1)) / (times + damping));
}

/** Scores a page by BM25 three times: as a whole, by its best stretch, and by its headings. */
export function scorePage(page: MatchedChunk[], weights: number[], averageTokens: number): number {
  let [bestWindow, bestHeadings] = [0, 0];
  for (const [start, { own, inHeadings, inHeader }] of page.entries()) {
    if (own.length === 0) continue;
    let [end, length] = [start, 0];
    while (end < page.length && length < WINDOW_TOKENS) length += page[end++]!.length;
    const window = [...page.slice(start, end).flatMap((chunk) => chunk.own), ...inHeadings, ...inHeader];
    bestWindow = Math.max(bestWindow, scoreBm25(window, weights, Math.max(1, length / WINDOW_TOKENS)));
    bestHeadings = Math.max(bestHeadings, scoreBm25(inHeadings, weights));
  }
  const whole = scoreBm25(
    page.flatMap(({ own }) => own),
    weights,
    sumOf(page, ({ length }) => length) / averageTokens,
  );
  return whole + WINDOW_WEIGHT * bestWindow + bestHeadings;
}

/** The chunk that shows best why the page matches. What it says itself counts twice, and what it stands under, once. */
export function pickChunk(page: MatchedChunk[], weights: number[]): Chunk {
  const weigh = (found: Found): number => sumOf([...new Set(found)], (term) => weights[term]!);
  const merits = page.map(({ chunk, own, inHeadings, inHeader }) => {
    const merit = own.length > 0 ? weigh(own) + weigh([...own, ...inHeadings, ...inHeader]) : 0;
    // A hit names its heading anyway, so text that matches as well says more.
    return chunk.text === chunk.headings.at(-1) ? merit * 0.99 : merit;
  });
  return page[merits.reduce((best, merit, index) => (merit > merits[best]! ? index : best), 0)]!.chunk;
}
