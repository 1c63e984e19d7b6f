import { expect, it } from "vitest";
import { Vocabulary } from "./hyphens.ts";

it.each([
  ["exam-", "ple", "", "drop hyphen"],
  ["e-", "mail", "", "keep hyphen"],
  ["Anglo-", "Saxon", "", "keep hyphen"],
  ["2019-", "2020", "", "keep hyphen"],
  ["long-", "term", "", "keep hyphen"],
  ["long-", "est", "", "drop hyphen"],
  ["rule-", "based", "", "keep hyphen"],
  ["pre-", "and", "", "add space"],
  ["co-", "op", "the co-op", "keep hyphen"],
  ["high-", "rise", "a highrise", "drop hyphen"],
])("joins %s and %s, with %j elsewhere on the page: %s", (head, tail, elsewhere, expected) => {
  const words = [head, tail, ...elsewhere.split(" ")].map((text) => ({ text }));
  expect(new Vocabulary(words).join(head, tail)).toBe(expected);
});

it.each([
  ["cost-", "effective", 0, "keep hyphen"],
  ["cost-", "effective", 5, "drop hyphen"],
  ["technolo-", "gies", 0, "drop hyphen"],
  ["govern-", "ment", 0, "drop hyphen"],
  ["thresh-", "old", 0, "drop hyphen"],
])("joins %s and %s, on a full page with %i other splits: %s", (head, tail, splits, expected) => {
  const words = [head, tail, ...Array(splits).fill("exam-"), ...Array(400).fill("word")].map((text) => ({ text }));
  expect(new Vocabulary(words).join(head, tail)).toBe(expected);
});
