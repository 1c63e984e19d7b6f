import { expect, it } from "vitest";
import { isEnglishWord } from "./english.ts";

it("knows the first and last words of the dictionary, and those between", () => {
  expect(["aa", "page", "pages", "zzzs"].filter((word) => !isEnglishWord(word))).toEqual([]);
});

it("knows no part of a word, and nothing beyond either end", () => {
  expect(["", "a", "pag", "pagewise", "zzzz", "ü"].filter(isEnglishWord)).toEqual([]);
});
