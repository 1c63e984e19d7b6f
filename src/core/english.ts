import { readFileSync } from "node:fs";
import wordListPath from "word-list";

/** Sorted, a word a line. It is searched in place, since splitting it would take longer than reading a document. */
let list: string | undefined;

/** Whether a word in lower case is in the dictionary. */
export function isEnglishWord(word: string): boolean {
  list ??= `\n${readFileSync(wordListPath, "latin1")}\n`;
  let [low, high] = [0, list.length - 1];
  while (low < high) {
    const start = list.lastIndexOf("\n", (low + high) >> 1);
    const end = list.indexOf("\n", start + 1);
    const entry = list.slice(start + 1, end);
    if (entry === word) return true;
    if (entry < word) low = end;
    else high = start;
  }
  return false;
}
