import { expect, it } from "vitest";
import { Vocabulary } from "./hyphens.ts";

it.each([
  ["exam-", "ple", "", "drop hyphen"],
  ["e-", "mail", "", "touch"],
  ["Anglo-", "Saxon", "", "touch"],
  ["2019-", "2020", "", "touch"],
  ["long-", "term", "", "touch"],
  ["long-", "est", "", "drop hyphen"],
  ["rule-", "based", "", "touch"],
  ["pre-", "and", "", "add space"],
  ["co-", "op", "the co-op", "touch"],
  ["high-", "rise", "a highrise", "drop hyphen"],
])("joins %s and %s, with %j elsewhere on the page: %s", (head, tail, elsewhere, expected) => {
  const words = [head, tail, ...elsewhere.split(" ")].map((text) => ({ text }));
  expect(new Vocabulary(words).join(head, tail)).toBe(expected);
});

it.each([
  ["cost-", "effective", "cost-effective"],
  ["floating-", "point,", "floating-point,"],
  ["off-", "the-shelf", "off-the-shelf"],
  ["state-of-the-", "art", "state-of-the-art"],
  ["Debian-", "derived", "Debian-derived"],
  ["technolo-", "gies", "technologies"],
  ["thresh-", "old", "threshold"],
  ["short-", "ages", "shortages"],
  ["unstruc-", "tured", "unstructured"],
  ["Liver-", "more", "Livermore"],
])("joins %s and %s on a page of English: %s", (head, tail, expected) => {
  const join = new Vocabulary(["the", head, tail].map((text) => ({ text }))).join(head, tail);
  expect((join === "drop hyphen" ? head.slice(0, -1) : head) + tail).toBe(expected);
});

it.each([
  ["der band- gut", "drop hyphen"],
  ["voir the Guardian pour une autre façon de présenter ces chiffres band- gut", "drop hyphen"],
  ["Q3 Roadmap: Kubernetes, OKRs, faster builds, band- gut", "touch"],
])("uses the dictionary only on a page of English: %s", (page, expected) => {
  expect(new Vocabulary(page.split(" ").map((text) => ({ text }))).join("band-", "gut")).toBe(expected);
});

it.each([
  [[], "touch"],
  [["exam-", "ple"], "drop hyphen"],
])("joins an unknown word to a known one on a full page with the other breaks %j: %s", (others, expected) => {
  const words = [...Array(200).fill("word"), ...others, "userland-", "provided"].map((text) => ({ text }));
  expect(new Vocabulary(words).join("userland-", "provided")).toBe(expected);
});
